"""Declarations: ops, types, attributes and the rest, with their templates written out."""
