"""Whether a custom form reads back as what it stands for, where its format does not prove that.

An op is tried without the ops in its regions, so the work is linear however they nest.
"""

from __future__ import annotations

from itertools import accumulate
from typing import TYPE_CHECKING, Any, NamedTuple

from .._block import Block
from .._errors import IRError
from .._locations import SourceText
from .._region import Region
from .._uniqued import Type
from .._values import BlockArgument
from ._naming import Names
from ._op_writing import needs_read_back, write_from_name
from ._operations import parse_operation
from ._parser import Parser
from ._printer import Printer

if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    from .._operation import Operation
    from .._uniqued import Attribute
    from .._values import Value
    from ._signatures import Argument


class _Shown(NamedTuple):
    """What the text of an op shows of one of its regions."""

    region: Region
    has_label: bool
    has_ops: bool  # in the entry block
    hides_terminator: bool


class _ValueNames(dict["Value[Any]", str]):
    def __missing__(self, value: Value[Any]) -> str:
        name = self[value] = f"%v{len(self)}"
        return name


class _Draft(Printer):
    """Writes an op, and as much of the ops in it and after it as its parser may look at."""

    def __init__(self, real: Printer, aliases: dict[Type | Attribute, str]) -> None:
        names = Names()
        names.values = _ValueNames()
        super().__init__(real.context, names, aliases, debug_info=real._debug_info)
        self._real = real
        self._style = self._style_in(real._style.dialect)
        self._is_lookahead = False
        self.shown: dict[int, _Shown] = {}  # by the index of its piece of output

    def label_of(self, block: Block) -> str:
        return f"^bb{self._names.blocks.setdefault(block, len(self._names.blocks))}"

    def region(
        self,
        region: Region,
        entry_arguments: bool = True,
        terminators: bool = True,
        empty_block: bool = False,
    ) -> None:
        start, entry = len(self._output), region._first
        first, last = (entry._first, entry._last) if entry else (None, None)
        hides = not terminators and last is not None and "Terminator" in last.TRAITS
        first = None if hides and first is last else first
        has_label = entry is not None and bool(
            (entry_arguments and entry._arguments) or (empty_block and last is None)
        )
        self.write("{")
        if has_label or (first is None and entry is not region._last):
            self.write("\n^bb:")
        elif first is not None and region._op is not None and not self._is_lookahead:
            self.write_lookahead(first, region._op.DEFAULT_DIALECT)
        self.write("\n}")
        self.write(self._take(start))
        if not self._is_lookahead:
            self.shown[start] = _Shown(region, has_label, first is not None, hides)

    def line(self, op: Operation, is_custom: bool) -> None:
        if op._results:
            self.write(f"{self.names_of(op._results)} = ")
        write_from_name(self, op, is_custom)

    def write_lookahead(self, op: Operation, dialect: str | None) -> None:
        real, style, real_style = self._real, self._style, self._real._style
        self._style, real._style = self._style_in(dialect), real._style_in(dialect)
        is_custom = not needs_read_back(op) or custom_form_holds(real, op)
        self._is_lookahead = True
        self.write("\n")
        self.line(op, is_custom)
        self._is_lookahead, self._style, real._style = False, style, real_style


class _Survey(Printer):
    """Finds whether an op writes a region that has no block."""

    found = False

    def region(self, region: Region, *flags: bool, **named: bool) -> None:
        self.found |= region._first is None


class _Reader(Parser):
    """Reads a draft. For a region it makes at most an empty block, with the right arguments."""

    def __init__(self, draft: _Draft) -> None:
        super().__init__(draft.context, SourceText("<draft>", "".join(draft._output)))
        self._draft = draft
        self.offsets = [0, *accumulate(map(len, draft._output))]
        self._regions = {self.offsets[index]: index for index in draft.shown}
        self.originals: dict[Region, _Shown] = {}
        self._enter_dialect(draft._style.dialect)
        # What has an identity, such as a resource, must read back as itself.
        self.state = {key: it for key, it in draft.state.items() if key.startswith("builtin.")}
        for item, name in draft._aliases.items():
            if isinstance(item, Type):
                self._type_aliases[name] = item
            else:
                self._attribute_aliases[name] = item

    def region(self, arguments: Sequence[Argument] = ()) -> Region:
        index = self._regions.get(self.position)
        if index is None:
            raise self.expected("a region")
        shown = self._draft.shown[index]
        wanted = () if shown.has_label else shown.region.arguments
        if [(each._name, each.type) for each in arguments] != [
            (self._draft.name_of(each), each._type) for each in wanted
        ]:
            raise self.error("the region has other arguments")
        self.advance(self.offsets[index + 1])
        region = Region(Block()) if arguments or shown.has_label or shown.has_ops else Region()
        self.originals[region] = shown
        return region

    def is_same(self, region: Region, original: Region) -> bool:
        shown, entry = self.originals.get(region), region._first
        if entry is None or original._first is None:
            return entry is original._first
        if shown is None:  # the text leaves it out, which suits one block with nothing in it
            blocks = *region.blocks, *original.blocks
            return len(blocks) == 2 and not any(each._first or each._arguments for each in blocks)
        if shown.region is not original:
            return False
        if not (shown.has_label or shown.has_ops or original._first is original._last):
            return False  # the second block would be taken for the first
        added, last = entry._last, original._first._last
        if shown.hides_terminator and last is not None:
            return type(added) is type(last)
        return last is not None or added is None


def custom_form_holds(printer: Printer, op: Operation) -> bool:
    """Whether `op` reads back from its custom form, before the op that follows it."""
    verdicts = printer._verdicts
    pending = []
    each: Operation | None = op
    while each is not None and each not in verdicts and needs_read_back(each):
        pending.append(each)
        each = each._next if each._UNPROVEN_SYNTAX and each is not printer._root else None
    for each in reversed(pending):  # since each needs the form of the next
        verdicts[each] = _holds(printer, each)
    return verdicts[op]


def _holds(printer: Printer, op: Operation) -> bool:
    try:
        if not op._UNPROVEN_SYNTAX and not _shows_empty_region(printer, op):
            return True
        draft = _Draft(printer, _aliases(printer, _items_of(op)))
        draft.line(op, is_custom=True)
        pieces = len(draft._output)
        if printer._debug_info:
            draft.write(" loc(unknown)")
            pieces += 1
        if op._UNPROVEN_SYNTAX and op is not printer._root:
            if op._next is not None:
                draft.write_lookahead(op._next, draft._style.dialect)
            elif op._block is not None and op._block._next is not None:
                draft.write("\n^bb:")
            draft.write("\n}")
        if op._regions or op._successors:
            return _reads_back(draft, op, pieces)
        types = tuple([value._type for value in op._operands + op._results])
        key = type(op), tuple(op._attributes.items()), types, draft._style.dialect, *draft._output
        if key not in printer._verdicts:
            printer._verdicts[key] = _reads_back(draft, op, pieces)
        return printer._verdicts[key]
    except IRError:
        return False


def _shows_empty_region(printer: Printer, op: Operation) -> bool:
    """Whether an empty block is at stake, or `{}` is written. Mostly a group leaves it out."""
    if any(each._first is not None and each._first._first is None for each in op._regions):
        return True
    survey: Any = printer._survey
    if survey is None:
        survey = printer._survey = _Survey(printer.context, Names(), {})
    survey.found = False
    write_from_name(survey, op, is_custom=True)
    survey._take()
    return bool(survey.found)


def _reads_back(draft: _Draft, op: Operation, pieces: int) -> bool:
    reader = _Reader(draft)
    # Stand-ins, so that the values and blocks of the real IR gain no uses.
    stand_ins = {value: BlockArgument(value._type, Block(), 0) for value in op._operands}
    reader._values.defined.update({draft.name_of(v): each for v, each in stand_ins.items()})
    for result in op._results:  # in a graph region, an op may use its own
        if result in stand_ins:
            reader._values.awaited[draft.name_of(result)] = stand_ins[result], 0
            del reader._values.defined[draft.name_of(result)]
    successors = tuple([reader._blocks.use(draft.label_of(each), 0) for each in op._successors])
    try:
        copy = parse_operation(reader, Block())
    except (LookupError, AttributeError, ValueError):  # a hook may look into a region
        return False
    stop = reader.position
    reader.advance(reader.offsets[pieces])
    return (
        stop == reader.position
        and copy._operands == tuple([stand_ins[value] for value in op._operands])
        and copy._successors == successors
        and [each._type for each in copy._results] == [each._type for each in op._results]
        and copy._attributes == op._with_defaults(op._attributes, op._context)
        and len(copy._regions) == len(op._regions)
        and all(map(reader.is_same, copy._regions, op._regions))
    )


def _items_of(op: Operation) -> Iterable[Type | Attribute]:
    yield from op._attributes.values()
    for values in (op._operands, op._results, *(region.arguments for region in op._regions)):
        yield from (value._type for value in values)


def _aliases(printer: Printer, items: Iterable[Type | Attribute]) -> dict[Type | Attribute, str]:
    if not printer._uses_aliases:
        return {}
    aliased = dict.fromkeys(part for item in items for part in item.walk() if part._alias())
    return {
        part: f"{'!' if isinstance(part, Type) else '#'}alias{number}"
        for number, part in enumerate(aliased)
    }


def require_readable(printer: Printer, item: Type | Attribute) -> None:
    """A type or attribute has no generic form, so one that would read back changed is refused."""
    aliases = _aliases(printer, [item])
    aliases.pop(item, None)
    draft = _Draft(printer, aliases)
    draft._verdicts = printer._verdicts
    printer._verdicts[item] = True
    try:
        draft.write(text := draft.text_of(item))
    finally:
        del printer._verdicts[item]
    reader = _Reader(draft)
    try:
        copy = reader.type() if isinstance(item, Type) else reader.attribute()
    except IRError:
        copy = None
    if copy is not item or not reader.at_end():
        raise IRError(
            f"cannot print a '{item.NAME}' whose text, {text}, would not read back the same;"
            " mend its format, with the help of `irdef lint`"
        )
    printer._verdicts[item] = True
