"""What counts as an integer, a float and a list. The classes here stand for NumPy's."""

import enum
from array import array
from fractions import Fraction

import pytest

import irdef
from irdef.dialects import arith, builtin, scf, tensor
from irdef.runtime import Block, Context, FileLineColLoc, IRError, Operation, Region


class Index:
    def __init__(self, number):
        self.number = number

    def __index__(self):
        return self.number


class Items:
    """Like an array, it claims to be a number too."""

    __hash__ = None

    def __init__(self, *items):
        self.items = items

    def __iter__(self):
        return iter(self.items)

    def __float__(self):
        return float(self.items[0])


class Text(str):
    pass


class Width(enum.IntEnum):
    WORD = 32


@pytest.fixture(scope="module")
def d(tmp_path_factory):
    spec = tmp_path_factory.mktemp("spec") / "d.irdef"
    spec.write_text("""
        dialect d;
        op x {
          attr count: Optional<I64Attr>; attr scale: Optional<F32Attr>;
          attr on: Optional<BoolAttr>; attr any: Optional<AnyAttr>;
          attr sizes: Optional<DenseI64ArrayAttr>; attr groups: Optional<IndexListArrayAttr>;
        }""")
    return irdef.load(spec)


@pytest.fixture(autouse=True)
def ctx(d):
    with Context(d, arith, scf, tensor, allow_unregistered=True) as context:
        yield context


def test_a_class_that_one_dialect_stores_is_still_a_number_to_others(load_spec):
    hooks = "from fractions import Fraction as Ratio\nr_attr_parse = r_attr_print = print"
    d = load_spec(
        """dialect d { hooks ".d_hooks"; } hook class Ratio;
        attr r { param value: Ratio; hook syntax; }""",
        files={"d_hooks.py": hooks},
    )
    context, half = Context(d), Fraction(1, 2)
    assert type(d.RAttr.get(half, context=context).value) is Fraction
    assert builtin.FloatAttr.get(half, context.parse_type("f32")).value == 0.5


def test_parameters(ctx):
    i32, f32 = ctx.parse_type("i32"), ctx.parse_type("f32")
    assert builtin.IntegerType.get(Index(32)) is builtin.IntegerType.get(Width.WORD) is i32
    assert builtin.FloatAttr.get(Fraction(1, 2), f32) is ctx.parse_attribute("0.5 : f32")
    assert builtin.FloatAttr.get(Index(2), f32) is ctx.parse_attribute("2.0 : f32")
    assert builtin.StringAttr.get(Text("a")) is ctx.parse_attribute('"a"')
    assert FileLineColLoc.get("f", Index(1), Index(2)).column == 2
    for shape in (Items(Index(2), 3), (n for n in (2, 3)), range(2, 4), array("q", [2, 3])):
        assert str(builtin.RankedTensorType.get(shape, f32)) == "tensor<2x3xf32>"


@pytest.mark.parametrize(
    ("name", "make", "text"),
    [
        ("count", lambda: Index(3), "3 : i64"),
        ("scale", lambda: Fraction(1, 2), "5.000000e-01 : f32"),
        ("on", lambda: Index(1), "true"),
        ("any", lambda: Items(Index(1), Fraction(1, 2)), "[1, 5.000000e-01]"),
        ("sizes", lambda: map(Index, [1, 2]), "array<i64: 1, 2>"),
        ("groups", lambda: (iter([n]) for n in range(2)), "[[0], [1]]"),
    ],
)
def test_constructors_and_setters(d, name, make, text):
    made, changed = d.XOp(**{name: make()}), d.XOp()
    setattr(changed, name, make())
    assert str(made.attributes[name]) == str(changed.attributes[name]) == text


@pytest.mark.parametrize("wrong", ["12", b"12", bytearray(b"12"), {1, 2}, {1: 2}, 1.5])
def test_what_is_no_list(ctx, d, wrong):
    i32, pair = ctx.parse_type("i32"), ctx.parse_type("tensor<2xi32>")
    for use in (
        lambda: d.XOp(sizes=wrong),
        lambda: d.XOp(groups=[wrong]),
        lambda: d.XOp(on=wrong),
        lambda: d.XOp(count=wrong),
        lambda: builtin.RankedTensorType.get(wrong, i32),
        lambda: builtin.DenseElementsAttr.of_integers(wrong, pair),
        lambda: Operation.create("x.a", wrong),
    ):
        with pytest.raises(IRError):
            use()


def test_a_set_of_operands_has_no_order(ctx):
    with pytest.raises(IRError, match="sequence of operands, but got set"):
        Operation.create("x.a", set(Block(ctx.parse_type("i32")).arguments))


def test_positions(ctx):
    block = Block(ctx.parse_type("tensor<4xf32>"), ctx.parse_type("i32"))
    op = tensor.ExtractSliceOp(block.arguments[0], [Index(1)], Items(2), iter([1]))
    assert op.offsets == (1,)
    op.set_operand(Index(0), block.arguments[0])
    block.erase_argument(Index(1))
    assert Region(Block()).insert(Index(0), block).parent.entry is block
    assert len(Operation.create("x.a", regions=Index(2)).regions) == 2


def test_a_builder_reads_a_list_once(ctx):
    selector, value = Block(ctx.parse_type("index"), ctx.parse_type("f32")).arguments
    assert scf.ReduceOp.with_blocks(iter([value])).operands == (value,)
    assert scf.IndexSwitchOp.with_blocks(selector, iter([3, 4]), []).cases == (3, 4)
    for wrong in (1, "a", [1], {value}):
        with pytest.raises(IRError):
            scf.ReduceOp.with_blocks(wrong)


def test_dense_elements(ctx):
    dense = builtin.DenseElementsAttr
    integers, floats = ctx.parse_type("tensor<2xi32>"), ctx.parse_type("tensor<2xf32>")
    assert dense.of_integers(map(Index, [1, -2]), integers).integers()[1] == -2
    assert dense.of_floats(iter([1, Fraction(1, 2)]), floats).floats()[1] == 0.5
    assert dense.get(memoryview(array("f", [1, 2])), floats).floats()[1] == 2
    assert dense.get(array("i", [1, 2]), integers).integers()[1] == 2
    with pytest.raises(IRError, match="format 'f'"):
        dense.get(memoryview(array("f", [1, 2])), integers)
    with pytest.raises(IRError, match="format 'd'"):
        dense.get(array("d", [1]), floats)
    with pytest.raises(IRError, match=r"1\.5 is no int"):
        dense.of_integers([1.5, 2], integers)


def test_mixed_contexts_are_named(ctx):
    ours, theirs = (Block(c.parse_type("i32")).arguments[0] for c in (ctx, Context(arith)))
    for use in (
        lambda: arith.AddIOp(ours, theirs),
        lambda: arith.AddIOp(theirs, theirs, context=ctx),
        lambda: arith.ExtSIOp(ours, out_type=theirs.type),
    ):
        with pytest.raises(IRError, match="another context"):
            use()
