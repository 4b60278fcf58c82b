"""What the runtime needs from the builtin dialect, which plugs in as `Context._core`."""

from __future__ import annotations

from enum import Enum
from typing import TYPE_CHECKING, Any, Protocol

if TYPE_CHECKING:
    from collections.abc import Callable, Mapping, Sequence

    from ._bytecode._format import BuiltinEncodings
    from ._context import Context
    from ._operation import Operation
    from ._text import Parser, Printer
    from ._uniqued import Attribute, AttributeLike, Type


Metadata = tuple[tuple[str, str, str], ...]
"""What other tools left in a file, and no op refers to: each entry's tool, key and text."""


class Elide(Enum):
    """Whether an attribute leaves out its trailing `: type`."""

    NEVER = 0
    MAY = 1  # only the types that a bare literal implies, as in an array
    MUST = 2


class Core(Protocol):
    """The syntax of builtin, and the few of its notions that the runtime acts on."""

    SPELLERS: Mapping[type, Callable[[Printer, Any, Elide], str]]
    """What gives the text of each class of builtin type and attribute."""

    def parse_type(self, parser: Parser, /) -> Type | None:
        """Any type that does not start with `!`; None, consuming nothing, if there is none."""

    def parse_attribute(self, parser: Parser, type_: Type | None, /) -> Attribute | None:
        """Any attribute but `#...` and `loc(...)`; None, consuming nothing, if there is none."""

    def parse_plain_number(self, parser: Parser, /) -> Attribute | None:
        """A short cut for such as `0 : i32`; None, consuming nothing, if it is not sure."""

    def at_type(self, parser: Parser, /) -> bool: ...

    def names_type(self, word: str, /) -> bool: ...

    def at_attribute(self, parser: Parser, /) -> bool: ...

    def parse_real(self, parser: Parser, /) -> float: ...

    def real_text(self, value: float, /) -> str: ...

    def parse_resources(self, parser: Parser, /) -> Metadata:
        """The inside of `{-# ... #-}`."""

    def print_resources(self, printer: Printer, metadata: Metadata, /) -> None:
        """What follows the top op."""

    def opaque_type(self, context: Context, dialect: str, body: str, /) -> Type: ...

    def opaque_attribute(
        self, context: Context, dialect: str, body: str, type_: Type | None, /
    ) -> Attribute: ...

    def unit(self, context: Context, /) -> Attribute: ...

    def to_attribute(self, value: AttributeLike, context: Context, /) -> Attribute: ...

    def with_buffers_read(
        self, cls: type, parameters: tuple[Any, ...], context: Context, /
    ) -> tuple[Any, ...]:
        """With bytes or dense elements for each buffer or array, where `cls` takes those."""

    def string_of(self, attribute: Attribute, /) -> str | None: ...

    def symbol_path(self, attribute: Attribute, /) -> tuple[str, ...] | None: ...

    def entries_of(self, attribute: Attribute, /) -> dict[str, Attribute] | None: ...

    def signature_of(self, type_: Type, /) -> tuple[tuple[Type, ...], tuple[Type, ...]] | None:
        """The inputs and results of a function type."""

    def function_type(
        self, inputs: Sequence[Type], results: Sequence[Type], context: Context, /
    ) -> Type: ...

    def parse_bare_map(self, parser: Parser, /) -> Attribute: ...

    def bare_map_text(self, map_: Any, /) -> str: ...

    def parse_applied_map(self, parser: Parser, /) -> tuple[Attribute, tuple[Any, ...]]:
        """Affine expressions over values: their map, and the names of its operands."""

    def applied_map_text(self, map_: Any, names: Sequence[str], /) -> str: ...

    def sizes(self, values: Sequence[int], context: Context, /) -> Attribute:
        """An `array<i32: ...>`."""

    def sizes_of(self, attribute: Attribute, /) -> tuple[int, ...] | None: ...

    def encodings(self) -> BuiltinEncodings: ...

    def module_class(self) -> type[Operation]: ...
