"""Meanings in a dialect of one's own."""

import math
import re

import numpy as np
import pytest

from irdef import dialects
from irdef.dialects import arith, func
from irdef.interpreter._meanings import array_function, scalar_function
from irdef.interpreter._values import POISON, UndefinedBehavior
from irdef.model.meaning import Apply, Operator, walk
from irdef.resolver import Resolver, bundled_spec
from irdef.rewrite import apply_patterns, canonicalize
from irdef.runtime import Context

SPEC = """
dialect own;

/// It has no hooks.
op number {
  traits Pure, ConstantLike;
  attr value: TypedAttr;
  result result: AnyType;
  require result.type == value.type;
  format "attr-dict $value";
}

template Binary {
  traits Pure, SameOperandsAndResultType;
  operand lhs: AnyType;
  operand rhs: AnyType;
  result result: AnyType;
  meaning result = lhs + rhs;
  format "$lhs `,` $rhs attr-dict `:` type($result)";
}

template Positive<x> {
  poison if x < 0;
}

fn average(a: int, b: int) -> int = floordiv(a + b, 2);

op add: Binary;
op mean: Binary, Positive<rhs> { meaning result = average(lhs, rhs); }
op safe_div: Binary { meaning result = floordiv(lhs, rhs) if rhs != 0 else -1; }
op div: Binary { meaning result = truncdiv(lhs, rhs); undefined if lhs == 13, "it is {unlucky}"; }
op mask: Binary { meaning result = lhs & ~rhs; }
op between: Binary { meaning result = 0 <= lhs < rhs; }
op scale: Binary {
  attr by: Optional<F64Attr>;
  meaning result = lhs if by is None else let sum = lhs + rhs: sum * by;
}
op unless: Binary { attr off: UnitAttr; meaning result = not off and lhs; }
op later: Binary;
op loud: Binary { effects write; }

extend op later { meaning result = lhs - rhs; }

pattern AddZero in canonicalize = add(x, 0) -> x;
pattern Twice in canonicalize = add(x, x) -> mask(x, x);
"""


@pytest.fixture(scope="module")
def own(load_spec):
    return load_spec(SPEC)


def op_of(text, *loaded):
    """`%a`, `%b` and `%c` take the type at the end, and `%p` is a condition."""
    type_ = text.rpartition(" : ")[2].partition(" to ")[0]
    module = Context(func, *loaded, loader=dialects.find).parse(
        f"func.func @f(%a: {type_}, %b: {type_}, %c: {type_}, %p: i1) {{ {text}\n return }}"
    )
    return next(iter(module.walk(func.ReturnOp))).previous_op


@pytest.mark.parametrize(
    ("text", "operands", "expected"),
    [
        ("add %a, %b : i8", (100, 100), -56),
        ("add %a, %b : ui8", (200, 100), 44),
        ("add %a, %b : i100", (2**98, 2**98), -(2**99)),
        ("add %a, %b : f16", (2048.0, 1.0), 2048.0),
        ("add %a, %b : complex<f64>", (1 + 2j, 3j), 1 + 5j),
        ("mean %a, %b : i64", (2**63 - 1, 2**63 - 3), 2**63 - 2),
        ("mean %a, %b : i8", (1, -1), POISON),
        ("safe_div %a, %b : i8", (7, 0), -1),
        ("div %a, %b : i8", (-7, 2), -3),
        ("mask %a, %b : i8", (7, 2), 5),
        ("between %a, %b : i8", (3, 4), 1),
        ("between %a, %b : f32", (-3.0, 4.0), 0.0),
        ("scale %a, %b : f32", (1.0, 2.0), 1.0),
        ("scale %a, %b {by = 0.1} : f32", (1.0, 2.0), float(np.float32(3) * np.float32(0.1))),
        ("unless %a, %b : i8", (5, 0), 1),
        ("unless %a, %b {off} : i8", (5, 0), 0),
        ("later %a, %b : i8", (5, 7), -2),
    ],
)
def test_values(own, text, operands, expected):
    op = op_of(f"own.{text}", own)
    assert repr(scalar_function(op)(*operands)) == repr(expected)
    given = array_function(op)([operands[0]] * 2, operands[1])
    assert given.tolist() == [None if expected is POISON else expected] * 2


@pytest.mark.parametrize("function_of", [scalar_function, array_function])
@pytest.mark.parametrize(
    ("operands", "message"),
    [((1, 0), "division by zero"), ((13, 1), "it is {unlucky}"), ((1, POISON), "poison operand")],
)
def test_undefined_behaviour_raises(own, function_of, operands, message):
    with pytest.raises(UndefinedBehavior, match=message):
        function_of(op_of("own.div %a, %b : i8", own))(*operands)


@pytest.mark.parametrize("text", ["mask %a, %b : f32", "add %a, %b : f128", "add %a, %b : none"])
def test_some_types_have_no_meaning_to_run(own, text):
    op = op_of(f"own.{text}", own)
    assert scalar_function(op) is None and array_function(op) is None


@pytest.mark.parametrize(
    ("text", "operands", "expected"),
    [
        ("arith.addi %a, %b : i8", (POISON, 1), POISON),
        ("arith.addi %a, %b overflow<nsw> : i8", (127, 1), POISON),
        ("arith.addi %a, %b overflow<nsw> : i8", (-1, 1), 0),
        ("arith.addi %a, %b overflow<nuw> : i8", (-1, 1), POISON),
        ("arith.addi %a, %b overflow<nuw> : i8", (127, 1), -128),
        ("arith.subi %a, %b overflow<nuw> : i8", (0, 1), POISON),
        ("arith.muli %a, %b overflow<nsw> : i64", (2**32, 2**31), POISON),
        ("arith.muli %a, %b overflow<nuw> : i64", (2**32, 2**31), -(2**63)),
        ("arith.shli %a, %b : i8", (1, 8), POISON),
        ("arith.shli %a, %b overflow<nsw> : i8", (64, 1), POISON),
        ("arith.shrui %a, %b : i8", (1, -1), POISON),
        ("arith.shrsi %a, %b exact : i8", (-3, 1), POISON),
        ("arith.divsi %a, %b exact : i8", (7, 2), POISON),
        ("arith.divsi %a, %b : i8", (POISON, 2), POISON),
        ("arith.trunci %a overflow<nsw> : i16 to i8", (128,), POISON),
        ("arith.trunci %a overflow<nuw> : i16 to i8", (128,), -128),
        ("arith.fptosi %a : f32 to i8", (128.0,), POISON),
        ("arith.fptosi %a : f32 to i8", (-128.5,), -128),
        ("arith.fptoui %a : f32 to i8", (-1.0,), POISON),
        ("arith.fptoui %a : f32 to i8", (math.nan,), POISON),
        ("arith.mulf %a, %b fastmath<ninf> : f32", (2.0**100, 2.0**100), POISON),
        ("arith.mulf %a, %b fastmath<nnan> : f32", (2.0**100, 2.0**100), math.inf),
        ("arith.cmpf ult, %a, %b : f32", (math.nan, POISON), POISON),
        ("arith.select %p, %a, %b : i8", (1, 5, POISON), 5),
        ("arith.select %p, %a, %b : i8", (0, 5, POISON), POISON),
        ("arith.select %p, %a, %b : i8", (POISON, 5, 5), POISON),
        ("arith.truncf %a upward : f32 to f16", (2048.5,), 2050.0),
        ("arith.truncf %a toward_zero : f32 to f16", (-1e9,), -65504.0),
        ("arith.truncf %a to_nearest_away : f32 to f16", (2049.0,), 2050.0),
        ("math.clampf %a to [%b, %c] : f32", (5.0, 0.0, 2.0), 2.0),
        ("math.clampf %a to [%b, %c] : f32", (1.0, 0.0, 2.0), 1.0),
        ("math.clampf %a to [%b, %c] : f32", (1.0, 2.0, 0.0), POISON),
        ("math.isinf %a : f32", (-math.inf,), 1),
        ("math.isnormal %a : f32", (2.0**-126,), 1),
        ("math.isnormal %a : f32", (2.0**-127,), 0),
        ("complex.bitcast %a : complex<f32> to i64", (1 + 2j,), 0x40000000_3F800000),
    ],
)
def test_what_the_runner_cannot_show(text, operands, expected):
    op = op_of(text)
    assert repr(scalar_function(op)(*operands)) == repr(expected)
    assert array_function(op)(*operands).tolist() == (None if expected is POISON else expected)


@pytest.mark.parametrize("name", ["divsi", "remsi", "ceildivsi", "floordivsi"])
def test_the_lowest_integer_has_no_opposite(name):
    with pytest.raises(UndefinedBehavior, match="too large"):
        scalar_function(op_of(f"arith.{name} %a, %b : i8"))(-128, -1)


def test_arrays_broadcast_and_carry_poison():
    select = array_function(op_of("arith.select %p, %a, %b : i8"))
    partly = np.ma.MaskedArray(np.int8([1, 2]), [True, False])
    assert select([[True], [False]], partly, 7).tolist() == [[None, 2], [7, 7]]
    assert type(select([False], partly, 7)) is np.ndarray
    assert array_function(op_of("arith.divui %a, %b : i8"))(np.int8([]), 0).shape == (0,)


def test_select_passes_on_what_is_no_number():
    first, second = object(), object()
    select = scalar_function(op_of("arith.select %p, %a, %b : memref<2xf32>"))
    assert select(0, first, second) is second


def folded(own, body, fold=lambda module: apply_patterns(module, [])):
    text = f"func.func @f(%x: i8) -> i8 {{ {body}\n return %r : i8 }}"
    module = Context(func, own).parse(text)
    fold(module)
    return [line.strip() for line in str(module).strip().splitlines()[2:-2]]


def test_an_op_folds_with_no_hook(own):
    numbers = "%a = own.number 100 : i8\n%z = own.number 0 : i8\n"
    assert folded(own, f"{numbers}%r = own.add %a, %a : i8")[0] == "%0 = own.number -56 : i8"
    assert "own.div" in folded(own, f"{numbers}%r = own.div %a, %z : i8")[-2]
    assert "own.loud" in folded(own, f"{numbers}%r = own.loud %a, %a : i8")[-2]


def test_only_an_identity_is_part_of_the_fold(own):
    assert folded(own, "%z = own.number 0 : i8\n%r = own.add %x, %z : i8") == ["return %arg0 : i8"]
    assert "own.add" in folded(own, "%r = own.add %x, %x : i8")[0]
    assert "own.mask" in folded(own, "%r = own.add %x, %x : i8", canonicalize)[0]


@pytest.mark.parametrize("length", [1, 2, 3, 9])
@pytest.mark.parametrize(
    "link",
    [
        "arith.addi {}, %c : i1",
        "arith.xori {}, %c : i1",
        "arith.select %x, {}, %c : i1",
        "arith.select {}, %x, %c : i1",
        "arith.bitcast {} : i1 to i1",
    ],
)
def test_patterns_do_not_chase_a_ring(link, length):
    ring = [f"%v{at} = {link.format(f'%v{(at + 1) % length}')}" for at in range(length)]
    lines = ['%x = "t.x"() : () -> i1', "%c = arith.constant true", *ring]
    lines += [f"%out = {link.format('%v0')}", '"t.use"(%out) : (i1) -> ()']
    module = Context(arith, allow_unregistered=True).parse("\n".join(lines))
    canonicalize(module)
    module.verify()


def test_the_bundled_meanings_use_every_operator():
    """So `test_bundled_meanings.py` puts each through folding, scalars and arrays."""
    resolver, used = Resolver(), set()
    for name in ("arith", "index", "math", "complex"):
        for op in resolver.resolve(bundled_spec(name)).dialect.ops:
            terms = (*op.meaning.values.values(), *op.meaning.poison) if op.meaning else ()
            used |= {x.operator for term in terms for x in walk(term) if isinstance(x, Apply)}
    assert used == set(Operator)


# ---- The tools

OP = """dialect d;

/// An op.
op f {{
  operand x: i32;
  operand y: f32;
  attr flag: UnitAttr;
  result r: i32;
  {}
}}
"""


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("meaning x = 1;", "`x` is not a result"),
        ("meaning r = z;", "nothing named `z`"),
        ("meaning r = x & y;", "this is a float, but an integer belongs here"),
        ("meaning r = x / x;", "`/` does not apply to two integers"),
        ("meaning r = y;", "this is a float, but an integer belongs here"),
        ('meaning r = "one";', "this is a `string`"),
        ("meaning r = sqr(y);", "`sqr` is not a function of elements"),
        ("meaning r = max(x);", "`max` takes 2 arguments here"),
        ("meaning r = uint(x + 1);", "no type of its own"),
        ('meaning r = int(integral(y, "up"));', 'no rounding named "up"'),
        ("meaning r = r + 1;", "only `poison if` can read a result"),
        ("meaning r = x; undefined if r == 0;", "only `poison if` can read a result"),
        ("meaning r = x; meaning r = 1;", "given twice"),
        ("meaning r = len(x.users);", "only the op's elements, attributes and types"),
        ("meaning r = x in [1, 2];", "no lists of elements"),
        ("meaning r = x; result s: i32;", "no meaning to its result `s`"),
        ("meaning r = x; operand xs: Variadic<i32>;", "only single values"),
        ("meaning r = x; region body;", "only single values"),
        ("poison if x == 0;", "this op has none"),
        ("meaning r = x; poison x;", "expected `if`"),
    ],
)
def test_mistakes(body, message, run_irdef, tmp_path):
    (tmp_path / "d.irdef").write_text(OP.format(body))
    done = run_irdef("lint", tmp_path / "d.irdef")
    assert done.returncode == 1
    assert message in done.stdout + done.stderr


def test_the_keywords_can_name_fields(load_spec):
    spec = """dialect d; op f { operand poison: i8; operand undefined: i8; result meaning: i8;
        meaning meaning = poison + undefined; poison if poison == undefined;
        format "$poison `,` $undefined attr-dict `:` type($meaning)"; }"""
    op = op_of("d.f %a, %b : i8", load_spec(spec))
    assert scalar_function(op)(1, 2) == 3


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("meaning r = x + 1;", "meaning r = 1 + x;", None),
        ("", "meaning r = x;", None),
        ("meaning r = x; poison if x < 0;", "meaning r = x;", None),
        ("meaning r = x; undefined if x < 0;", "meaning r = x; poison if x < 0;", None),
        ("meaning r = x + 1;", "meaning r = x + 2;", "gives another meaning to `r`"),
        ("meaning r = x;", "meaning r = x; poison if flag and x < 0;", "gives poison under a new"),
        ("meaning r = 1;", "meaning r = 1; undefined if x == 0;", "is undefined under a new"),
        ("meaning r = x;", "", "has lost its meaning"),
        (
            "meaning r = x;",
            "attr nn: UnitAttr; meaning r = x; poison if nn and x < 0;",
            "attribute `nn`",
        ),
    ],
)
def test_breaking(old, new, message, run_irdef, tmp_path):
    for name, body in (("old", old), ("new", new)):
        (tmp_path / f"{name}.irdef").write_text(OP.format(body))
    done = run_irdef("breaking", tmp_path / "old.irdef", tmp_path / "new.irdef")
    found = re.findall(r"\[breaks-ir\].*", done.stdout + done.stderr)
    assert len(found) == bool(message)
    assert not message or message in found[0]


def test_fmt_doc_and_export(run_irdef, tmp_path):
    spec = tmp_path / "d.irdef"
    spec.write_text(OP.format('meaning r=x+1;poison   if(x<0);undefined if -x>0,"no";'))
    run_irdef("fmt", spec)
    statements = ["meaning r = x + 1;", "poison if (x < 0);", 'undefined if -x > 0, "no";']
    assert spec.read_text() == OP.format("\n  ".join(statements))
    assert "\n".join(statements) in run_irdef("doc", spec).stdout
    for target in ("ods", "irdl"):
        assert (
            "the meaning of `d.f` is left out" in run_irdef("export", "--to", target, spec).stderr
        )


@pytest.mark.parametrize("uses", ["fn", "let"])
def test_a_meaning_that_doubles_at_each_step_is_refused(uses, run_irdef, tmp_path):
    functions = [f"fn f{n + 1}(a: int) -> int = f{n}(a + a);" for n in range(40)]
    lets = [f"let v{n + 1} = v{n} + v{n};" for n in range(40)]
    text = {
        "fn": OP.format("meaning r = f40(x);") + "fn f0(a: int) -> int = a;" + "".join(functions),
        "let": OP.format(f"let v0 = x; {''.join(lets)} meaning r = v40;"),
    }
    (tmp_path / "d.irdef").write_text(text[uses])
    done = run_irdef("lint", tmp_path / "d.irdef")
    assert "error[limit]" in done.stdout + done.stderr


def test_a_vast_shift_has_no_meaning(load_spec):
    spec = """dialect d; op f { operand x: i8; attr by: I64Attr; result r: i8; meaning r = x << by;
        format "$x attr-dict `:` type($r)"; }"""
    assert scalar_function(op_of("d.f %a {by = 2} : i8", d := load_spec(spec)))(3) == 12
    assert scalar_function(op_of(f"d.f %a {{by = {2**60}}} : i8", d)) is None
