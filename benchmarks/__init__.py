"""Times irdef beside xDSL and MLIR. Run it with `make bench`."""
