import typing

import pytest

from irdef.dialects import arith
from irdef.runtime import (
    Block,
    Context,
    Effect,
    EffectKind,
    InsertionPoint,
    IRError,
    IRMapping,
    NameLoc,
    Operation,
    Region,
    SymbolTable,
    UnknownLoc,
    ValidationError,
    Value,
    VerifyError,
)

from .handmade import BoxType, Costly, GroupOp, MakeOp, StoreCost, StoreOp, hand

create = Operation.create


@pytest.fixture(autouse=True)
def ctx():
    with Context(hand, allow_unregistered=True) as context:
        yield context


@pytest.fixture
def i32(ctx):
    return ctx.parse_type("i32")


def names(ops):
    return "".join(op.name.removeprefix("x.") for op in ops)


def block_of(letters):
    block = Block()
    with InsertionPoint(block):
        return block, [create(f"x.{letter}") for letter in letters]


def test_uses_follow_operands(i32):
    a, b = Block(i32, i32).arguments
    twice, once = create("x.twice", [a, b, a]), create("x.once", [a])
    assert a.uses == ((twice, 0), (twice, 2), (once, 0))
    twice.set_operand(0, b)
    assert (a.users, b.uses) == ((twice, once), ((twice, 0), (twice, 1)))
    b.replace_all_uses_with(a)
    a.replace_all_uses_with(a)
    assert not b.has_uses and twice.operands == (a, a, a)
    twice.operands = [b]
    once.erase()
    assert not a.has_uses and b.users == (twice,)


@pytest.mark.parametrize("count", [1, 2, 8, 9, 40])
def test_use_lists_of_any_length_drain(i32, count):
    (value,) = Block(i32).arguments
    target = Block()
    source = Block()
    ops = [source.append(create("x.a", [value] * 2, successors=[target] * 2)) for _ in range(count)]
    while ops:
        assert value.users == tuple(ops)
        assert len(value.uses) == len(target.predecessors) == 2 * len(ops)
        ops.pop(len(ops) // 2).erase()
    assert not value.has_uses and not target.predecessors


def test_cast_and_set_type_check_the_class(i32):
    (value,) = create(MakeOp, result_types=[BoxType.get(1)]).results
    assert value.cast(BoxType) is value
    with pytest.raises(IRError, match="cannot cast"):
        value.cast(type(i32))
    with pytest.raises(IRError, match="must be of class BoxType"):
        value.set_type(i32)
    value.set_type(BoxType.get(2))
    assert value.type.content == 2


def test_attributes_are_copied_on_write(ctx):
    op = create("x.a", attributes={"n": 1})
    twin = op.clone()
    twin.attributes["s"] = ["a", True]
    del twin.attributes["n"]
    assert dict(op.attributes) == {"n": ctx.parse_attribute("1")}
    assert dict(twin.attributes) == {"s": ctx.parse_attribute('["a", true]')}


def test_locations_count_bytes(ctx, i32):
    module = ctx.parse('\n"x.é"() : () -> () "x.é"() : () -> () "x.b"() : () -> ()', "f.mlir")
    ops = list(module.walk())[1:]
    assert [ops[i].location.parameters[:3] for i in (1, 2, 0)] == [
        ("f.mlir", 2, 21),
        ("f.mlir", 2, 41),
        ("f.mlir", 2, 1),
    ]
    assert create("x.a").location is UnknownLoc.get()
    assert Block().add_argument(i32, NameLoc.get("n")).location is NameLoc.get("n")


def test_insertion_points_keep_the_order_of_making():
    block, (a, t) = block_of("at")
    for point, letters in [
        (InsertionPoint.at_start(block), "01"),
        (InsertionPoint.after(a), "23"),
        (InsertionPoint.before(a), "45"),
        (InsertionPoint.before_terminator(block), "67"),
    ]:
        with point:
            for letter in letters:
                create(f"x.{letter}")
            t.clone()
    assert names(block.operations) == "0145a2367t" == names(reversed(block.operations))[::-1]
    assert InsertionPoint.current() is None


def test_moving():
    block, (a, b, c) = block_of("abc")
    a.move_after(c)
    c.move_before(b)
    b.move_before(b)
    b.move_after(c)
    assert names(block.operations) == "cba"
    assert (b.previous_op, b.next_op, block.operations[1], len(block.operations)) == (c, a, b, 3)
    b.detach()
    assert names(block.operations) == "ca" and b.parent_block is None


@pytest.mark.parametrize(
    ("at", "erased", "seen"),
    [(1, [1], "abcd"), (1, [2], "abd"), (1, [1, 2], "abd"), (0, [0, 1], "acd")],
)
def test_loops_survive_erasing(at, erased, seen):
    for items in (lambda block: block.operations, Block.walk):
        block, ops = block_of("abcd")
        met = []
        for op in items(block):
            met.append(op)
            if op is ops[at]:
                for index in erased:
                    ops[index].erase()
        assert names(met) == seen


def test_blocks_and_edges(i32):
    entry, (a, b) = block_of("ab")
    last = Block(i32, i32)
    region = Region(entry, last)
    branch = entry.append(create("x.br", successors=[last, last]))
    middle = entry.split_before(b)
    assert list(region.blocks) == [entry, middle, last] and region.blocks[1] is middle
    assert (entry.last, middle.first, last.predecessors) == (a, b, (middle, middle))
    extra = region.insert(1, Block())
    branch.successors = [extra]
    assert region.blocks[1] is extra and middle.successors == (extra,)
    kept = last.arguments[1]
    last.erase_argument(0)
    assert last.arguments == (kept,) and kept.index == 0
    last.erase()
    other = Region(Block())
    other.take_body(region)
    assert (list(other.blocks), len(region.blocks)) == ([entry, extra, middle], 0)


NESTED = """
%v = "x.def"() : () -> i32
"x.outer"(%v) <{p = 1}> ({
^bb0(%a: i32):
  "x.br"(%late, %v)[^bb1] : (i32, i32) -> ()
^bb1:
  %late = "x.inner"(%a) ({
    "x.leaf"(%a) : (i32) -> ()
  }) : (i32) -> i32
}) {k} : (i32) -> ()
"""


def test_clone_maps_forward_uses_and_blocks(ctx, i32):
    module = ctx.parse(NESTED, verify=False)
    assert module.clone().to_text(debug_info=True) == module.to_text(debug_info=True)
    _, definition, outer, branch, inner, _ = module.walk()
    (stand_in,) = Block(i32).arguments
    mapping = IRMapping()
    mapping.map(definition.results[0], stand_in)
    _, new_branch, new_inner, new_leaf = outer.clone(mapping).walk()
    assert new_branch.operands == (new_inner.results[0], stand_in)
    assert new_branch.successors == (mapping.lookup(inner.parent_block),)
    assert set(mapping.lookup(inner.operands[0]).users) == {new_inner, new_leaf}
    assert inner.results[0].users == (branch,)
    assert stand_in not in mapping and mapping.lookup(stand_in) is stand_in
    assert names(outer.regions[0].clone().walk()) == "brinnerleaf"


def other_context():
    other = Context(allow_unregistered=True)
    return create("x.foreign", result_types=[other.parse_type("i32")])


def erased_op(type_):
    op = create("x.gone", result_types=[type_], regions=[Region(Block(type_))])
    op.erase()
    return op


def build_at(point, *arguments, **keywords):
    with point:
        create(*arguments, **keywords)


def build_inside_own_region(ir):
    region = Region(Block())
    build_at(InsertionPoint(region.entry), "x.a", [ir.value], regions=[region])


def build_before_erased_op(ir):
    _, (op,) = block_of("a")
    point = InsertionPoint.before(op)
    op.erase()
    build_at(point, "x.b", [ir.value])


def clone_with_erased_target(ir):
    op, mapping = create("x.a", result_types=[ir.value.type]), IRMapping()
    mapping.map(ir.value, op.results[0])
    op.erase()
    ir.outer.clone(mapping)


MISUSES = [
    ("already in a block", lambda ir: ir.body.append(ir.leaf)),
    ("already in a region", lambda ir: Region(Block(), ir.body)),
    ("already belongs", lambda ir: create("x.a", [ir.value], regions=ir.outer.regions)),
    ("given twice", lambda ir: create("x.a", [ir.value], regions=[Region()] * 2)),
    ("inside itself", lambda ir: ir.outer.move_before(ir.leaf)),
    ("inside itself", lambda ir: ir.leaf.parent_block.append(ir.module)),
    ("inside itself", build_inside_own_region),
    ("inside it", lambda ir: ir.leaf.parent_block.parent.take_body(ir.outer.regions[0])),
    ("still uses", lambda ir: ir.value.owner.erase()),
    ("still uses", lambda ir: ir.leaf.parent.parent_block.erase()),
    ("still uses", lambda ir: ir.outer.regions[0].entry.erase()),
    ("still uses", lambda ir: ir.outer.regions[0].entry.erase_argument(0)),
    ("still uses", lambda ir: ir.outer.regions[0].take_body(ir.leaf.parent_block.parent)),
    ("another context", lambda ir: ir.body.append(other_context())),
    ("another context", lambda ir: create("x.a", [ir.value, *other_context().results])),
    ("another context", lambda ir: ir.value.replace_all_uses_with(other_context().results[0])),
    ("another context", lambda ir: ir.value.set_type(other_context().results[0].type)),
    ("another context", lambda ir: ir.body.add_argument(other_context().results[0].type)),
    ("another context", lambda ir: ir.outer.attributes.update(a=other_context().location)),
    ("another context", lambda ir: setattr(ir.outer, "location", other_context().location)),
    (
        "another context",
        lambda ir: build_at(
            InsertionPoint(ir.body), "x.a", context=Context(allow_unregistered=True)
        ),
    ),
    ("erased", lambda ir: ir.body.append(erased_op(ir.value.type))),
    ("erased", lambda ir: erased_op(ir.value.type).erase()),
    ("erased", lambda ir: erased_op(ir.value.type).clone()),
    ("erased", lambda ir: erased_op(ir.value.type).attributes.update(a=1)),
    ("erased", lambda ir: setattr(erased_op(ir.value.type), "operands", [ir.value])),
    ("erased", lambda ir: ir.outer.set_operand(0, erased_op(ir.value.type).results[0])),
    ("erased", lambda ir: create("x.a", erased_op(ir.value.type).regions[0].arguments)),
    ("erased", lambda ir: erased_op(ir.value.type).regions[0].append(Block())),
    ("erased", build_before_erased_op),
    ("erased", clone_with_erased_target),
    ("in no block", lambda ir: ir.leaf.move_after(ir.module)),
    ("which has 1", lambda ir: ir.outer.set_operand(1, ir.value)),
    ("not in it", lambda ir: ir.body.split_before(ir.leaf)),
    ("expected a Value", lambda ir: create("x.a", [ir.value, ir.outer])),
    ("expected a sequence", lambda ir: create("x.a", ir.value)),
    ("expected a Type", lambda ir: Block("i32")),
    ("expected an Operation", lambda ir: ir.body.append(ir.value)),
    ("two values or two blocks", lambda ir: IRMapping().map(ir.value, ir.body)),
]


class Sample:
    def __init__(self, ctx):
        self.module = ctx.parse(NESTED, verify=False)
        _, definition, self.outer, _, _, self.leaf = self.module.walk()
        self.value, self.body = definition.results[0], definition.parent_block

    def state(self):
        return self.module.to_text(generic=True, debug_info=True), self.value.uses


@pytest.mark.parametrize(("message", "misuse"), MISUSES)
def test_misuse_raises_and_changes_nothing(ctx, message, misuse):
    ir = Sample(ctx)
    before = ir.state()
    with pytest.raises(IRError, match=message):
        misuse(ir)
    assert ir.state() == before


def test_erasing_releases_nested_uses(ctx):
    ir = Sample(ctx)
    ir.outer.erase()
    assert not ir.value.has_uses
    assert list(ir.body.operations) == [ir.value.owner]


def test_depth_costs_no_stack(i32):
    (value,) = create("x.def", result_types=[i32]).results
    op = create(StoreOp, [value])
    for _ in range(5000):
        block = Block()
        block.append(op)
        op = create(GroupOp, regions=[Region(block)])
    body = Block()
    body.append(value.owner)
    body.append(op)
    copy = op.clone()
    op.verify()
    assert len(list(copy.walk())) == 5001
    assert copy.memory_effects() == (Effect(EffectKind.WRITE, value),)
    copy.erase()
    assert len(value.users) == 1


def test_effects():
    group = create(GroupOp, regions=[Region(Block())])
    with InsertionPoint(group.regions[0].entry):
        create(MakeOp)
        assert group.memory_effects() == ()
        create("x.unknown")
    assert group.memory_effects() is None


def test_interfaces():
    make, store = create(MakeOp), create(StoreOp)
    assert Costly.of(make) is make
    assert isinstance(Costly.of(store), StoreCost) and Costly.of(store).op is store
    assert Costly.of(create("x.a")) is None


def test_symbol_tables(ctx):
    module = ctx.parse('module @m { "x.f"() {sym_name = "f"} : () -> () }\n"x.use"() : () -> ()')
    _, inner, symbol, use = module.walk()
    for path in (["m", "f"], ctx.parse_attribute("@m::@f")):
        assert SymbolTable.lookup(use, path) is symbol
    assert SymbolTable.lookup(symbol, "f") is symbol
    assert SymbolTable.lookup(use, "f") is SymbolTable.lookup(use, ["m", "f", "f"]) is None
    table = SymbolTable(inner)
    assert [table.insert(symbol.clone()), table.insert(symbol.clone())] == ["f_0", "f_1"]
    module.verify()
    assert table.get("f") is symbol
    symbol.erase()
    assert table.get("f") is None
    with pytest.raises(IRError, match="lacks the trait"):
        SymbolTable(use)


def test_validate_lists_every_violation(ctx):
    module = ctx.parse('"hand.make"() : () -> i1\n"hand.make"() : () -> i1', "f")
    module.validate("boxes")
    with pytest.raises(ValidationError) as caught:
        module.validate(["other"])
    assert [op for op, _ in caught.value.violations] == list(module.walk(MakeOp))
    assert str(caught.value).splitlines() == [
        f"f:{line}:1: error: 'hand.make' op needs the profile boxes" for line in (1, 2)
    ]
    with pytest.raises(IRError, match="profile 'box'; choose from boxes, other"):
        module.validate(["box"])
    with pytest.raises(VerifyError, match="needs one result"):
        create(MakeOp).validate("boxes")


def test_the_annotations_of_a_constructor_can_be_read_at_run_time():
    assert typing.get_type_hints(arith.ExtSIOp.out.fget)
    hint = typing.get_type_hints(arith.ExtSIOp.__init__)["in_"]
    assert hint is Value
