"""Bridges to MLIR's own ways of defining a dialect."""
