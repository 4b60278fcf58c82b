"""The pass that replaces calls by the bodies of the functions that they call."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from irdef.dialects.builtin import CallOpInterface, FunctionOpInterface
from irdef.runtime import (
    Block,
    CallSiteLoc,
    InsertionPoint,
    Location,
    Operation,
    Region,
    UnknownLoc,
    UnregisteredOp,
    Value,
    VerifyError,
)
from irdef.runtime._changes import UndoLog, listening
from irdef.runtime._inspection import jump_beside
from irdef.runtime._limits import gc_paused
from irdef.runtime._symbols import tables_frozen

from ._call_graph import CallGraph, table_around
from ._canonicalize import canonicalize
from ._dead_code import erase_ops
from ._errors import PipelineError
from ._pass import define_pass
from ._symbol_dce import dead_symbols
from ._symbol_uses import SymbolUses, items_of


@define_pass("inline")
def inline(op: Operation) -> None:
    """Inline calls, canonicalize each function, and remove the private ones left unused."""
    if "SymbolTable" not in op.TRAITS:
        raise PipelineError(f"inline needs a symbol table, not '{op.name}'", op.location)
    with gc_paused(), tables_frozen():
        graph = CallGraph(op)
        for function in graph.callees_first():
            # A constant that a callee returns may turn an indirect call into a direct one.
            _simplify(function)
            while _inline_all(function, graph):
                _simplify(function)
    erase_ops(dead_symbols(op, among=graph.functions))


def _simplify(function: Operation) -> None:
    if "IsolatedFromAbove" in function.TRAITS:
        canonicalize(function)


def _inline_all(function: Operation, graph: CallGraph) -> bool:
    """Whether any call was inlined. One that would break a rule stays, such as an op's parent."""
    calls = [
        (call, callee)
        for call, callee in graph.calls_in(function)
        if _may_inline(call, callee, graph)
    ]
    if not calls or _attempt(function, calls):
        return bool(calls)
    return len(calls) > 1 and sum(_attempt(function, [each]) for each in calls) > 0


def _attempt(function: Operation, calls: Sequence[tuple[Operation, Operation]]) -> bool:
    log = UndoLog()
    with listening(log):
        for call, callee in calls:
            _inline(call, callee)
    try:
        function.verify()
    except VerifyError:
        log.undo()
        return False
    return True


def _body(function: Operation) -> Region:
    interface = FunctionOpInterface.of(function)
    assert interface
    return interface.function_body


def _arguments(call: Operation) -> Sequence[Value]:
    interface = CallOpInterface.of(call)
    assert interface
    return interface.call_arguments


def _may_inline(call: Operation, callee: Operation, graph: CallGraph) -> bool:
    body = _body(callee)
    if (
        not graph.is_finished(callee)
        or "no_inline" in call.attributes
        or "no_inline" in callee.attributes
    ):
        return False
    if call.regions or "Terminator" in call.TRAITS:
        return False
    if [each.type for each in _arguments(call)] != [each.type for each in body.arguments]:
        return False
    if table_around(call) is not table_around(callee) and _names_symbols(body):
        return False  # there its symbols would mean something else
    if not all(_is_return(each, call) or each.successors for each in _exits(body, call)):
        return False
    return _is_straight(body, call) or (_takes_blocks(call) and _jump(body) is not None)


def _exits(body: Region, call: Operation) -> Iterator[Operation]:
    """The last ops of a function's blocks, without those that are known to end the program."""
    for block in body.blocks:
        last = block.last
        if last is None:
            yield call  # which is no return
        elif "Pure" not in last.TRAITS or _is_return(last, call):
            yield last


def _is_return(op: Operation, call: Operation) -> bool:
    """Without `ReturnLike`, a terminator must show it in some other way."""
    types = [each.type for each in op.operands]
    is_plain = "Terminator" in op.TRAITS and not (op.successors or op.regions)
    is_known = bool(types) or not op.TRAITS.isdisjoint({"ReturnLike", "HasParent", "ParentOneOf"})
    fits = types == [each.type for each in call.results]
    return is_plain and is_known and fits and not isinstance(op, UnregisteredOp)


def _is_straight(body: Region, call: Operation) -> bool:
    return len(body.blocks) == 1 and _is_return(body.entry.last or call, call)


def _takes_blocks(call: Operation) -> bool:
    parent = call.parent
    return (
        parent is not None
        and parent.TRAITS.isdisjoint({"SingleBlock", "HasOnlyGraphRegion"})
        and not isinstance(parent, UnregisteredOp)
    )


def _jump(body: Region) -> type[Operation] | None:
    """The op for a plain branch, from a dialect whose branches the function has already."""
    branches = (block.last for block in body.blocks if block.last and block.last.successors)
    return next(filter(None, map(jump_beside, branches)), None)


def _names_symbols(body: Region) -> bool:
    uses = SymbolUses()
    return any(any(True for _ in uses.paths_in(items_of(op))) for op in body.walk())


def _inline(call: Operation, callee: Operation) -> None:
    body, block = _body(callee), call.parent_block
    assert block and block.parent
    copy = body.clone()
    for argument, value in reversed(list(zip(copy.arguments, _arguments(call), strict=True))):
        argument.replace_all_uses_with(value)
        copy.entry.erase_argument(argument.index)
    _relocate(copy, call.location)
    results: Sequence[Value]
    if _is_straight(body, call):
        *ops, last = copy.entry.operations
        for op in ops:
            op.move_before(call)
        results = last.operands
        last.erase()
    else:
        rest, jump = block.split_before(call), _jump(body)
        assert jump
        results = [rest.add_argument(each.type, loc=call.location) for each in call.results]
        blocks = list(copy.blocks)
        for each in blocks:
            each.detach()
            block.parent.insert(rest, each)
            if each.last and _is_return(each.last, call):
                _branch(jump, each, rest, each.last.operands, each.last.location)
        _branch(jump, block, blocks[0], (), call.location)
    for old, new in zip(call.results, results, strict=True):
        old.replace_all_uses_with(new)
    call.erase()


def _branch(
    jump: type[Operation], source: Block, target: Block, values: Sequence[Value], loc: Location
) -> None:
    if source.last and "Terminator" in source.last.TRAITS:
        source.last.erase()
    with InsertionPoint(source):
        Operation.create(jump, values, successors=[target], loc=loc)


def _relocate(copy: Region, caller: Location) -> None:
    if isinstance(caller, UnknownLoc):
        return
    regions = [copy]
    for op in copy.walk():
        op.location = _called(op.location, caller)
        regions += op.regions
    for argument in (
        each for region in regions for block in region.blocks for each in block.arguments
    ):
        argument.location = _called(argument.location, caller)


def _called(callee: Location, caller: Location) -> Location:
    try:
        return CallSiteLoc.get(callee, caller)
    except VerifyError:  # it nests past the limit, so the outer calls go unrecorded
        return callee
