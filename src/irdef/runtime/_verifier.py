"""The verifier: one pass over the IR that meets faults in the order that MLIR does.

For each op: its own rules, its blocks and their ops, the isolated ops among those, then isolation,
symbols and the rules on its regions. Dominance comes last, for each isolated op and for the root.
"""

from __future__ import annotations

from contextvars import ContextVar
from typing import TYPE_CHECKING, Any, TypeAlias

from . import _structure
from ._dominance import Dominance, ancestor_beside, defining_block
from ._errors import VerifyError, first_of
from ._limits import room_to_recurse
from ._operation import Operation
from ._structure import check_block_end, check_branches, check_entry_blocks, fault
from ._symbols import FrozenTables, verifying
from ._traversal import is_inside

if TYPE_CHECKING:
    from collections.abc import Callable, Container, Iterable, Iterator, Mapping

    from ._block import Block
    from ._values import Value

    Check: TypeAlias = Callable[[Operation], None]
    Visible: TypeAlias = dict[Value[Any], None]  # the values known to dominate, in order
    # A generator that yields each nested task, so that depth costs no stack.
    Task: TypeAlias = Iterator["Task"]

_promised: ContextVar[Container[Operation]] = ContextVar("promised", default=())

_TRAIT_CHECKS = (
    ("Terminator", _structure.check_terminator),
    ("Symbol", _structure.check_symbol),
    ("HasOnlyGraphRegion", _structure.check_graph_regions),
)


def verifier() -> Callable[[Operation, bool], None]:
    """The function that verifies the ops of one context."""
    plans = _Plans()

    def verify(root: Operation, keeps_analyses: bool) -> None:
        """Analyses of what is around `root` may be kept, for a caller that goes from op to op."""
        context = root._context
        tables, dominance = context._analysis(_analyses) if keeps_analyses else _analyses()
        outer, verifying.tables = verifying.tables, verifying.tables or tables
        results, verifying.results = verifying.results, {}
        try:
            with room_to_recurse():  # once, for all the recursive functions of specs
                _Verifier(plans, dominance).run(root)
        finally:
            verifying.tables, verifying.results = outer, results

    return verify


def _analyses() -> tuple[FrozenTables, Dominance]:
    return FrozenTables(), Dominance()


class _Plan:
    """The checks that a class of op has: before the ops inside it, and after them."""

    __slots__ = ("after", "before", "is_isolated", "is_table", "of_leaf", "uses_symbols")

    def __init__(self, cls: type[Operation]) -> None:
        traits = [check for trait, check in _TRAIT_CHECKS if trait in cls.TRAITS]
        self.before = (*_overridden(cls, "_check"), *traits, *_overridden(cls, "_verify"))
        self.after = _overridden(cls, "_verify_regions")
        self.uses_symbols = bool(_overridden(cls, "_verify_symbols"))
        self.is_isolated = "IsolatedFromAbove" in cls.TRAITS
        self.is_table = "SymbolTable" in cls.TRAITS
        self.of_leaf = (*self.before, *[_structure.check_symbol_table] * self.is_table, *self.after)


def _overridden(cls: type[Operation], method: str) -> tuple[Check, ...]:
    check = getattr(cls, method)
    return () if check is getattr(Operation, method) else getattr(check, "steps", (check,))


class _Plans(dict[type[Operation], _Plan]):
    def __missing__(self, cls: type[Operation]) -> _Plan:
        plan = self[cls] = _Plan(cls)
        return plan


class _Scope:
    """The quick test of dominance inside one isolated op."""

    __slots__ = ("deferred", "visible")

    def __init__(self) -> None:
        self.visible: Visible = {}
        self.deferred: list[
            Operation
        ] = []  # the ops that use any other value, for the full analysis


class _DominatingBlocks:
    """Keeps visible the values of the earlier blocks that plainly dominate the current one."""

    __slots__ = ("_numbers", "_open", "_visible")

    def __init__(self, visible: Visible) -> None:
        self._visible = visible
        self._numbers: dict[Block | None, int] = {}
        # Each open block dominates every one entered since. With it is what was visible before it.
        self._open: list[tuple[int, int]] = []

    def enter(self, block: Block) -> None:
        numbers = self._numbers
        earliest = 0 if block._uses is None else len(numbers)
        for branch in block._users():
            earliest = min(earliest, numbers.get(branch._block, 0))
        while self._open and self._open[-1][0] > earliest:
            _forget(self._visible, self._open.pop()[1])
        self._open.append((len(numbers), len(self._visible)))
        numbers[block] = len(numbers)


def _forget(visible: Visible, kept: int) -> None:
    if kept:
        for _ in range(len(visible) - kept):
            visible.popitem()
    else:
        visible.clear()


def verify_with_promises(root: Operation, promised: Container[Operation]) -> None:
    """Verify, but leave out the rules of these ops on symbols that are yet to be declared."""
    token = _promised.set(promised)
    try:
        root.verify()
    finally:
        _promised.reset(token)


class _Verifier:
    def __init__(self, plans: _Plans, dominance: Dominance) -> None:
        self._plans = plans
        self._dominance = dominance
        self._symbol_users: list[Operation] = []  # waiting for the end of their table
        self._open_blocks: list[Block] = []
        self._isolated: list[Iterator[Operation]] = []  # the ops that wait, at each level
        self._checks_attributes = False

    def run(self, root: Operation) -> None:
        dialects = root._context._dialects.values()
        self._checks_attributes = any(each._verify_attribute for each in dialects)
        if root._regions:
            self._run_scopes(root)
        else:
            self._up_to_holder(root, root._next, _Scope())
        if self._symbol_users and _is_in_table(root):
            self._check_symbol_uses(root, 0)

    def _run_scopes(self, root: Operation) -> None:
        """As in MLIR, a fault in an isolated op ends the work on what is around it, not beside."""
        errors = []
        self._isolated.append(iter([root]))
        while self._isolated:
            if (op := next(self._isolated[-1], None)) is None:
                self._isolated.pop()
                continue
            try:
                self._run_tasks([self._nest(op, None)])
            except VerifyError as error:
                errors.append(error)
                self._open_blocks.clear()
        if errors:
            raise first_of(errors)

    def _run_tasks(self, tasks: list[Task]) -> None:
        try:
            while tasks:
                nested = next(tasks[-1], None)
                if nested is None:
                    tasks.pop()
                else:
                    tasks.append(nested)
        except VerifyError as error:
            first = error
        else:
            return
        # MLIR looks for a misplaced branch before it enters a block, so that fault comes first.
        for block in self._open_blocks:
            check_branches(block)
        raise first

    def _nest(self, op: Operation, outer: _Scope | None) -> Task:
        """An isolated op and the root have no scope around them."""
        plan, scope = self._plans[type(op)], outer or _Scope()
        visible = scope.visible
        if self._checks_attributes and op._attributes:
            _check_attributes(op)
        _apply(plan.before, op)
        check_entry_blocks(op)
        first_user = len(self._symbol_users)
        isolated: list[Operation] = []
        for region in op._regions:
            dominating = None if region._length <= 1 else _DominatingBlocks(visible)
            outside = len(visible)
            block = region._first
            while block is not None:
                if dominating is not None:
                    dominating.enter(block)
                self._open_blocks.append(block)
                for argument in block._arguments:
                    visible[argument] = None
                holder = self._up_to_holder(block._first, None, scope)
                while holder is not None:
                    if holder._successors and holder._next is not None:
                        check_branches(block)
                    if "IsolatedFromAbove" in holder.TRAITS:
                        isolated.append(holder)
                    else:
                        yield self._nest(holder, scope)
                    for result in holder._results:
                        visible[result] = None
                    holder = holder._next and self._up_to_holder(holder._next, None, scope)
                self._open_blocks.pop()
                check_block_end(op, block)
                block = block._next
            if len(visible) > outside:
                _forget(visible, outside)
        if isolated:
            self._isolated.append(iter(isolated))
            for child in self._isolated[-1]:
                yield self._nest(child, None)
            self._isolated.pop()
        if plan.is_isolated and scope.deferred:
            _raise_first(
                op, scope.deferred, lambda user: _check_isolation(user, op), by_region=True
            )
        if plan.is_table:
            _structure.check_symbol_table(op)
            if len(self._symbol_users) > first_user:
                self._check_symbol_uses(op, first_user)
        if plan.after:
            _apply(plan.after, op)
        if plan.uses_symbols:
            self._symbol_users.append(op)
        if outer is None and scope.deferred:
            _raise_first(op, scope.deferred, self._check_dominance, by_region=False)

    def _up_to_holder(
        self, op: Operation | None, stop: Operation | None, scope: _Scope
    ) -> Operation | None:
        """Verify the ops from here on, and give the first that has regions, if any does."""
        visible, plans = scope.visible, self._plans
        while op is not None and op is not stop:
            for value in op._operands:
                if value not in visible:
                    scope.deferred.append(op)
                    break
            if op._regions:
                return op
            plan = plans[type(op)]
            if op._successors and op._next is not None and self._open_blocks:
                check_branches(self._open_blocks[-1])
            if self._checks_attributes and op._attributes:
                _check_attributes(op)
            try:
                for check in plan.of_leaf:
                    check(op)
            except VerifyError as error:
                error.blame(op.name, op.location)
                raise
            if plan.uses_symbols:
                self._symbol_users.append(op)
            for value in op._results:
                visible[value] = None
            op = op._next
        return None

    def _check_symbol_uses(self, table: Operation, first_user: int) -> None:
        promised = _promised.get()
        users = [op for op in self._symbol_users[first_user:] if op not in promised]
        del self._symbol_users[first_user:]
        _raise_first(table, users, lambda user: user._verify_symbols(), by_region=True)

    def _check_dominance(self, op: Operation) -> None:
        if op._block is not None and self._dominance.is_reachable(op._block):
            for index, value in enumerate(op._operands):
                if not self._dominance.dominates(value, op):
                    error = fault(op, f"operand #{index} {_why_not_dominated(value, op)}")
                    raise error._with_note("the operand is defined here", value.location)


def _apply(checks: Iterable[Check], op: Operation) -> None:
    try:
        for check in checks:
            check(op)
    except VerifyError as error:
        error.blame(op.name, op.location)
        raise


def _check_attributes(op: Operation) -> None:
    """A dialect has its say on each discardable attribute whose name starts with its own."""
    for name in op._attributes:
        if "." in name and name not in op.PROPERTIES:
            dialect = op._context._dialects.get(name.partition(".")[0])
            if dialect and dialect._verify_attribute:
                try:
                    dialect._verify_attribute(op, name, op._attributes[name])
                except VerifyError as error:
                    error.blame(op.name, op.location)
                    raise


def _is_in_table(op: Operation) -> bool:
    parent = op.parent
    while parent is not None and "SymbolTable" not in parent.TRAITS:
        parent = parent.parent
    return parent is not None


def _check_isolation(op: Operation, isolated: Operation) -> None:
    for index, value in enumerate(op._operands):
        home = defining_block(value)
        if home is None:
            raise fault(op, f"operand #{index} {_why_not_dominated(value, op)}")
        if not is_inside(home.parent_op, isolated):
            raise fault(
                op,
                f"operand #{index} is defined outside '{isolated.name}', which is isolated from "
                "above; pass the value in as an argument",
            )._with_note("this op is isolated from above", isolated.location)


def _why_not_dominated(value: Value[Any], op: Operation) -> str:
    home = defining_block(value)
    if home is None:
        return "is the result of an op that is in no block; insert that op first"
    user = ancestor_beside(op, home)
    if user is None:
        reason = "it is defined in a region that the use is not in"
    elif user._block is home:
        reason = "it must be defined earlier in the block"
    else:
        reason = "some path reaches the use without passing its definition"
    return f"is used where its definition does not dominate: {reason}"


def _raise_first(root: Operation, ops: list[Operation], check: Check, *, by_region: bool) -> None:
    """Check all the ops, and raise the error that MLIR would meet first."""
    errors: dict[Operation, VerifyError] = {}
    for op in ops:
        try:
            check(op)
        except VerifyError as error:
            errors[op] = error
    if errors:
        op = _first_met(root, errors, by_region)
        raise errors[op].blame(op.name, op.location)


def _first_met(root: Operation, ops: Mapping[Operation, object], by_region: bool) -> Operation:
    """MLIR scans one region, or all the regions of one op, and then the last that it saw nested."""
    pending = [(region,) for region in reversed(root._regions)] if by_region else [root._regions]
    while pending:
        for region in pending.pop():
            for block in region.blocks:
                for op in block.operations:
                    if op in ops:
                        return op
                    pending += [(inner,) for inner in op._regions] if by_region else [op._regions]
    return root
