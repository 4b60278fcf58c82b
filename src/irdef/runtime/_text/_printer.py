"""The printer: what hooks and generated code write with, and the layout of ops and regions."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from math import inf
from operator import attrgetter
from typing import Any

from .._block import Block
from .._context import Context
from .._core import Elide, Metadata
from .._errors import IRError, VerifyError
from .._limits import MAX_NESTING
from .._locations import Location
from .._operation import Operation, UnregisteredOp
from .._region import Region
from .._uniqued import Attribute, Type, name_of
from .._values import Value
from . import _spelling
from ._dialect_symbols import closes_at_end, ends_in_type, is_kept, needs_its_name
from ._hex_data import hex_digits
from ._location_syntax import location_text
from ._named_types import is_recursive, print_recursive
from ._naming import Names
from ._op_writing import Style, write_from_name, write_operations, write_unnamed
from ._repeated_lines import PrintedLines

_FITS_AFTER_DOT = r"(?s)[A-Za-z][A-Za-z0-9._]*+(?:<.*>)?"
_LONGEST_KEPT = 10_000  # else each level around a big attribute would keep its own copy
_type_of = attrgetter("_type")


class Printer:
    """Writes IR text. Methods whose names end in `_of` or `_text` return text and write nothing."""

    __slots__ = (
        "_aliases", "_core", "_debug_info", "_entries", "_generic", "_generic_types", "_hex_digits",
        "_line_break", "_lines", "_lists_booleans", "_longest_resource", "_metadata",
        "_most_elements", "_names", "_open_types", "_output", "_recursive", "_root",
        "_stripped_texts", "_style", "_styles", "_survey", "_texts", "_unrolled", "_uses_aliases",
        "_verdicts", "context", "name_of", "state", "write",
    )  # fmt: skip

    write: Callable[[str], None]
    """Append text to the output."""
    name_of: Callable[[Value[Any]], str]
    """The name of a value, such as `%0`."""

    def __init__(
        self,
        context: Context,
        names: Names,
        aliases: Mapping[Type | Attribute, str],
        *,
        generic: bool = False,
        debug_info: bool = False,
    ) -> None:
        self.context = context
        self.state: dict[str, Any] = {}
        self._core = context._core
        self._generic = generic
        self._debug_info = debug_info
        self._most_elements = self._longest_resource = inf  # what has more is left out
        self._lists_booleans = False
        self._hex_digits: Callable[[bytes], str] = hex_digits
        self._names = names
        self._aliases = aliases
        self._uses_aliases = bool(aliases)
        self._root: Operation | None = None  # nothing is printed after it
        self._verdicts: dict[object, bool] = {}  # whether each text that was tried reads back
        self._survey: Printer | None = None  # for those verdicts
        self._metadata: dict[Metadata, None] = {}  # of the modules that were printed
        self._texts = dict(aliases)
        self._stripped_texts: dict[Type | Attribute, str] = {}
        self._generic_types: dict[tuple[int, tuple[Type, ...]], str] = {}
        self._entries: dict[tuple[str, Attribute], str] = {}
        self._lines: PrintedLines = {}
        self._recursive: dict[Type, bool] = {}
        self._open_types: set[Type] = set()  # the recursive ones being written
        self._unrolled = 0  # how much the outermost of those has written out
        self._output: list[str] = []
        self._line_break = "\n"
        self._styles: dict[str | None, Style] = {None: Style(None)}
        self._style = self._style_in("builtin")
        self.write = self._output.append
        self.name_of = names.values.__getitem__

    def newline(self) -> None:
        """Start a new line, indented as the op being printed."""
        self.write(self._line_break)

    @contextmanager
    def indented(self) -> Iterator[None]:
        """Inside it, new lines are indented by one more level."""
        outer = self._line_break
        self._line_break = outer + "  "
        try:
            yield
        finally:
            self._line_break = outer

    def _take(self, start: int = 0) -> str:
        """Remove and return what was written since the output had `start` pieces."""
        if len(self._output) == start + 1:
            return self._output.pop()
        text = "".join(self._output[start:])
        del self._output[start:]
        return text

    # Plain values

    string_text = staticmethod(_spelling.string_text)
    keyword_or_string_text = staticmethod(_spelling.keyword_or_string_text)
    integer_text = staticmethod(_spelling.integer_text)

    def symbol_text(self, name: str) -> str:
        """`@name`, quoted if need be."""
        return f"@{_spelling.keyword_or_string_text(name)}"

    def real_text(self, value: float) -> str:
        """A 64-bit float, in digits that read back exactly."""
        return self._core.real_text(value)

    def dimensions_text(self, shape: Iterable[int | None], trailing_x: bool = True) -> str:
        """`4x?x`, or `4x?` without `trailing_x`."""
        text = "".join(["?x" if size is None else f"{size}x" for size in shape])
        return text if trailing_x else text[:-1]

    # Types and attributes

    def text_of(self, item: Type | Attribute) -> str:
        """A type or attribute in full, or its alias."""
        text = self._texts.get(item)
        if text is None:
            text = self._alias_of(item) or self._spell(item)
            if len(text) <= _LONGEST_KEPT:
                self._texts[item] = text
        return text

    def _alias_of(self, item: Type | Attribute) -> str | None:
        return self._aliases.get(item)

    def _meet(self, item: Type | Attribute) -> None:
        """It gets an alias, although it is written out here."""

    def _unmet(self, text_of: Callable[[Printer], str]) -> str:
        """A text in which MLIR uses aliases, but does not look for them."""
        return text_of(self)

    def texts_of(self, items: Iterable[Type | Attribute]) -> str:
        """Types or attributes, separated by commas."""
        known, texts = self._texts, []
        for item in items:  # for so few, a comprehension is slower
            texts.append(known.get(item) or self.text_of(item))
        return ", ".join(texts)

    def types_of(self, values: Iterable[Value[Any]]) -> str:
        """The types of values, separated by commas."""
        if type(values) is tuple and len(values) == 1:
            return self.text_of(values[0]._type)
        return self.texts_of(map(_type_of, values))

    def untyped_text_of(self, attribute: Attribute) -> str:
        """An attribute without its trailing `: type`."""
        return self._alias_of(attribute) or self._spell(attribute, Elide.MUST)

    def stripped_text_of(self, item: Type | Attribute) -> str:
        """A dialect's type or attribute without its name, where that reads back."""
        if self._alias_of(item) or item.NAME.startswith("builtin.") or _own_type(item):
            return self.text_of(item)
        text = self._stripped_texts.get(item)
        if text is None:
            text = self._body_of(item)
            sigil = "!" if isinstance(item, Type) else "#"
            if text.lstrip()[:1] in ("", sigil) or needs_its_name(item):
                text = self.text_of(item)
            if len(text) <= _LONGEST_KEPT:
                self._stripped_texts[item] = text
        return text

    def unprefixed_text_of(self, type_: Type, dialect: str) -> str:
        """A type without `!dialect.`, where that reads back."""
        text, (home, _, mnemonic) = self.text_of(type_), type_.NAME.partition(".")
        is_short = home == dialect and not self._core.names_type(mnemonic)
        return text.removeprefix(f"!{dialect}.") if is_short else text

    def function_type_text(self, inputs: Iterable[Type], results: Sequence[Type]) -> str:
        """`(i32, i32) -> i32`."""
        return f"({self.texts_of(inputs)}){self.arrow_types_text(results) or ' -> ()'}"

    def arrow_types_text(self, types: Sequence[Type]) -> str:
        """` -> i32`, ` -> (i32, i32)`, or nothing for no types."""
        if not types:
            return ""
        text = self.texts_of(types)
        return f" -> {text}" if len(types) == 1 and text[:1] != "(" else f" -> ({text})"

    @staticmethod
    def _symbol_text(sigil: str, dialect: str, body: str) -> str:
        """`!dialect.body`, or `!dialect<body>` if the body needs the brackets."""
        fits = re.fullmatch(_FITS_AFTER_DOT, body) and (body.count(">") < 2 or closes_at_end(body))
        return f"{sigil}{dialect}.{body}" if fits else f"{sigil}{dialect}<{body}>"

    def _body_of(self, item: Type | Attribute) -> str:
        if item._UNPROVEN_SYNTAX and item not in self._verdicts:
            from ._read_back import require_readable  # it needs the parser, which is slow to load

            require_readable(self, item)
        if is_kept(type(item)):
            return str(item.parameters[0])
        start = len(self._output)
        is_named = item._NAMED_BY is not None and name_of(item) is not None
        if is_named and isinstance(item, Type) and is_recursive(item, self._recursive):
            self._recursive_body(item)
        else:
            try:
                item._print(self)
            except VerifyError as error:  # it has no generic form to fall back on
                advice = "give it a rule that refuses such parameters"
                raise IRError(f"cannot print a '{item.NAME}': {error.message}; {advice}") from None
        return self._take(start)

    def _recursive_body(self, type_: Type) -> None:
        print_recursive(self, type_)

    def _spell(self, item: Type | Attribute, elide: Elide = Elide.NEVER) -> str:
        """The text of `item` itself, whether or not it has an alias."""
        spell = self._core.SPELLERS.get(type(item))
        if spell is not None:
            return spell(self, item, elide)
        if isinstance(item, Location):
            return f"loc({location_text(self, item)})"
        dialect, _, mnemonic = item.NAME.partition(".")
        sigil = "!" if isinstance(item, Type) else "#"
        body = self._body_of(item)
        if sigil == "#" and body.startswith(" <") and ends_in_type(body):
            body = body[1:]  # as it is written, `name<...> : type`
        text = self._symbol_text(sigil, dialect, mnemonic + body)
        type_ = None if elide is Elide.MUST else _own_type(item)
        return text if type_ is None else f"{text} : {self.text_of(type_)}"

    def _inner_location_text(self, location: Location) -> str:
        """What stands for `location` inside `loc(...)`."""
        return self._alias_of(location) or location_text(self, location)

    def _own_location_text(self, location: Location) -> str:
        """Likewise, after an op."""
        return self._inner_location_text(location)

    # Attribute dictionaries

    def _entries_text(self, attributes: Mapping[str, Attribute], names: list[str]) -> str:
        if len(names) > 1:
            names.sort(key=_spelling.to_bytes)
        entries = []
        for name in names:
            attribute = attributes[name]
            entry = self._entries.get((name, attribute))
            if entry is None:
                entry = _spelling.keyword_or_string_text(name)
                if attribute.NAME != "builtin.unit":
                    entry += f" = {self.text_of(attribute)}"
                self._entries[name, attribute] = entry
            entries.append(entry)
        return ", ".join(entries)

    def attr_dict(
        self,
        attributes: Mapping[str, Attribute],
        elided: Collection[str] = (),
        keyword: bool = False,
    ) -> None:
        """Write ` {a = 1}` or ` attributes {a = 1}`, unless every attribute is `elided`."""
        for name in attributes:
            if name not in elided:
                break
        else:
            return
        entries = self._entries_text(attributes, [key for key in attributes if key not in elided])
        self.write(f" attributes {{{entries}}}" if keyword else f" {{{entries}}}")

    def prop_dict(
        self, attributes: Mapping[str, Attribute], names: Collection[str], space: bool = False
    ) -> None:
        """Write ` <{a = 1}>` with those of `names` that are present, or at most its `space`."""
        if present := [name for name in attributes if name in names]:
            self.write(f" <{{{self._entries_text(attributes, present)}}}>")
        elif space:
            self.write(" ")

    # Values and blocks

    def names_of(self, values: Iterable[Value[Any]]) -> str:
        """The names of values, separated by commas."""
        return ", ".join(map(self.name_of, values))

    def label_of(self, block: Block) -> str:
        """The name of a block, such as `^bb1`."""
        number = self._names.blocks.get(block)
        return "^INVALIDBLOCK" if number is None else f"^bb{number}"

    def argument(
        self,
        value: Value[Any],
        attributes: Mapping[str, Attribute] | None = None,
        typed: bool = True,
    ) -> None:
        """Write `%arg0: i32 {a = 1}`, and its location if those are shown."""
        name = self.name_of(value)
        if typed:
            self.write(f"{name}: {self.text_of(value._type)}")
        else:
            self._meet(value._type)
            self.write(name)
        if attributes:
            entries = self._unmet(lambda last: last._entries_text(attributes, list(attributes)))
            self.write(f" {{{entries}}}")
        if self._debug_info:
            self._meet(location := value.location)
            self.write(f" loc({location_text(self, location)})")

    def signature(
        self,
        inputs: Sequence[Type],
        results: Sequence[Type],
        body: Region,
        input_attributes: Sequence[Mapping[str, Attribute]],
        result_attributes: Sequence[Mapping[str, Attribute]],
        variadic: bool = False,
    ) -> None:
        """Write `(%arg0: i32 {a}) -> (i32 {b})`, without the names if `body` is empty."""
        self.write("(")
        if body._first is not None and (arguments := body._first._arguments):
            self._arguments(arguments[: len(inputs)], input_attributes)
        else:
            self._attributed_types(inputs, input_attributes)
        self.write(")" if not variadic else ", ...)" if inputs else "...)")
        self._results(results, result_attributes)

    def _results(
        self, types: Sequence[Type], attributes: Sequence[Mapping[str, Attribute]]
    ) -> None:
        if any(attributes):
            self.write(" -> (")
            self._attributed_types(types, attributes)
            self.write(")")
        else:
            self.write(self.arrow_types_text(types))

    def _arguments(
        self, values: Sequence[Value[Any]], attributes: Sequence[Mapping[str, Attribute]]
    ) -> None:
        if attributes or self._debug_info:
            for index, value in enumerate(values):
                self.write(", " if index else "")
                self.argument(value, attributes[index] if attributes else None)
        else:
            name_of, known, texts = self.name_of, self._texts, []
            for each in values:
                texts.append(
                    f"{name_of(each)}: {known.get(each._type) or self.text_of(each._type)}"
                )
            self.write(", ".join(texts))

    def _attributed_types(
        self, types: Sequence[Type], attributes: Sequence[Mapping[str, Attribute]]
    ) -> None:
        for index, type_ in enumerate(types):
            self.write(f", {self.text_of(type_)}" if index else self.text_of(type_))
            if attributes:
                self.attr_dict(attributes[index])

    def region(
        self,
        region: Region,
        entry_arguments: bool = True,
        terminators: bool = True,
        empty_block: bool = False,
    ) -> None:
        """Write `{ ... }`. The flags say whether the entry block shows its arguments, its
        terminator, and its label when it holds nothing."""
        line_break, style, owner = self._line_break, self._style, region._op
        if len(line_break) > 2 * MAX_NESTING + 1:  # only IR that was built can be this deep
            message = f"cannot print regions past the nesting limit of {MAX_NESTING:,} levels"
            raise IRError(message, None if owner is None else owner.location)
        dialect = None if owner is None else owner.DEFAULT_DIALECT
        self._style = self._styles.get(dialect) or self._style_in(dialect)
        self._line_break = line_break + "  "
        if region._metadata:
            self._metadata[region._metadata] = None
        self.write("{")
        block = region._first
        if block is not None:
            last = block._last
            if (entry_arguments and block._arguments) or (empty_block and last is None):
                self._block_header(block, line_break)
            is_hidden = not terminators and last is not None and "Terminator" in last.TRAITS
            write_operations(self, block._first, last if is_hidden else None)
            while (block := block._next) is not None:
                self._block_header(block, line_break)
                write_operations(self, block._first, None)
        self.write(line_break + "}")
        self._line_break, self._style = line_break, style

    def shadowing_region(self, region: Region, values: Sequence[Value[Any]]) -> None:
        """Write a region whose arguments go by the names of `values`."""
        arguments = region.arguments
        is_alike = [each.type for each in arguments] == [each.type for each in values]
        if not is_alike or len(set(values)) < len(values):
            raise VerifyError("each argument needs a value of its own, with its type")
        self._names.values.update(zip(arguments, map(self.name_of, values), strict=True))
        self.region(region, entry_arguments=False)

    def generic_operation(self, op: Operation) -> None:
        """Write an op in the generic form, without the names of its results."""
        if op in self._names.waiting:
            self._names.name_inside(op)
        write_from_name(self, op, is_custom=False)

    def _inline_operation(self, op: Operation) -> None:
        """Write the region around an op as `{ op }`, without the names of the op's results."""
        style, owner = self._style, op.parent
        self._style = self._style_in(None if owner is None else owner.DEFAULT_DIALECT)
        self.write("{ ")
        write_unnamed(self, op)
        self.write(" }")
        self._style = style

    def _style_in(self, dialect: str | None) -> Style:
        return self._styles.setdefault(dialect, Style(dialect))

    def _block_header(self, block: Block, line_break: str) -> None:
        self.write(line_break + self.label_of(block))
        if block._arguments:
            self.write("(")
            self._arguments(block._arguments, ())
            self.write(")")
        predecessors = () if block._uses is None else block.predecessors
        if len(predecessors) == 1:
            self.write(f":  // pred: {self.label_of(predecessors[0])}")
        elif predecessors:
            numbers = self._names.blocks
            in_order = sorted(predecessors, key=lambda source: numbers.get(source, -1))
            self.write(f":  // {len(in_order)} preds: {', '.join(map(self.label_of, in_order))}")
        else:
            self.write(":" if block._previous is None else ":  // no predecessors")

    # Operations

    def _root_operation(self, op: Operation) -> None:
        self._root, first = op, len(self._output)
        write_operations(self, op, op._next)
        self._output[first] = self._output[first][1:]  # each op starts with a line break

    def _generic_operation(self, op: Operation) -> None:
        self.write(self._generic_head(op))
        self._generic_properties(op)
        self._generic_regions(op)
        self.attr_dict(self._generic_attributes(op), op.PROPERTIES)
        self.write(self._generic_type(op))

    def _generic_head(self, op: Operation) -> str:
        name = _spelling.string_text(op._name) if isinstance(op, UnregisteredOp) else ""
        head = f"{name}({', '.join(map(self.name_of, op._operands))})"
        return (
            f"{head}[{', '.join(map(self.label_of, op._successors))}]" if op._successors else head
        )

    def _generic_properties(self, op: Operation) -> None:
        attributes = op._attributes
        if isinstance(op, UnregisteredOp):
            if (properties := op._properties) is not None:
                self.write(f" <{self._unmet(lambda last: last.text_of(properties))}>")
        elif op._UNIT_PROPERTIES:
            false = self._core.to_attribute(False, op._context)
            self.prop_dict(dict.fromkeys(op._UNIT_PROPERTIES, false) | attributes, op.PROPERTIES)
        elif attributes:
            self.prop_dict(attributes, op.PROPERTIES)

    def _generic_regions(self, op: Operation) -> None:
        if op._regions:
            for index, region in enumerate(op._regions):
                self.write(", " if index else " (")
                self.region(region, empty_block=True)
            self.write(")")

    def _generic_attributes(self, op: Any) -> Mapping[str, Attribute]:
        attributes: dict[str, Attribute] = op._attributes
        if "Caches" in op.TRAITS:
            with suppress(IRError):  # the op is invalid
                return {op.cached_name: op.cached_value, **attributes}
        return attributes

    def _generic_type(self, op: Operation) -> str:
        key = count, types = len(op._operands), tuple(map(_type_of, op._operands + op._results))
        text = self._generic_types.get(key)
        if text is None:
            text = f" : {self.function_type_text(types[:count], types[count:])}"
            self._generic_types[key] = text
        return text


def _own_type(item: Type | Attribute) -> Type | None:
    """The type that a dialect's attribute prints after itself, if any."""
    if isinstance(item, Type) or item.SELF_TYPE is None:
        return None
    type_ = item.parameters[item.PARAMETERS.index(item.SELF_TYPE)]
    return type_ if isinstance(type_, Type) and type_.NAME != "builtin.none" else None
