"""The runtime owns its IR: `rewrite` keeps out of its slots, and any change can be undone."""

import ast
import random
from contextlib import suppress
from pathlib import Path

import pytest

from irdef import rewrite
from irdef.runtime import Block, Context, InsertionPoint, IRError, Operation, Region

TEXT = """
"x.root"() ({
^entry(%a: i32, %unused: f32):
  %0 = "x.one"(%a, %a) <{p = 1}> {n = 1} : (i32, i32) -> i32
  "x.nest"(%0) ({ %in = "x.in"(%0) : (i32) -> i32 }, {^empty:}) : (i32) -> ()
  "x.br"(%0)[^next] : (i32) -> ()
^next(%b: i32):
  %1 = "x.two"(%b, %0) : (i32, i32) -> i32
  "x.end"() : () -> ()
^dead:
  "x.br"()[^next] : () -> ()
}) : () -> ()
"x.outside"() ({ "x.leaf"() : () -> () }) : () -> ()
"""


def test_rewrite_reads_few_private_members_of_other_objects():
    reads = [
        f"{path.name}:{node.lineno}: {ast.unparse(node)}"
        for path in Path(rewrite.__file__).parent.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Attribute)
        and node.attr.startswith("_")
        and not node.attr.endswith("__")
        and ast.unparse(node.value) != "self"
    ]
    assert 0 < len(reads) <= 50, "\n".join(reads)


def parts(module):
    ops = list(module.walk())[1:]
    regions = [region for op in ops for region in op.regions]
    blocks = [block for region in regions for block in region.blocks]
    values = [v for op in ops for v in op.results] + [v for b in blocks for v in b.arguments]
    return ops, regions, blocks, values


def state(module):
    ops, regions, blocks, values = parts(module)
    uses = [(value.owner, value.index, set(value.uses)) for value in values]
    edges = [sorted(map(id, block.predecessors)) for block in blocks]
    sizes = [len(region.blocks) for region in regions]
    return module.to_text(generic=True, debug_info=True), ops, blocks, uses, edges, sizes


def change_at_random(pools, pick):
    ops, regions, blocks, values = pools
    op, other, region, block, value = map(pick, (ops, ops, regions, blocks, values))
    context = op.context
    changes = [
        op.erase,
        op.detach,
        block.erase,
        block.detach,
        lambda: op.move_before(other),
        lambda: block.append(op),
        lambda: region.insert(0, block),
        lambda: region.take_body(pick(regions)),
        lambda: blocks.append(op.parent_block.split_before(op)) if op.parent_block else None,
        lambda: blocks.append(region.append(Block())),
        lambda: values.append(block.add_argument(value.type)),
        lambda: block.erase_argument(-1),
        lambda: op.set_operand(0, value),
        lambda: setattr(op, "operands", [value] * 3),
        lambda: setattr(op, "successors", [block]),
        lambda: setattr(op, "location", other.location),
        lambda: setattr(op, "properties", None),
        lambda: op.attributes.update(n=2),
        lambda: value.set_type(context.parse_type("i64")),
        lambda: value.replace_all_uses_with(pick(values)),
        lambda: ops.append(InsertionPoint.before(other).insert(op.clone())),
        lambda: ops.append(Operation.create("x.new", [value], regions=[Region(block)])),
    ]
    with suppress(IRError):
        pick(changes)()


@pytest.mark.parametrize("first", range(0, 300, 100))
def test_a_failed_conversion_undoes_any_changes(first):
    module = Context(allow_unregistered=True).parse(TEXT, verify=False)
    before, root = state(module), module.regions[0].entry.first
    for seed in range(first, first + 100):

        @rewrite.pattern(on="x.one")
        def wreck(op, rewriter, seed=seed):
            pools, pick = parts(module), random.Random(seed).choice
            for _ in range(30):
                change_at_random(pools, pick)
            raise KeyboardInterrupt

        with pytest.raises(KeyboardInterrupt):
            rewrite.convert(root, rewrite.ConversionTarget(illegal="x.one"), [wreck])
        assert state(module) == before, seed


def test_text_that_a_pattern_parsed_outlives_a_rollback():
    module, parsed = Context(allow_unregistered=True).parse(TEXT, verify=False), []

    @rewrite.pattern(on="x.one")
    def load(op, rewriter):
        parsed.append(op.context.parse(TEXT, verify=False))
        return False

    with pytest.raises(rewrite.ConversionError):
        rewrite.convert(module, rewrite.ConversionTarget(illegal="x.one"), [load])
    assert parsed[0].to_text(generic=True) == module.to_text(generic=True)
