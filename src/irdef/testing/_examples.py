"""The `mlir` code blocks of doc comments, which stand in where the search finds nothing."""

from __future__ import annotations

import contextlib
import re
import textwrap

from irdef.model.definitions import Concrete
from irdef.model.kinds import Category
from irdef.runtime import Attribute, Context, IRError, Operation, Type

_BLOCK = re.compile(r"^ *```mlir *(sample)? *\n(.*?)^ *```", re.MULTILINE | re.DOTALL)


def _texts(model: Concrete) -> list[str]:
    blocks = _BLOCK.findall(model.doc)
    marked = [each for each in blocks if each[0]]
    return [textwrap.dedent(text) for _, text in marked or blocks]


def are_binding(model: Concrete) -> bool:
    """Blocks marked `mlir sample` take the place of the search, and must be valid."""
    return any(mark for mark, _ in _BLOCK.findall(model.doc))


def _passing_over(model: Concrete) -> contextlib.AbstractContextManager[None]:
    return contextlib.nullcontext() if are_binding(model) else contextlib.suppress(IRError)


def modules(model: Concrete, context: Context) -> list[Operation]:
    """The examples that are valid alone and hold the op. Other blocks are just illustrations."""
    found = []
    for text in _texts(model):
        with _passing_over(model):
            module = context.parse(text, verify=False)  # which leaves retired ops as they are
            module.verify()
            found.append(module)
    return [each for each in found if any(op.name == model.ref.name for op in each.walk())]


def items(model: Concrete, context: Context) -> list[Type | Attribute]:
    """Each line of an example that spells the type or the attribute."""
    parse = context.parse_type if model.ref.category is Category.TYPE else context.parse_attribute
    found: list[Type | Attribute] = []
    for line in filter(str.strip, "".join(_texts(model)).splitlines()):
        with _passing_over(model):
            found.append(parse(line))
    return [each for each in found if model.ref.name == each.NAME]
