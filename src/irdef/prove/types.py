"""The types for which patterns are proved, and how each holds a number."""

from __future__ import annotations

import functools
import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from irdef.model import Dialect

from .floats import FORMATS, Format
from .logic import UntranslatableError
from .values import Item, Named

DEFAULT_TYPES = (
    "i8", "i1", "i2", "i5", "i16", "i32", "i64", "index", "ui8", "si8", "ui32", "si32", "ui64",
    "si64", "f16", "bf16", "f32", "f64",
)  # fmt: skip
INDEX_WIDTHS = (64, 32)
_WIDEST = 1024
_SIGNS = {"": "signless", "s": "signed", "u": "unsigned"}
_OF_EACH_RANK = ((2,), (2, 2), (), (2, 2, 2), (2, 2, 2, 2))
_SHAPES = (*_OF_EACH_RANK, *((2**n,) for n in (0, *range(2, 9))))


class Integer(NamedTuple):
    width: int  # of an attribute's number, so 64 for `index`
    sign: str = "signless"
    is_index: bool = False

    @property
    def is_signed(self) -> bool:
        """Whether an element is read so."""
        return self.sign != "unsigned"


class Pair(NamedTuple):
    part: Format


Layout = Integer | Format | Pair


def element_of(type_: Item) -> Item:
    is_container = type_.ref.name in ("builtin.vector", "builtin.ranked_tensor")
    element: Item = type_.get("element_type") if is_container else type_
    return element


@functools.lru_cache(maxsize=1024)
def layout_of(type_: Item) -> Layout:
    element = element_of(type_)
    match element.ref.name, element.parameters:
        case "builtin.integer", (int(width), sign) if 0 < width <= _WIDEST:
            return Integer(width, sign.name)
        case "builtin.index", _:
            return Integer(64, is_index=True)
        case "builtin.float", (format_,) if format_.name in FORMATS:
            return FORMATS[format_.name]
        case "builtin.complex", (part,) if isinstance(inner := layout_of(part), Format):
            return Pair(inner)
    raise UntranslatableError(f"the prover has no numbers of the type `{name_of(type_)}`")


def name_of(type_: Item) -> str:
    """Of its elements."""
    element = element_of(type_)
    match element.ref.name, element.parameters:
        case "builtin.integer", (width, sign):
            return f"{'' if sign.name == 'signless' else sign.name[0]}i{width}"
        case "builtin.float", (format_,):
            return str(format_.name)
        case "builtin.complex", (part,):
            return f"complex<{name_of(part)}>"
    return "index" if element.ref.name == "builtin.index" else str(element.ref)


def is_narrow(type_: Item) -> bool:
    """Whether a solver can be expected to cope with its products and quotients."""
    layout = layout_of(type_)
    if isinstance(layout, Integer):
        return layout.width <= 8
    return (layout.part if isinstance(layout, Pair) else layout).width <= 16


class Universe:
    """Raises `ValueError` for a name that is no scalar type of the prover's."""

    def __init__(self, builtin: Dialect, names: Iterable[str]) -> None:
        self._classes = {each.ref.name: each for each in builtin.types}
        self._attributes = {each.ref.name: each for each in builtin.attributes}
        self._cases = {case.name: Named(case) for each in builtin.enums for case in each.cases}
        plain = list(dict.fromkeys(map(self._scalar, names)))
        reals = [each for each in plain if each.ref.name == "builtin.float"]
        self.scalars = [*plain, *(self.type("complex", each) for each in reals)]
        # Enough vectors for what tells them from scalars, such as one condition for all lanes.
        lanes = {*plain[:1], *reals[:1], self._scalar("i1")}
        self.vectors = [next(self.containers(each)) for each in plain if each in lanes]

    def type(self, name: str, *parameters: Any) -> Item:
        model = self._classes[f"builtin.{name}"]
        return Item(model.ref, model.fields, parameters)

    def _scalar(self, name: str) -> Item:
        integer = re.fullmatch(r"([su]?)i([1-9][0-9]{0,3})", name)
        if integer and int(integer[2]) <= _WIDEST:
            return self.type("integer", int(integer[2]), self._cases[_SIGNS[integer[1]]])
        if name in FORMATS:
            return self.type("float", self._cases[name])
        if name == "index":
            return self.type("index")
        raise ValueError(
            f"cannot prove for the type `{name}`; use `index`, an integer type of at most "
            f"{_WIDEST} bits, or one of {', '.join(FORMATS)}"
        )

    def containers(self, element: Item) -> Iterator[Item]:
        for shape in _SHAPES:
            if element.ref.name != "builtin.complex":
                yield self.type("vector", shape, element, (False,) * len(shape))
            yield self.type("ranked_tensor", shape, element, None)

    def shapes(self, element: Item) -> Iterator[Item]:
        """A vector and a tensor of each small rank, and a tensor of a size that is not known."""
        yield from (x for x in self.containers(element) if x.get("shape") in _OF_EACH_RANK)
        yield self.type("ranked_tensor", (None,), element, None)

    def attribute(self, name: str, *parameters: Any) -> Item:
        model = self._attributes[name]
        return Item(model.ref, model.fields, parameters)
