"""Turns the model into Python modules."""

from __future__ import annotations

import functools
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import jinja2

from irdef.model import Dialect
from irdef.model.recursion import room_to_recurse

from .literals import docstring
from .module import hook_index_view, module_views, prelude_view
from .parts import PACKAGE
from .prelude import prelude_helpers
from .wrapping import statement, statements

__all__ = ["Prelude", "generate", "generate_module", "generate_package", "hook_index"]

_MOST_OPS_IN_A_MODULE = 30


@functools.cache
def _template() -> jinja2.Template:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__name__),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters.update(docstring=docstring, statement=statement, statements=statements)
    return environment.get_template("module.py.jinja")


def generate_module(dialect: Dialect) -> str:
    with room_to_recurse():
        return _template().render(module=module_views(dialect, in_parts=False)[PACKAGE])


class Prelude:
    """What the bundled dialects, other than builtin, import from one module and do not repeat."""

    def __init__(self, preludes: Sequence[Dialect], specs: Iterable[str]) -> None:
        self.helpers = prelude_helpers(preludes, specs)
        self.code = _template().render(module=prelude_view(self.helpers))


def generate_package(dialect: Dialect, prelude: Prelude | None = None) -> dict[str, str]:
    """The files of a bundled dialect. A large one has its ops in parts, which load on first use."""
    with room_to_recurse():
        in_parts = len(dialect.ops) > _MOST_OPS_IN_A_MODULE
        views = module_views(dialect, in_parts, prelude.helpers if prelude else None)
        return {
            f"{name or '__init__'}.py": _template().render(module=views[name]) for name in views
        }


def hook_index(spec: Path, homes: Mapping[str, str]) -> str:
    """The `__init__.py` of a bundled dialect's hooks, given the module that defines each."""
    return _template().render(module=hook_index_view(spec, homes))


def generate(dialect: Dialect) -> dict[str, str]:
    """A dialect's module, and one for each dialect that it imports and that is not bundled."""
    needed = (each for each in dialect.with_imports() if each is dialect or not each.is_bundled)
    return {f"{each.module_name}.py": generate_module(each) for each in needed}
