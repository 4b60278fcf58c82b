"""Turns drafts into a module of real IR."""

from __future__ import annotations

from collections.abc import Sequence

from irdef.dialects import builtin
from irdef.model.definitions import Op, Role, Segments
from irdef.runtime import (
    Attribute,
    Block,
    Context,
    InsertionPoint,
    Operation,
    Region,
    Value,
    support,
)

from ._drafts import Draft, DraftBlock, DraftValue


class _Scope:
    """Where operands come from: the arguments of a function, or else casts from nothing."""

    def __init__(self, block: Block, takes_arguments: bool = False) -> None:
        self._block = block
        self._takes_arguments = takes_arguments
        self._values: dict[DraftValue, Value] = {}

    def value(self, draft: DraftValue) -> Value:
        if draft not in self._values:
            if self._takes_arguments:
                self._values[draft] = self._block.add_argument(draft.type)
            else:
                cast = Operation.create(builtin.UnrealizedConversionCastOp, (), [draft.type])
                self._values[draft] = InsertionPoint.at_start(self._block).insert(cast).results[0]
        return self._values[draft]


def build(root: Draft, context: Context, in_function: bool) -> Operation:
    top = Block()
    with context:
        module = Operation.create(builtin.ModuleOp, regions=[Region(top)])
        if in_function:
            _function(root, top, context)
        else:
            _add(root, top, _Scope(top), top)
    if top.first is top.last and isinstance(top.first, builtin.ModuleOp):
        module = top.first
        module.detach()
    return module


def _function(root: Draft, table: Block, context: Context) -> None:
    entry = Block()
    body = Region(entry)
    _add(root, entry, _Scope(entry, takes_arguments=True), table)
    for block in body.blocks:
        if block.terminator is None:
            block.append(Operation.create("func.return"))
    signature = builtin.FunctionType.get(
        [each.type for each in entry.arguments], (), context=context
    )
    attributes = {
        "sym_name": builtin.StringAttr.get("sample"),
        "function_type": builtin.TypeAttr.get(signature),
    }
    table.append(Operation.create("func.func", attributes=attributes, regions=[body]))


def _add(draft: Draft, block: Block, scope: _Scope, table: Block) -> None:
    for symbol in draft.symbols.values():
        _add(symbol, table, _Scope(table), table)
    successors = []
    for target in draft.every(Role.SUCCESSOR):
        successors.append(_empty(target))
        if block.parent:
            block.parent.append(successors[-1])
        _fill(target, successors[-1], scope, table)
    implied = draft.implied()
    regions = [
        Region() if field in implied else _region(draft, region.blocks, scope, table)
        for field in draft.model.having(Role.REGION)
        for region in draft.flat(field)
    ]
    op = Operation.create(
        draft.name,
        _operands(draft, block, scope),
        [result.type for result in draft.every(Role.RESULT)],
        _attributes(draft),
        successors,
        regions,
    )
    if implied:
        support.imply_regions(op)
    InsertionPoint.before_terminator(block).insert(op)


def _operands(draft: Draft, block: Block, scope: _Scope) -> list[Value]:
    """A terminator passes on the arguments of its block where their types allow."""
    spare = list(block.arguments) if draft.parent and draft.has_trait("Terminator") else []
    operands: list[Value] = []
    for operand in draft.every(Role.OPERAND):
        fitting = [each for each in spare if each.type is operand.type and each not in operands]
        operands.append(fitting[-1] if fitting else scope.value(operand))
    return operands


def _empty(draft: DraftBlock) -> Block:
    return Block(*(argument.type for argument in draft.arguments))


def _fill(draft: DraftBlock, block: Block, scope: _Scope, table: Block) -> None:
    for op in draft.operations:
        _add(op, block, scope, table)


def _region(owner: Draft, drafts: Sequence[DraftBlock], scope: _Scope, table: Block) -> Region:
    blocks = list(map(_empty, drafts))
    region = Region(*blocks)
    if blocks and owner.has_trait("IsolatedFromAbove"):
        scope = _Scope(blocks[0])
    for draft, block in zip(drafts, blocks, strict=True):
        _fill(draft, block, scope, blocks[0] if owner.has_trait("SymbolTable") else table)
        if not (block.first or block.arguments or owner.has_trait("SingleBlock")):
            _Scope(block).value(DraftValue(builtin.IndexType.get()))  # `{}` would read as no block
    return region


def _attributes(draft: Draft) -> dict[str, Attribute]:
    model, derived = draft.model, draft.derived()
    assert isinstance(model, Op)
    attributes = {
        field.name: value
        for field in model.having(Role.ATTRIBUTE)
        if (value := draft.values.get(field)) is not None
    }
    for name in ("arg_attrs", "res_attrs") if draft.has_trait("FunctionLike") else ():
        if not any(each.entries for each in getattr(attributes.get(name), "elements", ())):
            attributes.pop(name, None)  # a signature cannot tell these from none at all
    for operand in model.having(Role.OPERAND):
        if operand.companion:
            attributes[operand.companion.name] = _array(derived[operand.companion], operand.bits)
    for role in (Role.OPERAND, Role.RESULT):
        if model.segments.get(role) is Segments.SIZED:
            sizes = [len(draft.flat(field)) for field in model.having(role)]
            attributes[f"{role.value}SegmentSizes"] = _array(sizes, 32)
    return attributes


def _array(numbers: Sequence[int], width: int) -> Attribute:
    return builtin.DenseArrayAttr.get(numbers, builtin.IntegerType.get(width))
