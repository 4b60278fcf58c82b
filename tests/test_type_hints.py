"""Tools that read annotations at run time can resolve all those of the public API."""

import importlib
import inspect
import typing

import pytest

from irdef import runtime
from irdef.resolver import bundled_specs

BUNDLED = [spec.stem for spec in bundled_specs()]
PACKAGES = ["", ".runtime", ".rewrite", ".testing", ".dialects"]


def annotated(item):
    if inspect.isfunction(item):
        yield item
    elif inspect.isclass(item):
        yield item
        for name, member in inspect.getmembers_static(item):
            function = getattr(member, "fget", None) or getattr(member, "__func__", member)
            is_ours = inspect.isfunction(function) and function.__module__.startswith("irdef")
            if is_ours and (name[0] != "_" or name.endswith("__")):
                yield function


@pytest.mark.parametrize("name", [*PACKAGES, *(f".dialects.{each}" for each in BUNDLED)])
def test_hints_resolve(name):
    module = importlib.import_module(f"irdef{name}")
    items = {each for public in module.__all__ for each in annotated(getattr(module, public))}
    hints = [typing.get_type_hints(item) for item in items]
    assert any(hints)


def test_hints_are_the_real_classes():
    hints = typing.get_type_hints(runtime.Operation.parent_block.fget)
    assert hints == {"return": runtime.Block | None}
    assert typing.get_type_hints(runtime.Value.type.fget)["return"].__name__ == "T_co"
    assert typing.get_args(runtime.Value[runtime.Type]) == (runtime.Type,)
