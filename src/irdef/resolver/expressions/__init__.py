"""Expressions and constraints: what their names mean, and what kind each part has."""
