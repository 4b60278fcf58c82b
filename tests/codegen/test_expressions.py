"""What expressions compute: loops, `let`, recursion, the library, and the IR around an op."""

from pathlib import Path

import pytest

import irdef
from irdef.dialects import arith, func
from irdef.runtime import Block, Context, VerifyError
from irdef.testing import assert_round_trips

SPEC = Path(__file__).with_name("specs") / "expressions.irdef"
d = irdef.load(SPEC)

SWAP = "projection_map(2, [1, 0])"
WINDOW = "affine_map(2, 0, [affine_dim(0) * 2 + affine_dim(1), floordiv(affine_dim(1), 2)])"
# An expression in which `n` is 5 and `ns` is [2, 0, 1], and its value as a message shows it.
VALUES = {
    "[a * b for a in ns if a > 0 for b in range(a + 1) if b > 0]": "[2, 4, 1]",
    "[[a, b] for a in [n, 1] for b in [2, a]]": "[[5, 2], [5, 5], [1, 2], [1, 1]]",
    "sum(a + b + c for a in ns for b in ns for c in [n])": "63",
    "[all(b < a for a in ns for b in range(a)), any(b > 1 for a in ns for b in range(a))]":
        "[True, False]",
    "[[a + n for n in ns] for a in [n]]": "[[7, 5, 6]]",
    "[[[a + x for x in ns] for a in [x]] for x in ns[:1]]": "[[[4, 2, 3]]]",
    "[i * x for i, x in enumerate(ns)]": "[0, 0, 2]",
    "[ns.index(1), ns.count(n), [i1, f32].index(f32)]": "[2, 0, 1]",
    "let a = n + 1, b = a * a: let a = b - a: [a, b]": "[30, 36]",
    "[let a = x + 1: a * a for x in ns][let a = 1: a:]": "[1, 4]",
    "[n.bit_length(), (n - 5).bit_length(), (-n).bit_length()]": "[3, 0, 3]",
    "[ceildiv(n, 2), ceildiv(-n, 2), ceildiv(n, -2), ceildiv(?, 2)]": "[3, -2, -2, ?]",
    "[is_permutation(ns), is_permutation([0, 0]), is_permutation([])]": "[True, False, True]",
    '[byte_length(text) for text in ["", "ab", "é€"]]': "[0, 2, 5]",
    "inverse_permutation(ns)": "[1, 2, 0]",
    "with_shape(vector<[2]xi8>, [n])": "vector<5xi8>",
    "with_shape(tensor<*xi8>, [n, ?])": "tensor<5x?xi8>",
    "with_shape(!builtin.memref([1], i8, None, #builtin.integer(3, i64)), ns)":
        "memref<2x0x1xi8, 3>",
    "encoding(with_encoding(tensor<2xi8>, #builtin.unit))": "unit",
    "integers(#builtin.dense_array(ns, i64))": "[2, 0, 1]",
    "integers(#builtin.array([#builtin.integer(n, i8)]))": "[5]",
    "identity_map(2)": "affine_map<(d0, d1) -> (d0, d1)>",
    f"compose_maps({WINDOW}, {SWAP})": "affine_map<(d0, d1) -> (d1 * 2 + d0, d0 floordiv 2)>",
    "let m = affine_map(1, 1, [affine_dim(0) * 2 - affine_symbol(0)]): compose_maps(m, m)":
        "affine_map<(d0)[s0, s1] -> ((d0 * 2 - s1) * 2 - s0)>",
    "[(-affine_dim(0) % 3).ceildiv(2), 1 + affine_constant(n)]": "[((-d0) mod 3) ceildiv 2, 6]",
    f"[e.kind for e in {WINDOW}.results]": "['+', 'floordiv']",
    f"[dims_of(e) for e in {WINDOW}.results]": "[[0, 1], [1]]",
    f"[apply_map({WINDOW}, [3, n]), apply_map({WINDOW}, [?, n])]": "[[11, 2], [?, 2]]",
    f"[is_projected_permutation(m) for m in [{SWAP}, {WINDOW}, projection_map(2, [1, 1])]]":
        "[True, False, False]",
}  # fmt: skip
NO_VALUE = {
    "ns.index(n)": "",
    "let a = ns[n]: 1": "",
    "inverse_permutation([n])": "[5] is not a permutation",
    "with_shape(i8, ns)": "i8 has no shape",
    "integers(#builtin.unit)": "unit does not hold integers",
    f"apply_map({SWAP}, ns)": "does not apply to [2, 0, 1]",
    "forever(n)": "limit of 1,000 levels",
}


@pytest.fixture(scope="module")
def compute(load_spec):
    sources = [*VALUES, *NO_VALUE]
    methods = (f'fn f{i}() -> string = let v = ({x}): f"{{v}}";' for i, x in enumerate(sources))
    spec = f"""dialect c;
    fn forever(n: int) -> int = sum(forever(x) for x in [n + 1] * 2);
    type t {{ param n: int; param ns: List<int>; {" ".join(methods)} }}"""
    module = load_spec(spec)
    made = module.TType.get(5, [2, 0, 1], context=Context(module))
    return lambda source: getattr(made, f"f{sources.index(source)}")()


@pytest.mark.parametrize("source", VALUES)
def test_a_value(compute, source):
    assert compute(source) == VALUES[source]


@pytest.mark.parametrize("source", NO_VALUE)
def test_no_value(compute, source):
    with pytest.raises(VerifyError) as caught:
        compute(source)
    assert NO_VALUE[source] in str(caught.value)


@pytest.fixture
def ctx():
    with Context(d, arith, func) as context:
        yield context


def value(ctx, type_):
    return Block(ctx.parse_type(type_)).arguments[0]


def test_functions_recurse_and_compute_each_call_once(ctx):
    assert d.EvenOp(90).rabbits == 2880067194370816120
    d.EvenOp(1000)
    for n, words in [(7, "it is odd"), (-1, "limit of 1,000 levels")]:
        with pytest.raises(VerifyError, match=words):
            d.EvenOp(n)


def test_let_and_recursion_infer(ctx):
    parts = d.UnpackOp(value(ctx, "tuple<i1, tuple<tuple<>, f32>>")).results
    assert [str(part.type) for part in parts] == ["i1", "f32"]
    x = value(ctx, "tensor<2x?x4xi8>")
    assert str(d.TransposeOp(x, [2, 0, 1]).r.type) == "tensor<4x2x?xi8>"
    with pytest.raises(VerifyError, match="it must order 3 dimensions"):
        d.TransposeOp(x, [0, 1, 1])
    picks = ctx.parse_attribute("affine_map<(a, b, c) -> (c, b)>")
    assert str(d.GatherOp(x, picks).r.type) == "tensor<4x?xi8>"


def test_a_let_is_guarded_where_it_is_used(ctx):
    d.MaskedOp()
    d.MaskedOp(mask=value(ctx, "vector<2x2xi1>"))
    with pytest.raises(VerifyError):
        d.MaskedOp(mask=value(ctx, "vector<2xi1>"))


def in_function(ctx, body):
    return ctx.parse(f"func.func @f(%a: index, %b: index) {{ {body} return }}")


@pytest.mark.parametrize("last", ["addi", "muli"])
def test_a_rule_follows_definitions_even_among_like_ops(ctx, last):
    doublings = "".join(f"%{i + 1} = arith.addi %{i}, %{i} : index\n" for i in range(80))
    body = f"""%c = arith.constant 1 : index  %0 = arith.addi %a, %c : index  {doublings}
        "expressions.symbol"(%80) : (index) -> ()
        %r = arith.{last} %80, %b : index
        "expressions.symbol"(%r) : (index) -> ()"""
    if last == "addi":
        in_function(ctx, body).verify()
    else:
        with pytest.raises(VerifyError, match="it needs a symbol"):
            in_function(ctx, body).verify()


def test_the_ir_around_a_value(ctx):
    body = """%t = arith.constant true  %s = arith.constant dense<7> : tensor<3xi8>
        %u = arith.addi %b, %b : index
        "expressions.probe"(%b) : (index) -> ()
        "expressions.probe"(%t) : (i1) -> ()
        "expressions.probe"(%s) : (tensor<3xi8>) -> ()"""
    argument, truth, splat = probes = list(in_function(ctx, body).walk(d.ProbeOp))
    assert (argument.giver, truth.giver) == (None, truth.x.owner)
    assert (argument.position, truth.position) == (1, 0)
    assert (argument.others, truth.others) == (("arith.addi",), ())
    assert [probe.number for probe in probes] == [None, 1, None]
    assert [probe.numbers for probe in probes] == [None, (1,), (7, 7, 7)]
    assert [probe.is_true for probe in probes] == [False, True, False]
    assert all(probe.is_near and probe.is_in_body for probe in probes)
    assert str(splat.outer_name) == '"f"'


def test_the_library_hides_nothing(load_spec):
    module = load_spec(
        """dialect c; import other;
        type t { fn encoding(n: int) -> int = n; fn both -> int = encoding(1) + integers(2); }""",
        files={"other.irdef": "dialect other; fn integers(n: int) -> int = n * 10;"},
    )
    assert module.TType.get(context=Context(module)).both == 21


def test_a_hook_class_declares_its_members(load_spec):
    module = load_spec(
        """dialect c { hooks ".c_hooks"; }
        hook class Ratio { fn numerator -> int; fn limit_denominator(most: int) -> Ratio; }
        hook fn ratio(a: int, b: int) -> Ratio;
        type t { fn top -> int = ratio(314, 100).limit_denominator(7).numerator; }""",
        files={"c_hooks.py": "from fractions import Fraction\nRatio = ratio = Fraction"},
    )
    assert module.TType.get(context=Context(module)).top == 22


def test_every_tool_takes_these_expressions(run_irdef, tmp_path):
    for command in (["lint"], ["fmt", "--check"], ["doc"], ["breaking", SPEC]):
        assert run_irdef(*command, SPEC).returncode == 0
    assert_round_trips(SPEC, count=2)
    assert "no limit on the depth of recursion" in run_irdef("export", "--to", "ods", SPEC).stderr
    changed = tmp_path / SPEC.name
    changed.write_text(SPEC.read_text().replace("n != 0 and", "n > 1 and"))
    assert run_irdef("breaking", SPEC, changed).returncode == 1
