"""Making converted and unconverted ops agree again, where no value joins them.

A branch must agree with its blocks, a terminator with the op around it, and a call with its callee.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from irdef.dialects import builtin
from irdef.runtime import Block, Operation, Type, Value, VerifyError
from irdef.runtime._inspection import branches_to, follow_own_rules, forwards_operands
from irdef.runtime._symbols import tables_frozen

from ._conversion_editor import ConversionEditor
from ._errors import ConversionError
from ._target import ConversionTarget

Types = tuple[Type, ...]
Edge = tuple[Operation, int]  # a branch, and the index of a successor


class Signature(NamedTuple):
    """The types of an op. `outputs` are those that its regions hand back."""

    operands: Types
    results: Types
    outputs: Types

    @classmethod
    def of(cls, op: Operation) -> Signature:
        results = outputs = _types(op.results)
        if isinstance(op, builtin.FunctionOpInterface):
            try:
                op._check()
                outputs = tuple(op.function_type.results)
            except VerifyError:
                pass  # the verifier has the last word
        return cls(_types(op.operands), results, outputs)


class Mender:
    """`before` has the signature of each converted op, or of the op that it came from."""

    def __init__(
        self,
        editor: ConversionEditor,
        target: ConversionTarget,
        before: Mapping[Operation, Signature],
    ) -> None:
        self._editor = editor
        self._convert = editor.types.convert
        self._target = target
        self._before = before
        self.leaders: dict[Operation, str] = {}  # for each op that was changed, what it follows
        self.excused: set[Operation] = set()  # legal, but for a block that had to keep its types

    def mend(self, root: Operation) -> None:
        with tables_frozen():
            for op in list(root.walk()):
                blocks = [block for region in op.regions for block in region.blocks]
                for block in blocks:
                    self._mend_block(op, block)
                if blocks:
                    self._mend_terminators(op)
                if op is not root and type(op)._verify_symbols is not Operation._verify_symbols:
                    self._follow([op], [op], "its symbol")

    def _mend_block(self, holder: Operation, block: Block) -> None:
        branches = branches_to(block)
        edges = [(b, i) for b in branches for i, each in enumerate(b.successors) if each is block]
        types = _types(block.arguments)
        converted = tuple(map(self._convert, types))
        if any(_types(_passed(edge) or ()) == converted for edge in edges):
            types = converted
        demands = {found: edge[0] for edge in edges if (found := self._demand(edge, types))}
        if len(demands) > 1:
            problem = "branches to a block that another branch needs with other types"
            raise ConversionError([(branch, problem) for branch in demands.values()])
        if demands:
            (types,) = demands
            self.excused.update(filter(self._target.is_legal, (holder, *branches)))
        for argument, type_ in zip(block.arguments, types, strict=True):
            self._editor.start_at(holder if not branches else branches[0])
            self._editor.set_type(argument, type_)
        for edge in edges:
            if self._pass(edge, types):
                self.leaders[edge[0]] = "its successor"

    def _demand(self, edge: Edge, types: Types) -> Types | None:
        """The types that a block must have, if the branch cannot be made to pass these."""
        branch, index = edge
        passed = _passed(edge)
        if passed is None:
            # Which operands go to the block is not known, so the two can only change together.
            old = tuple(map(self._editor.old_type, branch.successors[index].arguments))
            is_converted = branch in self._before and self._editor.types.is_legal(branch)
            return tuple(map(self._convert, old)) if is_converted else old
        if not self._pass(edge, types):
            return None
        try:
            branch._check()
        except VerifyError:
            return _types(passed)
        finally:
            branch._pass_to(index, passed)
        return None

    def _pass(self, edge: Edge, types: Types) -> bool:
        """Have a branch pass values of these types. False if there is nothing to change."""
        passed = _passed(edge)
        if passed is None or len(passed) != len(types) or _types(passed) == types:
            return False
        edge[0]._pass_to(edge[1], self._cast(passed, types, edge[0]))
        return True

    def _mend_terminators(self, holder: Operation) -> None:
        ends = _terminators(holder)
        outputs, old_outputs = Signature.of(holder).outputs, self._old(holder).outputs
        # This much is known even of an op whose rules do not say it.
        for end in ends:
            if end.has_trait("ReturnLike") and self._old(end).operands == old_outputs:
                self._assign(end, outputs, _types(end.results), f"'{holder.name}'")
        for end in ends:  # the list grows, since a terminator may have regions of its own
            ends += _terminators(end)
        self._follow(ends, [*ends, holder], f"'{holder.name}'")

    def _follow(self, ops: Sequence[Operation], checked: Sequence[Operation], leader: str) -> None:
        """Give the ops their new types or else their old ones, until the rules of all are met."""
        if not ops or follow_own_rules(checked):
            return
        now = [Signature.of(op) for op in ops]
        new = [Signature(*[tuple(map(self._convert, types)) for types in each]) for each in now]
        arguments = [a for op in ops for r in op.regions for b in r.blocks for a in b.arguments]
        present = _types(arguments)
        for signatures, argument_types in (
            (new, tuple(map(self._convert, present))),
            (list(map(self._old, ops)), tuple(map(self._editor.old_type, arguments))),
            (now, present),  # for the verifier to report
        ):
            for argument, type_ in zip(arguments, argument_types, strict=True):
                self._editor.set_type(argument, type_)
            for op, signature in zip(ops, signatures, strict=True):
                self._assign(op, signature.operands, signature.results, leader)
            if follow_own_rules(checked):
                return

    def _assign(self, op: Operation, operands: Types, results: Types, leader: str) -> None:
        if len(operands) == len(op.operands) and operands != _types(op.operands):
            op.operands = self._cast(op.operands, operands, op)
            self.leaders[op] = leader
        if len(results) == len(op.results) and results != _types(op.results):
            self._editor.start_at(op)
            self.leaders[op] = leader
            for result, type_ in zip(op.results, results, strict=True):
                if isinstance(type_, op._result_classes(result.index)):
                    self._editor.set_type(result, type_)

    def _cast(self, values: Sequence[Value], types: Types, user: Operation) -> list[Value[Any]]:
        self._editor.start_at(user)
        return [self._editor.cast_for(user, *each) for each in zip(values, types, strict=True)]

    def _old(self, op: Operation) -> Signature:
        return self._before.get(op) or Signature.of(op)


def _passed(edge: Edge) -> Sequence[Value] | None:
    branch, index = edge
    return branch.successor_operands(index) if forwards_operands(branch) else None


def _terminators(op: Operation) -> list[Operation]:
    """Those that leave the op's regions."""
    ends = (block.terminator for region in op.regions for block in region.blocks)
    return [end for end in ends if end and end.has_trait("Terminator") and not end.successors]


def _types(values: Iterable[Value[Any]]) -> Types:
    return tuple([value.type for value in values])
