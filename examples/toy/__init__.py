"""Toy: a small language of matrices, compiled with irdef."""
