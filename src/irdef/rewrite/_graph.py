"""A Graphviz view of data and control flow."""

from __future__ import annotations

import sys
from collections.abc import Iterator

from irdef.runtime import Block, Operation, Value

from ._pass import define_pass

_LONGEST_LABEL = 60


@define_pass("view-op-graph")
def view_op_graph(op: Operation) -> None:
    """Print data and control flow to stderr, for Graphviz."""
    sys.stderr.write("".join(f"{line}\n" for line in _lines(op)))


def _label(*lines: str) -> str:
    shortened = (
        line if len(line) <= _LONGEST_LABEL else f"{line[: _LONGEST_LABEL - 3]}..."
        for line in (each.encode("ascii", "backslashreplace").decode() for each in lines)
    )
    escaped = (
        line.replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;") for line in shortened
    )
    return 'label="' + "\\n".join(escaped) + '"'


def _lines(root: Operation) -> Iterator[str]:
    """Ops and block arguments are nodes. Blocks, and ops that hold some, are boxes around them."""
    nodes: dict[Operation | Block | Value, str] = {}

    def node(part: Operation | Block | Value) -> str:
        return nodes.setdefault(part, f"n{len(nodes)}")

    yield "digraph G {"
    yield "node [shape=box, style=rounded]; graph [labeljust=l, color=gray];"
    pending: list[Operation | tuple[int, Block] | None] = [root]
    while pending:
        part = pending.pop()
        if part is None:
            yield "}"
        elif isinstance(part, tuple):
            number, block = part
            yield f'subgraph cluster_{node(block)} {{ label=""; style=dotted;'
            yield f"{node(block)} [shape=plaintext, {_label(f'^bb{number}')}];"
            for argument in block.arguments:
                yield f"{node(argument)} [shape=ellipse, {_label(f'argument {argument.index}')}];"
            pending += (None, *reversed(list(block.operations)))
        else:
            if blocks := [each for region in part.regions for each in enumerate(region.blocks)]:
                yield f'subgraph cluster_{node(part)} {{ label=""; style=solid;'
                pending += (None, *reversed(blocks))
            attributes = (f"{name} = {value}" for name, value in sorted(part.attributes.items()))
            yield f"{node(part)} [{_label(part.name, *attributes)}];"
    for op in root.walk():
        for operand in op.operands:
            source = operand.owner if isinstance(operand.owner, Operation) else operand
            if source in nodes:
                yield f"{node(source)} -> {node(op)} [{_label(str(operand.type))}];"
        for successor in op.successors:
            if successor in nodes:
                yield f"{node(op)} -> {node(successor)} [style=dashed];"
    yield "}"
