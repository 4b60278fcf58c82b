"""Turns a spec's syntax into the model: names, templates, traits, kinds, inference and formats."""

from .loader import Resolved, Resolver

__all__ = ["Resolved", "Resolver"]
