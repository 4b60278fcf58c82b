"""Which function calls which, through the call and function interfaces."""

from __future__ import annotations

from collections.abc import Iterator

from irdef.dialects.builtin import CallOpInterface, FunctionOpInterface
from irdef.runtime import IRError, Operation
from irdef.runtime.support import op_of


class CallGraph:
    def __init__(self, root: Operation) -> None:
        found = ((op, FunctionOpInterface.of(op)) for op in root.walk())
        self.functions = {op: None for op, each in found if each and each.function_body.blocks}
        self._finished: set[Operation] = set()

    def calls_in(self, function: Operation) -> list[tuple[Operation, Operation]]:
        """Each call with its callee, where that is known and has a body."""
        calls = ((op, _callee(op)) for op in function.walk())
        return [(call, callee) for call, callee in calls if callee and callee in self.functions]

    def is_finished(self, function: Operation) -> bool:
        """Whether `callees_first` is past it, and it does not call itself at any depth."""
        return function in self._finished

    def callees_first(self) -> Iterator[Operation]:
        callees = {each: [callee for _, callee in self.calls_in(each)] for each in self.functions}
        for cycle in _components(callees):
            yield from cycle
            if len(cycle) == 1 and cycle[0] not in callees[cycle[0]]:
                self._finished.add(cycle[0])


def _callee(op: Operation) -> Operation | None:
    call = CallOpInterface.of(op)
    try:
        return op_of(call.called_function) if call else None
    except IRError:  # as for a call through a pointer
        return None


def table_around(op: Operation) -> Operation | None:
    parent = op.parent
    while parent is not None and "SymbolTable" not in parent.TRAITS:
        parent = parent.parent
    return parent


def _components(edges: dict[Operation, list[Operation]]) -> Iterator[list[Operation]]:
    """The strongly connected components, each after those that it reaches (Tarjan)."""
    low: dict[Operation, int] = {}  # past the end, once its component is out
    stack: list[Operation] = []
    for root in edges:
        if root in low:
            continue
        path, low[root] = [(root, len(stack), iter(edges[root]))], len(stack)
        stack.append(root)
        while path:
            node, position, rest = path[-1]
            if (child := next(rest, None)) is None:
                path.pop()
                if low[node] == position:
                    yield stack[position:]
                    low.update(dict.fromkeys(stack[position:], len(edges)))
                    del stack[position:]
                elif path:
                    low[path[-1][0]] = min(low[path[-1][0]], low[node])
            elif child in low:
                low[node] = min(low[node], low[child])
            else:
                low[child] = len(stack)
                path.append((child, len(stack), iter(edges[child])))
                stack.append(child)
