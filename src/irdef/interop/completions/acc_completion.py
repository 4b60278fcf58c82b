"""The clauses of `acc` whose items each belong to a type of device."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import accumulate, pairwise
from typing import Any, TypeAlias, TypeVar

from irdef.dialects import builtin
from irdef.runtime import OperandRef, Parser, Printer, Region, Type, Value, VerifyError

from . import acc

_T = TypeVar("_T")
_Devices: TypeAlias = Sequence[acc.DeviceTypeAttr] | None
_Sizes: TypeAlias = Sequence[int] | None
_Parsed: TypeAlias = tuple[Any, ...]  # the parameters of the directive, in order


class _Reader:
    """Reads one clause, and gathers its operands."""

    def __init__(self, parser: Parser) -> None:
        self.parser = parser
        self.values: list[OperandRef] = []
        self.types: list[Type] = []
        self.devices: list[acc.DeviceTypeAttr] = []
        self.sizes: list[int] = []
        self.any_device = acc.DeviceTypeAttr.get(acc.DeviceType.NONE, context=parser.context)

    def operand(self) -> None:
        self.values.append(self.parser.operand())
        self.types.append(self.parser.expect(":").type())

    def group(self, item: Callable[[], object]) -> None:
        self.parser.expect("{")
        self.sizes.append(len(self.parser.separated(item)))
        self.parser.expect("}")

    def device(self) -> acc.DeviceTypeAttr:
        return self.parser.attribute_of(acc.DeviceTypeAttr)

    def items(self, item: Callable[[], _T]) -> Sequence[_T]:
        def with_device() -> _T:
            found, has_device = item(), self.parser.accept("[")
            self.devices.append(self.device() if has_device else self.any_device)
            if has_device:
                self.parser.expect("]")
            return found

        return self.parser.separated(with_device)

    def clause(self, item: Callable[[], object] | None) -> Sequence[acc.DeviceTypeAttr]:
        """What follows the keyword, which opens with the devices for which that stands bare."""
        parser = self.parser
        parser.expect("(")
        bare = parser.delimited("[", "]", self.device) if parser.peek("[") or not item else ()
        if item and (not bare or parser.accept(",")):
            self.items(item)
        parser.expect(")")
        return bare


def _paired(items: Sequence[_T], others: Sequence[Any] | None) -> list[tuple[_T, Any]]:
    if len(items) != len(others or ()):
        raise VerifyError("the lists of a clause differ in length")
    return list(zip(items, others or (), strict=True))


def _operands(printer: Printer, values: Sequence[Value]) -> list[str]:
    return [f"{printer.name_of(each)} : {printer.text_of(each.type)}" for each in values]


def _groups(texts: Sequence[str], sizes: _Sizes) -> list[str]:
    if sum(sizes or ()) != len(texts):
        raise VerifyError("the groups of a clause do not hold its operands")
    bounds = pairwise(accumulate(sizes or (), initial=0))
    return [", ".join(texts[start:end]) for start, end in bounds]


def _braced(groups: Sequence[str]) -> list[str]:
    return [f"{{{each}}}" for each in groups]


def _items(printer: Printer, texts: Sequence[str], devices: _Devices) -> list[str]:
    return [
        text if device.value is acc.DeviceType.NONE else f"{text} [{printer.text_of(device)}]"
        for text, device in _paired(texts, devices)
    ]


def _print_clause(
    printer: Printer, bare: _Devices, texts: Sequence[str] = (), devices: _Devices = None
) -> None:
    items = _items(printer, texts, devices)
    if items or [each.value for each in bare or ()] != [acc.DeviceType.NONE]:
        first = [f"[{printer.texts_of(bare)}]"] if bare else []
        printer.write(f"({', '.join([*first, *items])})")


def device_type_operands_parse(parser: Parser) -> _Parsed:
    read = _Reader(parser)
    read.items(read.operand)
    return read.values, read.types, read.devices


def device_type_operands_print(
    printer: Printer, values: Sequence[Value], _: Sequence[Type], devices: _Devices
) -> None:
    printer.write(", ".join(_items(printer, _operands(printer, values), devices)))


def device_type_operands_with_keyword_only_parse(parser: Parser) -> _Parsed:
    read = _Reader(parser)
    if not parser.peek("("):
        return (), (), None, [read.any_device]
    bare = read.clause(read.operand)
    return read.values, read.types, read.devices or None, bare or None


def device_type_operands_with_keyword_only_print(
    printer: Printer, values: Sequence[Value], _: Sequence[Type], devices: _Devices, bare: _Devices
) -> None:
    _print_clause(printer, bare, _operands(printer, values), devices)


def device_type_operands_with_segment_parse(parser: Parser) -> _Parsed:
    read = _Reader(parser)
    read.items(lambda: read.group(read.operand))
    return read.values, read.types, read.devices, read.sizes


def device_type_operands_with_segment_print(
    printer: Printer, values: Sequence[Value], _: Sequence[Type], devices: _Devices, sizes: _Sizes
) -> None:
    groups = _braced(_groups(_operands(printer, values), sizes))
    printer.write(", ".join(_items(printer, groups, devices)))


def wait_clause_parse(parser: Parser) -> _Parsed:
    read = _Reader(parser)
    if not parser.peek("("):
        return (), (), None, None, None, [read.any_device]
    has_devnum: list[bool] = []

    def operand() -> None:
        if len(has_devnum) == len(read.sizes):  # it is the first of its group
            has_devnum.append(parser.accept("devnum"))
            if has_devnum[-1]:
                parser.expect(":")
        read.operand()

    bare = read.clause(lambda: read.group(operand))
    return read.values, read.types, read.devices, read.sizes, has_devnum, bare


def wait_clause_print(
    printer: Printer,
    values: Sequence[Value],
    _: Sequence[Type],
    devices: _Devices,
    sizes: _Sizes,
    has_devnum: Sequence[bool] | None,
    bare: _Devices,
) -> None:
    groups = _paired(_groups(_operands(printer, values), sizes), has_devnum)
    _print_clause(
        printer, bare, _braced(["devnum: " * has + text for text, has in groups]), devices
    )


def gang_clause_parse(parser: Parser) -> _Parsed:
    read = _Reader(parser)
    if not parser.peek("("):
        return (), (), None, None, None, [read.any_device]
    kinds: list[acc.GangArgTypeAttr] = []

    def operand() -> None:
        kind = next((each for each in acc.GangArgType if parser.accept(each.name.lower())), None)
        if kind is None:
            raise parser.expected("`num`, `dim` or `static`")
        kinds.append(acc.GangArgTypeAttr.get(kind, context=parser.context))
        parser.expect("=")
        read.operand()

    bare = read.clause(lambda: read.group(operand))
    return read.values, read.types, kinds, read.devices, read.sizes, bare


def gang_clause_print(
    printer: Printer,
    values: Sequence[Value],
    _: Sequence[Type],
    kinds: Sequence[acc.GangArgTypeAttr] | None,
    devices: _Devices,
    sizes: _Sizes,
    bare: _Devices,
) -> None:
    pairs = _paired(_operands(printer, values), kinds)
    texts = [f"{kind.value.name.lower()}={text}" for text, kind in pairs]
    _print_clause(printer, bare, _braced(_groups(texts, sizes)), devices)


def routine_gang_clause_parse(parser: Parser) -> _Parsed:
    read = _Reader(parser)
    if not parser.peek("("):
        return [read.any_device], None, None
    dimensions: list[int] = []

    def dimension() -> None:
        dimensions.append(parser.expect("dim").expect(":").integer())
        if parser.accept(":"):
            parser.expect("i64")

    return read.clause(dimension), dimensions, read.devices


def routine_gang_clause_print(
    printer: Printer, bare: _Devices, dimensions: _Sizes, devices: _Devices
) -> None:
    _print_clause(printer, bare, [f"dim: {each} : i64" for each in dimensions or ()], devices)


def device_type_array_attr2_parse(parser: Parser) -> _Devices:
    read = _Reader(parser)
    return read.clause(None) if parser.peek("(") else [read.any_device]


def device_type_array_attr2_print(printer: Printer, bare: _Devices) -> None:
    _print_clause(printer, bare)


def bind_name_parse(parser: Parser) -> _Parsed:
    def name() -> str | builtin.SymbolRefAttr:
        return parser.string() if parser.at_string() else parser.attribute_of(builtin.SymbolRefAttr)

    read = _Reader(parser)
    pairs = _paired(read.items(name), read.devices)
    symbols = [pair for pair in pairs if not isinstance(pair[0], str)]
    names = [pair for pair in pairs if isinstance(pair[0], str)]
    return tuple([pair[side] for pair in each] for side in (0, 1) for each in (symbols, names))


def bind_name_print(
    printer: Printer,
    symbols: Sequence[builtin.SymbolRefAttr] | None,
    names: Sequence[str] | None,
    symbol_devices: _Devices,
    name_devices: _Devices,
) -> None:
    first = _items(printer, [*map(printer.text_of, symbols or ())], symbol_devices)
    rest = _items(printer, [*map(printer.string_text, names or ())], name_devices)
    printer.write(", ".join([*first, *rest]))


def loop_control_parse(parser: Parser) -> _Parsed:
    if not parser.accept("control"):
        return parser.region(), *[()] * 6
    counters = parser.delimited("(", ")", lambda: parser.argument(typed=True))
    bounds: list[Sequence[OperandRef] | Sequence[Type]] = []
    for word in ("=", "to", "step"):
        start = parser.expect(word).expect("(").position
        bounds += parser.operands(), parser.expect(":").types()
        if len(bounds[-2]) != len(counters):
            raise parser.error("expected one value for each induction variable", start)
        parser.expect(")")
    return parser.region(counters), *bounds


def loop_control_print(printer: Printer, body: Region, *bounds: Sequence[Any]) -> None:
    counters = body.entry.arguments if body.blocks else ()
    if any(len(each) != len(counters) for each in bounds):
        raise VerifyError("a loop needs bounds and a step for each induction variable")
    if counters:
        lower, upper, steps = (
            f"({printer.names_of(each)} : {printer.types_of(each)})" for each in bounds[::2]
        )
        control = ", ".join(_operands(printer, counters))
        printer.write(f"control({control}) = {lower} to {upper}  step {steps} ")
    printer.region(body, entry_arguments=False)
