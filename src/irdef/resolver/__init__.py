"""Turns a spec's syntax into the model: names, templates, traits, kinds, inference and formats."""

from .bodies import statements_of
from .extensions import blame, extension_path, may_have_caused, spec_path
from .index import Index
from .loader import (
    BUILTIN,
    BUNDLED,
    LIBRARY,
    PRELUDE,
    Resolved,
    Resolver,
    bundled_spec,
    bundled_specs,
    spec_places,
)
from .symbols import Module, Sort

__all__ = [
    "BUILTIN",
    "BUNDLED",
    "PRELUDE",
    "Index",
    "LIBRARY",
    "Module",
    "Resolved",
    "Resolver",
    "Sort",
    "bundled_spec",
    "bundled_specs",
    "spec_places",
    "blame",
    "extension_path",
    "may_have_caused",
    "spec_path",
    "statements_of",
]
