"""The pattern that keeps an op and converts its types."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from itertools import combinations

from irdef.dialects import builtin
from irdef.runtime import Attribute, Operation, UnregisteredOp, VerifyError
from irdef.runtime._making import stand_in

from ._conversion_data import convert_data
from ._conversion_pattern import ConversionPattern
from ._conversion_rewriter import ConversionRewriter
from ._pattern import Root
from ._type_converter import TypeConverter


def retype(*ops: Root) -> ConversionPattern:
    """A pattern that keeps these ops and converts their types, attributes and block arguments."""

    def retype(op: Operation, adaptor: Operation.Adaptor, rewriter: ConversionRewriter) -> bool:
        types = rewriter.types
        results = [types.convert(result.type) for result in op.results]

        def check(attributes: dict[str, Attribute]) -> None:
            stand_in(op, adaptor.operands, results, attributes)._check()

        try:
            attributes = _converted(op.attributes, types, check)
            properties = _properties(op, types)
        except VerifyError as error:
            return rewriter.decline(error.message)
        is_same = attributes == dict(op.attributes) and tuple(adaptor.operands) == op.operands
        if is_same and properties is getattr(op, "properties", None) and types.is_legal(op):
            return rewriter.decline("it has no type to convert")
        op.operands = adaptor.operands
        for result in op.results:
            rewriter.convert_value(result)
        for region in op.regions:
            rewriter.convert_region(region)
        op.attributes.update(attributes)
        if isinstance(op, UnregisteredOp):
            op.properties = properties
        return True

    return ConversionPattern(retype, on=ops)


def _properties(op: Operation, types: TypeConverter) -> Attribute | None:
    properties = op.properties if isinstance(op, UnregisteredOp) else None
    if not isinstance(properties, builtin.DictionaryAttr):
        return properties and types.convert_attribute(properties)
    entries = _converted(dict(properties.entries), types, lambda attributes: None)
    return builtin.DictionaryAttr.get(list(entries.items()), context=op.context)


def _converted(
    old: Mapping[str, Attribute],
    types: TypeConverter,
    check: Callable[[dict[str, Attribute]], None],
) -> dict[str, Attribute]:
    """The attributes with all the data converted whose type the op leaves open, as `check` tells.

    So a constant's value changes its type, and an alignment that must be an `i64` does not.
    """
    kept = {name: types.convert_attribute(each) for name, each in old.items()}
    changed: dict[str, Attribute] = {}
    unfit: dict[str, VerifyError] = {}
    for name, attribute in old.items():
        try:
            converted = convert_data(attribute, types)
        except VerifyError as error:
            unfit[name] = VerifyError(f"the attribute `{name}`: {error.message}")
            try:
                converted = convert_data(attribute, types, ones=True)
            except VerifyError:
                continue
        if converted is not kept[name]:
            changed[name] = converted

    def fault(names: tuple[str, ...]) -> VerifyError | None:
        try:
            check(kept | {name: changed[name] for name in names})
        except VerifyError as error:
            return error
        return None

    # First the few that the op's rules tie to its types, and then any other that they allow.
    tied = (each for size in range(3) for each in combinations(changed, size))
    chosen = next((names for names in tied if not fault(names)), tuple(changed))
    if problem := fault(chosen):
        raise next(iter(unfit.values()), problem)
    for name in changed:
        # An array of integers that no rule ties to a type holds sizes or positions.
        if not isinstance(old[name], builtin.DenseArrayAttr) and not fault((*chosen, name)):
            chosen += (name,)
    for name in chosen:
        if name in unfit:
            raise unfit[name]
    return kept | {name: changed[name] for name in chosen}
