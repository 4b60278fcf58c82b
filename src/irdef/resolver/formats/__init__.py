"""Formats: what each element spells, and where a parser gets the types that they leave out."""
