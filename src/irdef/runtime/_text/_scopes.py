"""What `%value` and `^block` mean at each point of the text, also before they are defined."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from .._block import Block
from .._errors import first_of
from .._uses import add_uses
from .._values import BlockArgument

if TYPE_CHECKING:
    from .._uniqued import Type
    from .._values import Value
    from ._scanner import Scanner


def value_key(name: str, number: int) -> str:
    """The one spelling under which a value is filed."""
    return f"{name}#{number}" if number else name


class ValueScope:
    """The named values in scope. A name ends with its region and cannot be shadowed."""

    def __init__(self, scanner: Scanner) -> None:
        self._scanner = scanner
        self.defined: dict[str, Value[Any]] = {}  # in order, so that leaving a region pops its own
        self.awaited: dict[str, tuple[Value[Any], int]] = {}  # a stand-in and its first use
        self._arrived: dict[Value[Any], Value[Any]] = {}

    def use(self, spelling: str, type_: Type, at: int) -> Value[Any]:
        """The value that `%name` or `%name#1` means, or a stand-in if it is yet to be defined."""
        name, _, number = spelling.partition("#")
        name, number = name.rstrip(), number.lstrip("0")
        key = f"{name}#{number}" if number else name
        value = self.defined.get(key)
        if value is None:
            if name in self.defined:
                raise self._scanner.error(f"'{name}' has no result #{number}", at)
            if key not in self.awaited:
                self.awaited[key] = BlockArgument(type_, Block(), 0), at
            value = self.awaited[key][0]
        if value._type is not type_:
            raise self._scanner.error(
                f"'{key}' is used as '{type_}' here, but earlier it has the type '{value._type}'",
                at,
            )
        return value

    def define(self, key: str, value: Value[Any], at: int) -> None:
        if key in self.defined:
            error = self._scanner.error(f"'{key}' is already defined; choose another name", at)
            raise error._with_note("it is first defined here", self.defined[key].location)
        if key in self.awaited:
            stand_in, _ = self.awaited.pop(key)
            if stand_in._type is not value._type:
                raise self._scanner.error(
                    f"'{key}' is defined as '{value._type}' here, "
                    f"but was used as '{stand_in._type}'",
                    at,
                )
            self._arrived[stand_in] = value
        self.defined[key] = value

    def forget(self, kept: int) -> None:
        """End all names but the first `kept`."""
        if not kept:
            self.defined.clear()
        pop = self.defined.popitem
        for _ in range(len(self.defined) - kept):
            pop()

    def finish(self) -> None:
        """Put each value in the place of its stand-in, visiting every user once."""
        if self.awaited:
            uses = sorted((at, key) for key, (_, at) in self.awaited.items())
            message = "'{}' is not defined in any region around its use"
            raise first_of([self._scanner.error(message.format(key), at) for at, key in uses])
        arrived = self._arrived
        for op in dict.fromkeys([op for stand_in in arrived for op in stand_in._users()]):
            add_uses(op, [arrived[value] for value in op._operands if value in arrived])
            op._operands = tuple([arrived.get(value, value) for value in op._operands])


class BlockScope:
    """The labelled blocks of one region."""

    __slots__ = ("_awaited", "_blocks", "_scanner")

    def __init__(self, scanner: Scanner) -> None:
        self._scanner = scanner
        self._blocks: dict[str, Block] = {}
        self._awaited: dict[str, int] = {}  # where each was first named

    def use(self, label: str, at: int) -> Block:
        if label not in self._blocks:
            self._blocks[label] = Block()
            self._awaited[label] = at
        return self._blocks[label]

    def define(self, label: str, at: int) -> Block:
        block = self.use(label, at)
        if self._awaited.pop(label, None) is None:
            raise self._scanner.error(f"this region already has a block '{label}'", at)
        return block

    def finish(self) -> None:
        if self._awaited:
            error, uses = self._scanner.error, self._awaited.items()
            raise first_of([error(f"this region has no block '{label}'", at) for label, at in uses])
