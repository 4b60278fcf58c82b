"""Running passes in order."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from time import perf_counter
from typing import Self

from irdef.runtime import Operation, VerifyError
from irdef.runtime._errors import expected

from ._canonicalize import canonicalize
from ._casts import reconcile_unrealized_casts
from ._cse import cse
from ._errors import PipelineError
from ._graph import view_op_graph
from ._inliner import inline
from ._pass import Pass
from ._pipeline import Step, parse_pipeline
from ._symbol_dce import symbol_dce

STANDARD_PASSES = (canonicalize, cse, inline, reconcile_unrealized_casts, symbol_dce, view_op_graph)


class PassManager:
    """Runs passes in order, and verifies the IR after each."""

    def __init__(self, *passes: Pass) -> None:
        self._steps: list[Step] = []
        for each in passes:
            self.add(each)

    @classmethod
    def parse(cls, pipeline: str, passes: Iterable[Pass] = ()) -> Self:
        """Read a pipeline in MLIR's text, which may name the standard passes and `passes`."""
        manager = cls()
        known = {each.name: each for each in (*STANDARD_PASSES, *passes)}
        manager._steps = parse_pipeline(pipeline, known)
        return manager

    def add(self, pass_: Pass, *nesting: str | type[Operation]) -> None:
        """Add a pass on the root, or on the ops that `nesting` leads to, one level for each."""
        if not isinstance(pass_, Pass):
            raise expected("a Pass, as `@define_pass` makes", pass_)
        names = (each if isinstance(each, str) else each.NAME for each in nesting)
        self._steps.append(Step(("any", *names), pass_))

    def run(
        self,
        root: Operation,
        *,
        verify: bool = True,
        before_each: Callable[[Pass, Operation], object] | None = None,
        after_each: Callable[[Pass, Operation], object] | None = None,
    ) -> list[tuple[str, float]]:
        """Run the passes, and give the name and the seconds of each, verifying included."""
        for anchors, _ in self._steps:
            if anchors[0] not in ("any", root.name):
                message = f"the pipeline is for '{anchors[0]}', but is run on '{root.name}'"
                raise PipelineError(message, root.location)
        timings = []
        for anchors, pass_ in self._steps:
            start = perf_counter()
            targets = _targets(root, anchors[1:])
            for op in targets:
                if before_each is not None:
                    before_each(pass_, op)
                pass_(op)
            if verify:
                _verify_after(pass_, root)
            timings.append((pass_.name, perf_counter() - start))
            if after_each is not None:
                for op in targets:
                    after_each(pass_, op)
        return timings


def _targets(root: Operation, anchors: Iterable[str]) -> list[Operation]:
    ops = [root]
    for anchor in anchors:
        inside = (op for o in ops for r in o.regions for b in r.blocks for op in b.operations)
        if anchor == "any":
            ops = [op for op in inside if "IsolatedFromAbove" in op.TRAITS]
        else:
            cls = root.context._op_class(anchor)  # refuses a misspelt name
            name = cls.NAME if cls else anchor
            ops = [op for op in inside if op.name == name]
    return ops


def _verify_after(pass_: Pass, root: Operation) -> None:
    try:
        root.verify()
    except VerifyError as error:
        error.message += f" (after the pass '{pass_.name}')"
        error.args = (error.message,)
        raise
