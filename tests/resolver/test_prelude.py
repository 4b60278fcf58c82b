"""The prelude's constraints and traits."""

import re
from importlib import resources

import pytest

from irdef.runtime import Context, Operation, VerifyError

PRELUDE = resources.files("irdef.resolver").joinpath("prelude.irdef").read_text(encoding="utf-8")

# A constraint, what it admits, and what it refuses.
TYPES = [
    ("AnySignlessInteger", "i0", "si8"),
    ("AnyI<8>", "ui8", "i9"),
    ("SignlessIntOfWidths<[8, 16]>", "i16", "i32"),
    ("Complex<AnyFloat>", "complex<f16>", "complex<i8>"),
    ("TupleOf<i1, f32>", "tuple<f32, i1>", "tuple<i8>"),
    ("TensorOf<[i1, f32]>", "tensor<*xf32>", "vector<2xf32>"),
    ("TensorRankOf<AnyType, 1, 2>", "tensor<?x2xi1>", "tensor<i1>"),
    ("AnyStaticShapeTensor", "tensor<0xi1>", "tensor<?xi1>"),
    ("VectorOfLengthAndType<[4], [i8]>", "vector<2x2xi8>", "vector<2xi8>"),
    ("FixedVectorOfRankAndType<[1], [i8]>", "vector<2xi8>", "vector<[2]xi8>"),
    ("AnyStridedMemRef", "memref<2xi8>", "memref<4xi8, affine_map<(i) -> (i mod 2)>>"),
    ("Like<AnyFloat>", "vector<[2]xf16>", "memref<2xf16>"),
    ("tensor<2x?xcomplex<f32>>", "tensor<2x?xcomplex<f32>>", "tensor<2x2xcomplex<f32>>"),
]
ATTRIBUTES = [
    ("BoolAttr", "false", "0 : i8"),
    ("UI8Attr", "255 : ui8", "1 : i8"),
    ("StrAttr", '"a"', '"a" : i8'),
    ("FlatSymbolRefAttr", "@a", "@a::@b"),
    ("TypeAttrOf<AnyFloat>", "f32", "i32"),
    ("I32ArrayAttr", "[1 : i32]", "[1]"),
    ("DenseBoolArrayAttr", "array<i1: true>", "array<i8: 1>"),
    ("LocationAttr", 'loc("a")', '"a"'),
    ("LocationArrayAttr", "[loc(unknown)]", "[1]"),
    ("RankedI64ElementsAttr<2>", "dense<1> : tensor<2xi64>", "dense<1> : tensor<3xi64>"),
    ("TypedAttr", "1.0 : f32", "unit"),
]
# A trait, and the types of two operands and a result that it admits, and that it refuses.
TRAITS = [
    ("SameOperandsAndResultType", "i1 i1 i1", "tensor<?xi1> tensor<2xi1> tensor<2xi1>"),
    ("SameTypeOperands", "i1 i1 f32", "i1 f32 f32"),
    ("AllTypesMatch<a, r>", "i1 f32 i1", "i1 i1 f32"),
    ("AllRanksMatch<a, b>", "tensor<?xi1> vector<2xi8> i1", "tensor<*xi1> tensor<*xi1> i1"),
    ("SameOperandsShape", "tensor<?xi1> tensor<2xi8> i1", "tensor<2xi1> i1 i1"),
    ("SameOperandsAndResultElementType", "tensor<2xi1> i1 i1", "i1 i1 tensor<i8>"),
    (
        "SameOperandsAndResultShape",
        "tensor<*xi1> tensor<?xi1> tensor<2xi8>",
        "tensor<2xi1> tensor<?xi1> tensor<3xi1>",
    ),
    (
        "ResultsBroadcastableShape",
        "tensor<1x3xi1> tensor<2x1xi1> tensor<2x?xi1>",
        "tensor<2xi1> tensor<3xi1> tensor<?xi1>",
    ),
    ("Elementwise", "i1 vector<2xi8> vector<2xf32>", "i1 vector<2xi8> i8"),
]


def test_every_constraint_without_generics_can_be_used(load_spec):
    names = re.findall(r"^constraint (\w+) =", PRELUDE, re.MULTILINE)
    fields = (f"param p{n}: {name};" for n, name in enumerate(names) if "Region" not in name)
    usable = [each for each in fields if "Successor" not in each]
    d = load_spec(f"dialect d; type t {{ {' '.join(usable)} }}")
    assert len(d.TType.PARAMETERS) == len(usable) > 150


def holds(op):
    try:
        op.verify()
    except VerifyError:
        return False
    return True


@pytest.mark.parametrize(("constraint", "good", "bad"), TYPES + ATTRIBUTES)
def test_a_constraint(load_spec, constraint, good, bad):
    is_type = (constraint, good, bad) in TYPES
    field = f"{'result' if is_type else 'attr'} x: {constraint}"
    with Context(load_spec(f"dialect d; op o {{ {field}; }}")) as ctx:
        made = [
            Operation.create("d.o", result_types=[ctx.parse_type(text)])
            if is_type
            else Operation.create("d.o", attributes={"x": ctx.parse_attribute(text)})
            for text in (good, bad)
        ]
    assert list(map(holds, made)) == [True, False]


@pytest.mark.parametrize(("trait", "good", "bad"), TRAITS)
def test_a_trait(load_spec, trait, good, bad):
    fields = "operand a: AnyType; operand b: AnyType; result r: AnyType;"
    ctx = Context(load_spec(f"dialect d; op o {{ traits {trait}; {fields} }}"))
    verdicts = []
    for text in (good, bad):
        a, b, r = text.split()
        source = f"%0:2 = builtin.unrealized_conversion_cast to {a}, {b}"
        use = f'%1 = "d.o"(%0#0, %0#1) : ({a}, {b}) -> {r}'
        verdicts.append(holds(ctx.parse(f"{source}\n{use}", verify=False)))
    assert verdicts == [True, False]
