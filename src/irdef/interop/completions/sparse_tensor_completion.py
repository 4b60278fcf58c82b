"""The text of a sparse encoding, and of the loops over its levels."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from irdef.dialects import builtin
from irdef.dialects.builtin._hooks.affine import AffineExpr
from irdef.dialects.builtin._hooks.affine_syntax import parse_sum
from irdef.runtime import Argument, OperandRef, Parser, Printer, Region, Type, Value, VerifyError

from . import sparse_tensor

_Encoding = sparse_tensor.SparseTensorEncodingAttr
_Format = sparse_tensor.LevelFormat
_Properties = sparse_tensor.LevelProperties
_FORMATS = [each.name.lower() for each in _Format]
_PROPERTIES = ("nonunique", "nonordered", "soa")
_OPTIONS = {
    "posWidth": "pos_width",
    "crdWidth": "crd_width",
    "explicitVal": "explicit_value",
    "implicitVal": "implicit_value",
}


def _one_of(parser: Parser, words: Sequence[str]) -> str:
    if parser.peek_keyword() not in words:
        raise parser.expected(f"one of {', '.join(words)}")
    return parser.keyword()


def _level_format(parser: Parser, structure: list[int]) -> tuple[_Format, _Properties]:
    """`compressed(nonunique, nonordered)` or `structured[2, 4]`"""
    format_, properties = _Format[_one_of(parser, _FORMATS).upper()], _Properties.NONE
    if format_ is _Format.STRUCTURED:
        structure += parser.delimited("[", "]", parser.integer)
    if parser.peek("("):
        for word in parser.delimited("(", ")", lambda: _one_of(parser, _PROPERTIES)):
            properties |= _Properties[word.upper()]
    return format_, properties


def _level_text(encoding: _Encoding, level: int) -> str:
    format_, properties = encoding.formats[level], encoding.properties[level]
    structure = str([*encoding.structure]) * (format_ is _Format.STRUCTURED)
    words = ", ".join(word for word in _PROPERTIES if _Properties[word.upper()] in properties)
    text = f"{encoding.map.results[level]} : {format_.name.lower()}{structure}"
    return f"{text}({words})" if words else text


def _map(parser: Parser) -> dict[str, Any]:
    """`[symbols] {levels} (dimensions) -> (levels)`. The way back from the levels is implied."""
    symbols = parser.delimited("[", "]", parser.keyword) if parser.peek("[") else ()
    declared = parser.delimited("{", "}", parser.keyword) if parser.peek("{") else ()
    names = {name: AffineExpr.symbol(i) for i, name in enumerate(symbols)}
    of_levels = names | {name: AffineExpr.dimension(i) for i, name in enumerate(declared)}
    slices, levels, structure = [], [], []

    def dimension() -> None:
        start, name = parser.position, parser.keyword()
        if name in names:
            raise parser.error(f"`{name}` is declared twice; rename one", start)
        names[name] = AffineExpr.dimension(len(names) - len(symbols))
        if parser.accept("="):
            parse_sum(parser, of_levels)
        if parser.accept(":"):
            slices.append(parser.attribute_of(sparse_tensor.SparseTensorDimSliceAttr))

    def level() -> AffineExpr:
        if declared:
            _one_of(parser, declared)
            parser.expect("=")
        expr = parse_sum(parser, names)
        levels.append(_level_format(parser.expect(":"), structure))
        return expr

    count = len(parser.delimited("(", ")", dimension))
    results = parser.expect("->").delimited("(", ")", level)
    map_ = builtin.AffineMapAttr.get(count, len(symbols), results)
    formats, properties = ([each[side] for each in levels] for side in (0, 1))
    parts = {"formats": formats, "properties": properties, "structure": structure}
    return {"map": map_, "slices": slices, **parts}


def sparse_tensor_encoding_attr_parse(parser: Parser) -> _Encoding:
    given: dict[str, Any] = {}
    parser.expect("<").expect("{")
    while not parser.peek("}"):
        key = _one_of(parser, ["map", *_OPTIONS])
        parser.expect("=")
        if key == "map":
            given |= _map(parser)
        else:
            given[_OPTIONS[key]] = parser.integer() if key.endswith("Width") else parser.attribute()
        if not parser.accept(","):
            break
    if "map" not in given:
        raise parser.expected("`map`")
    parser.expect("}").expect(">")
    return _Encoding.get(**given)


def sparse_tensor_encoding_attr_print(printer: Printer, encoding: _Encoding) -> None:
    map_ = encoding.map
    slices = [f" : {printer.text_of(each)}" for each in encoding.slices] or [""] * map_.dimensions
    symbols = ", ".join(f"s{i}" for i in range(map_.symbols))
    dimensions = ", ".join(f"d{i}{each}" for i, each in enumerate(slices))
    levels = ", ".join(_level_text(encoding, level) for level in range(len(map_.results)))
    printer.write(f"<{{ map = {f'[{symbols}]' * bool(symbols)}({dimensions}) -> ({levels})")
    for key, name in _OPTIONS.items():
        if (value := getattr(encoding, name)) not in (0, None):
            printer.write(f", {key} = {value if type(value) is int else printer.text_of(value)}")
    printer.write(" }>")


def storage_specifier_type_canonical(
    specifier: sparse_tensor.StorageSpecifierType,
) -> sparse_tensor.StorageSpecifierType:
    encoding, context = specifier.encoding, specifier.context
    levels = [each & _Properties.SOA for each in encoding.properties]
    results = [*map(AffineExpr.dimension, range(len(levels)))]
    identity = builtin.AffineMapAttr.get(len(levels), 0, results, context=context)
    plain = _Encoding.get(identity, encoding.formats, levels, encoding.structure, encoding.slices)
    return specifier if plain is encoding else sparse_tensor.StorageSpecifierType.get(plain)


# A loop's block takes the carried values, then the coordinates, and last the iterators.


def _sparse_arguments(parser: Parser) -> tuple[list[Argument], int]:
    """`%a, _, %b`: the arguments, and a bit for each place that has one."""
    places = parser.separated(lambda: None if parser.accept("_") else parser.argument())
    bits = sum(1 << i for i, each in enumerate(places) if each is not None)
    return [each for each in places if each is not None], bits


def _sparse_text(printer: Printer, arguments: Sequence[Value], bits: int, count: int) -> str:
    if bits >> count or bits.bit_count() != len(arguments):
        raise VerifyError("the block's arguments do not fit the loop")
    names = map(printer.name_of, arguments)
    return ", ".join(next(names) if bits >> i & 1 else "_" for i in range(count))


def _iterator(parser: Parser, space: Type) -> Type:
    if not isinstance(space, sparse_tensor.IterSpaceType):
        raise parser.error(f"expected an iteration space, but got {space}")
    return sparse_tensor.IteratorType.get(space.encoding, space.low, space.high)


class _Head:
    """`at(%i, _) iter_args(%a = %x) : spaces -> results`, which both loops have."""

    def __init__(self, parser: Parser, spaces: Sequence[OperandRef], is_list: bool) -> None:
        def carried() -> tuple[Argument, OperandRef]:
            return parser.argument(), parser.expect("=").operand()

        coordinates, bits = [], 0
        if parser.accept("at"):
            coordinates, bits = _sparse_arguments(parser.expect("("))
            parser.expect(")")
        pairs = parser.delimited("(", ")", carried) if parser.accept("iter_args") else ()
        parser.expect(":")
        types = parser.delimited("(", ")", parser.type) if is_list else [parser.type()]
        self.iterators = [_iterator(parser, each) for each in types]
        self.results = parser.arrow_types()
        self.operands = (
            *parser.resolve_all(spaces, types),
            *parser.resolve_all([init for _, init in pairs], self.results),
        )
        self.arguments = [*(argument for argument, _ in pairs), *coordinates]
        indices = [builtin.IndexType.get()] * len(coordinates)
        for argument, type_ in zip(self.arguments, [*self.results, *indices], strict=True):
            argument.type = type_
        self.attributes: dict[str, Any] = {"crdUsedLvls": _bits(bits)}

    def body(self, parser: Parser, iterators: Sequence[Argument], bits: int) -> Region:
        if bits >> len(self.iterators):
            raise parser.error("there are more iterators than iteration spaces")
        types = (each for i, each in enumerate(self.iterators) if bits >> i & 1)
        for argument, type_ in zip(iterators, types, strict=True):
            argument.type = type_
        region = parser.region([*self.arguments, *iterators])
        last = region.entry.last
        if last is None or not last.has_trait("Terminator"):
            region.entry.append(sparse_tensor.YieldOp([], context=parser.context))
        return region


def _bits(bits: int) -> builtin.IntegerAttr:
    return builtin.IntegerAttr.get(bits, builtin.IntegerType.get(64))


def _print_head(printer: Printer, op: Any, body: Region, space: Value) -> int:
    """Up to the colon. Gives the position of the first iterator among the arguments."""
    bits, inits, arguments = op.crd_used_lvls, op.init_args, body.entry.arguments
    end = len(inits) + bits.bit_count()
    if len(arguments) < end or [v.type for v in inits] != [v.type for v in op.results]:
        raise VerifyError("the block's arguments do not fit the loop")
    if bits:
        levels = space.type.high - space.type.low
        printer.write(f" at({_sparse_text(printer, arguments[len(inits) : end], bits, levels)})")
    if inits:
        pairs = zip(map(printer.name_of, arguments), map(printer.name_of, inits), strict=False)
        printer.write(f" iter_args({', '.join(map(' = '.join, pairs))})")
    return end


def iterate_op_parse(parser: Parser) -> sparse_tensor.IterateOp:
    iterator = parser.argument()
    head = _Head(parser, [parser.expect("in").operand()], is_list=False)
    regions = (head.body(parser, [iterator], 1),)
    parser.attr_dict(head.attributes)
    kind = sparse_tensor.IterateOp
    return parser.create(kind, head.operands, head.results, head.attributes, regions=regions)


def iterate_op_print(printer: Printer, op: sparse_tensor.IterateOp) -> None:
    arguments, space = op.region.entry.arguments, op.iter_space
    iterator = _sparse_text(
        printer, arguments[len(op.init_args) + op.crd_used_lvls.bit_count() :], 1, 1
    )
    printer.write(f" {iterator} in {printer.name_of(space)}")
    _print_head(printer, op, op.region, space)
    results = printer.arrow_types_text([each.type for each in op.results])
    printer.write(f" : {printer.text_of(space.type)} {results} ")
    printer.region(op.region, entry_arguments=False, terminators=bool(op.init_args))
    printer.attr_dict(op.attributes, elided=["crdUsedLvls"])


def co_iterate_op_parse(parser: Parser) -> sparse_tensor.CoIterateOp:
    spaces = parser.delimited("(", ")", parser.operand)
    head, cases, regions = _Head(parser, spaces, is_list=True), [], []
    while parser.accept("case"):
        iterators, bits = _sparse_arguments(parser)
        cases.append(_bits(bits))
        regions.append(head.body(parser, iterators, bits))
    sizes = builtin.DenseArrayAttr.get(
        [len(spaces), len(head.results)], builtin.IntegerType.get(32)
    )
    head.attributes |= {"cases": builtin.ArrayAttr.get(cases), "operandSegmentSizes": sizes}
    parser.attr_dict(head.attributes)
    kind = sparse_tensor.CoIterateOp
    return parser.create(kind, head.operands, head.results, head.attributes, regions=(*regions,))


def co_iterate_op_print(printer: Printer, op: sparse_tensor.CoIterateOp) -> None:
    spaces, regions = op.iter_spaces, op.case_regions
    if not (spaces and regions and len(regions) == len(op.cases)):
        raise VerifyError("it needs an iteration space, and a region for each case")
    printer.write(f" ({printer.names_of(spaces)})")
    start = _print_head(printer, op, regions[0], spaces[0])
    results = printer.arrow_types_text([each.type for each in op.results])
    printer.write(f" : ({printer.types_of(spaces)}){results}")
    for case, region in zip(op.cases, regions, strict=True):
        printer.newline()
        iterators = region.entry.arguments[start:]
        printer.write(f"case {_sparse_text(printer, iterators, case.value, len(spaces))} ")
        printer.region(region, entry_arguments=False, terminators=bool(op.init_args))
    printer.attr_dict(op.attributes, elided=["crdUsedLvls", "cases", "operandSegmentSizes"])
