from pathlib import Path

import pytest

import irdef
from irdef import dialects
from irdef.resolver import bundled_specs
from irdef.runtime import Context
from irdef.testing import SampleError, Sampler, assert_round_trips

ROOT = Path(__file__).parents[2]
HARD = Path(__file__).with_name("hard.irdef")
TOUR = ROOT / "examples/tour/tour.irdef"
BUNDLED = bundled_specs()


@pytest.fixture
def spec(tmp_path):
    def write(text, hooks=None):
        header = "dialect d;" if hooks is None else 'dialect d { hooks ".d_hooks"; }'
        (tmp_path / "d.irdef").write_text(f"{header}\n{text}")
        (tmp_path / "d_hooks.py").write_text(hooks or "")
        return tmp_path / "d.irdef"

    return write


@pytest.fixture(scope="module")
def tour():
    return Sampler(TOUR, include=[ROOT / "examples/acc_tensor"])


def ops(sampler, name, count, seed=0):
    modules = sampler.modules(name, count, seed)
    return [next(op for op in module.walk() if op.name == name) for module in modules]


@pytest.fixture(scope="module", params=BUNDLED, ids=lambda path: path.stem)
def bundled(request):
    """A dialect's name, and samples of each of its ops. A large one gets fewer, to save time."""
    sampler = Sampler(request.param)
    count = 1 if len(sampler.op_names) > 60 else 3
    samples = [each for name in sampler.op_names for each in sampler.modules(name, count)]
    return request.param.stem, samples


def test_the_samples_of_a_bundled_dialect_read_back(bundled):
    for module in bundled[1]:
        generic = module.to_text(generic=True)
        for text in (str(module), generic):
            context = Context(loader=dialects.find, allow_unregistered=True)
            assert context.parse(text).to_text(generic=True) == generic


def test_the_oracle_takes_the_samples_of_a_bundled_dialect(bundled, request):
    name, modules = bundled
    if name in ("stablehlo", "chlo"):
        jaxlib = request.getfixturevalue("jaxlib")
        texts = [(str(module), module.to_text(generic=True).strip()) for module in modules]
        assert [text for text, generic in texts if jaxlib(text, generic=True) != generic] == []
    else:
        chunks = "\n// -----\n".join(map(str, modules))
        done = request.getfixturevalue("mlir_opt")(chunks, "--split-input-file")
        assert (done.returncode, done.stderr) == (0, "")
        assert done.stdout.count("// -----") == chunks.count("// -----")


def test_constants_and_structure_are_taken_from_the_rules():
    sampler = Sampler(HARD)
    context = Context(irdef.load(HARD), loader=dialects.find)
    assert len(sampler.op_names) == 14
    for name in sampler.op_names:
        for module in sampler.modules(name, 3):
            assert name in [op.name for op in context.parse(str(module)).walk()]


def test_a_rule_may_ask_for_a_flag_or_forbid_it(tmp_path):
    (spec := tmp_path / "d.irdef").write_text(
        "dialect d; flags Mode { a, b, c, d }\n"
        "op set { attr mode: Mode; require c in mode and a not in mode; }"
    )
    assert {op.mode.value & 0b101 for op in ops(Sampler(spec), "d.set", 8)} == {0b100}


def test_parameters_meet_the_rules_of_their_type():
    tiles = Sampler(HARD).items("!hard.tile", 4)
    assert {(tile.rows, tile.columns) for tile in tiles} <= {(17, 23), (23, 17)}
    assert {tile.inner is None for tile in tiles} == {True, False}


def test_the_first_shapes_are_typical_bare_and_full(tour):
    scatters = ops(tour, "tour.scatter", 3)
    assert [(len(op.windows), op.mask is not None) for op in scatters] == [
        (1, True),
        (0, False),
        (2, True),
    ]
    assert [op.layout is not None for op in ops(tour, "tour.load", 3)] == [False, False, True]


def test_later_samples_mix_the_optional_parts(tour):
    loads = ops(tour, "tour.load", 60)
    assert len({(op.volatile, op.align is None, op.layout is None) for op in loads}) == 8


def test_a_sample_holds_only_what_the_op_needs(tour):
    def names(name):
        return [op.name for op in tour.modules(name)[0].walk()][2:-1]

    assert names("tour.matmul") == ["tour.matmul"]
    assert names("tour.yield") == ["tour.repeat", "tour.yield"]


def test_a_seed_decides_the_samples(tour):
    def texts(count, seed):
        return list(map(str, tour.modules("tour.cmp", count, seed)))

    assert texts(6, 1)[:3] == texts(3, 1) != texts(3, 2)


def test_hooks_judge_the_samples(spec):
    hooks = """
from irdef.runtime import VerifyError

def is_lucky(n):
    return n == 16

def same_op_verify(op):
    if op.a.type is not op.b.type:
        raise VerifyError("the types differ")
"""
    text = """
        hook fn is_lucky(n: int) -> bool;
        op same { operand a: AnyType; operand b: AnyType; attr n: I64Attr;
                  require is_lucky(n); hook verify; }
    """
    for op in ops(Sampler(spec(text, hooks)), "d.same", 4):
        assert op.a.type is op.b.type and op.n == 16


SECRET_HOOK = """
from irdef.runtime import VerifyError

def secret_op_verify(op):
    if op.word != "sesame":
        raise VerifyError("that is not the word")
"""
SECRET = "op secret { attr word: StrAttr; hook verify; }"


def test_an_op_that_cannot_be_sampled_is_named_with_the_reason(spec):
    with pytest.raises(SampleError, match="cannot sample 'd.secret': .*not the word"):
        Sampler(spec(SECRET, SECRET_HOOK)).modules("d.secret")


def test_an_example_stands_in_and_an_illustration_is_passed_over(spec):
    doc = """
        /// ```mlir
        /// d.secret ...
        /// ```
        /// ```mlir
        /// "d.secret"() <{word = "sesame"}> : () -> ()
        /// ```
    """
    sampler = Sampler(spec(doc + SECRET, SECRET_HOOK))
    assert [op.word for op in ops(sampler, "d.secret", 2)] == ["sesame", "sesame"]


def test_marked_examples_replace_the_search_and_must_be_valid(spec):
    text = """
        /// ```mlir sample
        /// !d.t<123>
        /// ```
        type t { param n: int; }
        op use { operand x: !t; }
        /// ```mlir sample
        /// "d.broken"(%missing) : (i1) -> ()
        /// ```
        op broken {}
    """
    sampler = Sampler(spec(text))
    assert {op.x.type.n for op in ops(sampler, "d.use", 5)} == {123}
    with pytest.raises(SampleError, match="'d.broken': in its example, .*missing"):
        sampler.modules("d.broken")


def test_a_hook_that_crashes_is_located(spec):
    sampler = Sampler(spec(SECRET, "def secret_op_verify(op):\n    1 / 0\n"))
    with pytest.raises(SampleError, match=r"ZeroDivisionError.*d_hooks\.py:2"):
        sampler.modules("d.secret")


@pytest.mark.parametrize(
    "text",
    [
        "type t { param inner: !t; } op x { operand a: !t; }",
        "op x { operand a: Variadic<i1>; require len(a) > 100000; }",
        "op x { attr a: I64Attr; attr b: I64Attr; require a < b and b < a; }",
        "op x { traits HasParent<x>; region body; }",
    ],
)
def test_a_hopeless_search_ends(spec, text):
    with pytest.raises(SampleError, match="cannot sample 'd.x': .+"):
        Sampler(spec(text)).modules("d.x")


SPAN = 'directive Span(n: int); op x { attr n: I64Attr; format "attr-dict custom<Span>($n)"; }'


@pytest.mark.parametrize(
    ("parse", "fault"),
    [
        ("return parser.integer()", None),
        ("return parser.integer() + 1", "changes when this is parsed"),
        ("return parser.keyword()", "prints what it cannot parse"),
        (
            "n = parser.integer(); parser.peek_keyword() == 'builtin.module' and parser.keyword(); "
            "return n",
            "prints what it cannot parse",
        ),
    ],
    ids=["sound", "changes", "unreadable", "swallows the next op"],
)
def test_round_trips_try_the_syntax_hooks(spec, parse, fault):
    hooks = f"def span_parse(parser):\n    {parse}\n"
    hooks += "def span_print(printer, n):\n    printer.write(str(n))\n"
    path = spec(SPAN, hooks)
    if fault is None:
        assert_round_trips(path, irdef.load(path))
    else:
        with pytest.raises(AssertionError, match=f"'d.x' {fault}"):
            assert_round_trips(path)


def test_round_trips_try_types_that_no_op_uses(spec):
    hooks = """
from . import d

def t_type_parse(parser):
    return d.TType.get(0, context=parser.context)

def t_type_print(type, printer):
    pass
"""
    with pytest.raises(AssertionError, match="'!d.t' changes"):
        assert_round_trips(spec("type t { param n: int; hook syntax; }", hooks))


def test_what_cannot_be_sampled_fails_the_round_trip_unless_skipped(spec):
    path = spec(SECRET, SECRET_HOOK)
    with pytest.raises(AssertionError, match="cannot sample 'd.secret'"):
        assert_round_trips(path)
    assert_round_trips(path, skip=["d.secret"])
    with pytest.raises(ValueError, match="d.secrets"):
        assert_round_trips(path, skip=["d.secrets"])
