"""In a graph region, such as a module's body, a value may feed back into the ops it comes from."""

import random

import pytest

from irdef.rewrite import (
    ConversionTarget,
    apply_patterns,
    canonicalize,
    conversion,
    convert,
    patterns_of,
)
from irdef.runtime import Context

# A capital stands for any value of its type in `TYPES`, those defined later too.
SHAPES = {
    "W": [
        '"x.reg"(W) : (i8) -> i8',
        *(f"arith.constant {number} : i8" for number in (0, 1, -1)),
        *(f"arith.{name} W, W : i8" for name in ("addi", "subi", "muli", "xori", "andi", "maxsi")),
        "arith.select B, W, W : i8",
        "arith.trunci L : i16 to i8",
        "arith.extui B : i1 to i8",
        "arith.index_cast I : index to i8",
        "builtin.unrealized_conversion_cast L : i16 to i8",
        "scf.if B -> i8 { scf.yield W : i8 } else { scf.yield W : i8 }",
        "scf.execute_region -> i8 { scf.yield W : i8 }",
        "scf.index_switch I -> i8 case 0 { scf.yield W : i8 } default { scf.yield W : i8 }",
        "scf.for %i = I to I step %one iter_args(%a = W) -> i8 { scf.yield W : i8 }",
        "scf.for %i = I to I step %one iter_args(%a = W) -> i8 { scf.yield %a : i8 }",
        "scf.while (%a = W) : (i8) -> i8 { scf.condition(B) %a : i8 }"
        " do { ^bb0(%b: i8): scf.yield W : i8 }",
    ],
    "B": [
        "arith.constant true",
        "arith.constant false",
        "arith.cmpi eq, W, W : i8",
        "arith.xori B, B : i1",
        "arith.select B, B, B : i1",
        "arith.trunci W : i8 to i1",
    ],
    "L": [
        "arith.extui W : i8 to i16",
        "arith.extsi W : i8 to i16",
        "builtin.unrealized_conversion_cast W : i8 to i16",
    ],
    "I": [
        "index.constant 0",
        "index.constant 1",
        "index.add I, I",
        "arith.index_cast W : i8 to index",
    ],
}
TYPES = {"W": "i8", "B": "i1", "L": "i16", "I": "index"}
COUNT = 3


def circuit(seed):
    choose = random.Random(seed).choice
    lines = ["%one = index.constant 1"]
    for kind, shapes in SHAPES.items():
        for number in range(COUNT):
            text = (f"%{c}{choose(range(COUNT))}" if c in SHAPES else c for c in choose(shapes))
            lines.append(f"%{kind}{number} = {''.join(text)}")
        lines.append(f'"x.out"(%{kind}0) : ({TYPES[kind]}) -> ()')
    return "\n".join(lines)


def body(module):
    module.verify()
    return [line.strip() for line in str(module).rstrip().splitlines()[1:-1]]


def test_any_circuit_has_a_canonical_form(ctx):
    for seed in range(1100):
        module = ctx.parse(circuit(seed), f"seed {seed}")
        canonicalize(module)
        module.verify()


def test_a_register_with_a_constant_enable_holds_its_value(ctx):
    module = ctx.parse("""
        %t = arith.constant true
        %q = "x.reg"(%d) : (i8) -> i8
        %z = arith.constant 0 : i8
        %d = scf.if %t -> i8 { scf.yield %q : i8 } else { scf.yield %z : i8 }
    """)
    canonicalize(module)
    assert body(module) == ['%0 = "x.reg"(%0) : (i8) -> i8']


@pytest.mark.parametrize(
    ("source", "left"), [("%q", ['%0 = "x.reg"(%0) : (i1) -> i1']), ("%d", None)]
)
def test_a_pattern_of_a_spec_goes_through_a_register_and_leaves_a_ring(load_spec, source, left):
    g = load_spec("""
        dialect g;
        op inv { traits Pure; operand x: i1; result y: i1; format "$x attr-dict"; }
        pattern Twice = inv(inv(x)) -> x;
    """)
    text = f'%q = "x.reg"(%d) : (i1) -> i1\n%n = g.inv {source}\n%d = g.inv %n'
    module = Context(g, allow_unregistered=True).parse(text)
    before = body(module)
    apply_patterns(module, patterns_of(g))
    assert body(module) == (left or before)


def test_an_op_that_feeds_itself_is_converted(t, ctx):
    @conversion(on=t.SubOp)
    def lower(op, adaptor, rewriter):
        rewriter.replace(op, t.AddOp(adaptor.lhs, adaptor.rhs))
        return True

    module = ctx.parse("%0 = t.sub %0, %0")
    convert(module, ConversionTarget(illegal=[t.SubOp]), [lower])
    assert body(module) == ["%0 = t.add %0, %0"]
