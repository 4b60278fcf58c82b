"""The verifier: one pass over the IR that meets faults in the order that MLIR does.

For each op: its own rules, its blocks and their ops, the isolated ops among those, then isolation,
symbols and the rules on its regions. Dominance comes last, for each isolated op and for the root.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from . import _structure
from ._dominance import Dominance, ancestor_beside, defining_block
from ._errors import VerifyError
from ._structure import check_block_end, check_block_start, check_entry_blocks, fault
from ._symbols import frozen_tables
from ._traversal import is_inside

if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator, Mapping
    from typing import TypeAlias

    from ._operation import Operation
    from ._values import Value

    Check: TypeAlias = Callable[[Operation], None]
    # A generator that yields each nested task, so that depth costs no stack.
    Task: TypeAlias = Iterator["Task"]

_TRAIT_CHECKS = (
    ("Terminator", _structure.check_terminator),
    ("Symbol", _structure.check_symbol),
    ("HasOnlyGraphRegion", _structure.check_graph_regions),
)


def verify(root: Operation) -> None:
    token = frozen_tables.set({})
    try:
        _Verifier().run(root)
    finally:
        frozen_tables.reset(token)


class _Plan:
    """The checks that a class of op has: before the ops inside it, and after them."""

    __slots__ = ("after", "before", "is_isolated", "is_table", "uses_symbols")

    def __init__(self, cls: type[Operation]) -> None:
        traits = [check for trait, check in _TRAIT_CHECKS if trait in cls.TRAITS]
        self.before = (*_overridden(cls, "_check"), *traits, *_overridden(cls, "_verify"))
        self.after = _overridden(cls, "_verify_regions")
        self.uses_symbols = bool(_overridden(cls, "_verify_symbols"))
        self.is_isolated = "IsolatedFromAbove" in cls.TRAITS
        self.is_table = "SymbolTable" in cls.TRAITS


def _overridden(cls: type[Operation], method: str) -> tuple[Check, ...]:
    definitions = [base for base in cls.__mro__ if method in vars(base)]
    return (getattr(cls, method),) if len(definitions) > 1 else ()


def _plan_of(op: Operation) -> _Plan:
    plans = op._context._plans
    plan: _Plan | None = plans.get(type(op))
    if plan is None:
        plan = plans[type(op)] = _Plan(type(op))
    return plan


class _Scope:
    """The quick test of dominance inside one isolated op."""

    __slots__ = ("doubts", "visible")

    def __init__(self) -> None:
        self.visible: set[Value[Any]] = set()  # defined earlier in an enclosing or entry block
        self.doubts: list[Operation] = []  # the ops that use any other value


class _Verifier:
    def __init__(self) -> None:
        self._dominance = Dominance()
        self._symbol_users: list[Operation] = []  # waiting for the end of their table
        self._leaf_checks: dict[type[Operation], tuple[Check, ...]] = {}

    def run(self, root: Operation) -> None:
        if root._regions:
            tasks = [self._scope(root)]
            while tasks:
                nested = next(tasks[-1], None)
                if nested is None:
                    tasks.pop()
                else:
                    tasks.append(nested)
        else:
            _apply(self._checks_of_leaf(root), root)
        if self._symbol_users and _is_in_table(root):
            self._check_symbol_uses(root, 0)

    def _checks_of_leaf(self, op: Operation) -> tuple[Check, ...]:
        """All that there is to do for an op of this class that has no regions."""
        plan = _plan_of(op)
        checks = plan.before
        if plan.is_table:
            checks += (_structure.check_symbol_table,)
        checks += plan.after
        if plan.uses_symbols:
            checks += (self._symbol_users.append,)
        self._leaf_checks[type(op)] = checks
        return checks

    def _scope(self, op: Operation) -> Task:
        scope = _Scope()
        yield self._nest(op, scope)
        if scope.doubts:
            _raise_first(op, scope.doubts, self._check_dominance, by_region=False)

    def _nest(self, op: Operation, scope: _Scope) -> Task:
        plan = _plan_of(op)
        _apply(plan.before, op)
        check_entry_blocks(op)
        first_user = len(self._symbol_users)
        isolated: list[Operation] = []
        yield self._regions(op, scope, isolated)
        for child in isolated:
            yield self._scope(child)
        if plan.is_isolated and scope.doubts:
            _raise_first(op, scope.doubts, lambda user: _check_isolation(user, op), by_region=True)
        if plan.is_table:
            _structure.check_symbol_table(op)
            self._check_symbol_uses(op, first_user)
        _apply(plan.after, op)
        if plan.uses_symbols:
            self._symbol_users.append(op)

    def _regions(self, owner: Operation, scope: _Scope, isolated: list[Operation]) -> Task:
        """Verify the blocks and ops in `owner`, but only collect the isolated ops."""
        leaf_checks, visible = self._leaf_checks, scope.visible
        for region in owner._regions:
            in_entry: list[Value[Any]] = []
            block = region._first
            while block is not None:
                check_block_start(owner, block)
                defined = in_entry if block._previous is None else []
                defined += block._arguments
                visible.update(defined)
                op = block._first
                while op is not None:
                    for value in op._operands:
                        if value not in visible:
                            scope.doubts.append(op)
                            break
                    if not op._regions:
                        checks = leaf_checks.get(type(op))
                        try:
                            for check in self._checks_of_leaf(op) if checks is None else checks:
                                check(op)
                        except VerifyError as error:
                            error.blame(op.name, op.location)
                            raise
                    elif "IsolatedFromAbove" in op.TRAITS:
                        isolated.append(op)
                    else:
                        yield self._nest(op, scope)
                    for value in op._results:
                        visible.add(value)
                        defined.append(value)
                    op = op._next
                check_block_end(owner, block)
                if defined is not in_entry:
                    visible.difference_update(defined)
                block = block._next
            visible.difference_update(in_entry)

    def _check_symbol_uses(self, table: Operation, first_user: int) -> None:
        users = self._symbol_users[first_user:]
        del self._symbol_users[first_user:]
        _raise_first(table, users, lambda user: user._verify_symbols(), by_region=True)

    def _check_dominance(self, op: Operation) -> None:
        if op._block is not None and self._dominance.is_reachable(op._block):
            for index, value in enumerate(op._operands):
                if not self._dominance.dominates(value, op):
                    raise fault(op, f"operand #{index} {_why_not_dominated(value, op)}")


def _apply(checks: Iterable[Check], op: Operation) -> None:
    try:
        for check in checks:
            check(op)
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
            )


def _why_not_dominated(value: Value[Any], op: Operation) -> str:
    home = defining_block(value)
    if home is None:
        return "is the result of an op that is in no block; insert that op first"
    user = ancestor_beside(op, home)
    if user is None:
        return "does not dominate this use: it is defined in a region that the use is not in"
    if user._block is home:
        return "does not dominate this use: it must be defined earlier in the block"
    return "does not dominate this use: some path reaches the use without passing its definition"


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
