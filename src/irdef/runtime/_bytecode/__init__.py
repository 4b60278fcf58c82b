"""MLIR's bytecode: `_reader` and `_writer`, each of which is imported when it is first used."""

MAGIC = b"ML\xefR"
