"""Turns the model into Python modules."""

from __future__ import annotations

import functools

import jinja2

from irdef.model import Dialect
from irdef.model.recursion import room_to_recurse

from .literals import docstring
from .module import module_views
from .parts import PACKAGE
from .wrapping import statement, statements

__all__ = ["generate", "generate_module", "generate_package"]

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


def generate_package(dialect: Dialect) -> dict[str, str]:
    """The files of a bundled dialect. A large one has its ops in parts, which load on first use."""
    with room_to_recurse():
        views = module_views(dialect, in_parts=len(dialect.ops) > _MOST_OPS_IN_A_MODULE)
        return {
            f"{name or '__init__'}.py": _template().render(module=views[name]) for name in views
        }


def generate(dialect: Dialect) -> dict[str, str]:
    """A dialect's module, and one for each dialect that it imports and that is not bundled."""
    needed = (each for each in dialect.with_imports() if each is dialect or not each.is_bundled)
    return {f"{each.module_name}.py": generate_module(each) for each in needed}
