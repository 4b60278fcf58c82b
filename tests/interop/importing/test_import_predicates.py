"""C++ predicates, each with something that it admits and something that it does not."""

import pytest

import irdef
from irdef.runtime import Context, IRError

SHAPED = "::llvm::cast<::mlir::ShapedType>($_self)"
INTEGER = "::llvm::cast<::mlir::IntegerAttr>($_self)"
NUMBER = f"{INTEGER}.getInt()"


def cpp(code, base="AnyType"):
    return f"ConfinedType<{base}, [CPred<[{{{code}}}]>]>"


TYPES = [
    ("TensorOf<[F32, I8]>", "tensor<*xi8>", "tensor<2xf16>"),
    ("2DTensorOf<[F32]>", "tensor<?x2xf32>", "tensor<2xf32>"),
    ("StaticShapeMemRefOf<[Index]>", "memref<2xindex>", "memref<?xindex>"),
    ("FixedVectorOfLengthAndType<[4, 8], [I16]>", "vector<2x4xi16>", "vector<[4]xi16>"),
    ("Complex<F64>", "complex<f64>", "complex<f32>"),
    ("TupleOf<[I1]>", "tuple<i1, i1>", "tuple<i1, i8>"),
    ("UnsignedIntOfWidths<[8, 16]>", "ui16", "i16"),
    ('TypeOrValueSemanticsContainer<F8E5M2, "">', "vector<2xf8E5M2>", "memref<2xf8E5M2>"),
    ("Type<Neg<Or<[I1.predicate, F32.predicate]>>>", "i2", "f32"),
    (cpp("$_self.getIntOrFloatBitWidth() % 0x8 == 0", "AnyInteger"), "i24", "i20"),
    (cpp("isa<IndexType, mlir::FloatType>($_self) /* either */"), "bf16", "i32"),
    (cpp(f"{SHAPED}.getShape().back() >= 2 * {SHAPED}.getRank()"), "tensor<1x4xi1>", "i1"),
    (
        cpp(f"llvm::none_of({SHAPED}.getShape(), [](int64_t n) {{ return n == 3; }})"),
        "tensor<2x?xi1>",
        "tensor<2x3xi1>",
    ),
    (
        cpp(f"[&] {{ auto t = {SHAPED}; if (t.getRank() < 1) return true; return false; }}()"),
        "tensor<i1>",
        "tensor<2xi1>",
    ),
    # What cannot be translated accepts, negated or not, and the rest still holds.
    (cpp("!acme::isOdd($_self) && !$_self.isInteger(8)", "AnyInteger"), "i16", "i8"),
    ('Type<Neg<Or<[CPred<"isOdd($_self)">, F32.predicate]>>>', "f16", "f32"),
    (cpp("[&] { for (;;) {} }()", "AnyFloat"), "f16", "i1"),
    ('TensorOf<[Type<CPred<"isa<acme::Lost>($_self)">>]>', "tensor<i1>", "i1"),
]
ATTRIBUTES = [
    ("ConfinedAttr<I32Attr, [IntMinValue<2>, IntMaxValue<4>]>", "4 : i32", "5 : i32"),
    ("ConfinedAttr<I64Attr, [IntPowerOf2]>", "8", "6"),
    ("ConfinedAttr<I64ArrayAttr, [ArrayMinCount<2>]>", "[1, 2]", "[1]"),
    ("ConfinedAttr<I64ArrayAttr, [IntArrayNthElemEq<0, 7>]>", "[7, 2]", "[2, 7]"),
    (
        "ConfinedAttr<DenseI32ArrayAttr, [DenseArraySorted<DenseI32ArrayAttr>]>",
        "array<i32: 1, 2>",
        "array<i32: 2, 1>",
    ),
    ("TypeAttrOf<AnyFloat>", "f16", "i1"),
    ("RankedI32ElementsAttr<[2]>", "dense<1> : tensor<2xi32>", "dense<1> : tensor<3xi32>"),
    ('TypedArrayAttrBase<F32Attr, "">', "[1.0 : f32]", "[1.0]"),
    ("AnyAttrOf<[StrAttr, I8Attr]>", '"a"', "1"),
    (
        f'ConfinedAttr<I8Attr, [AttrConstraint<CPred<"{INTEGER}.getInt() != -1">>]>',
        "1 : i8",
        "-1 : i8",
    ),
    # C++ rounds towards zero, and wraps what has no sign.
    *(
        (
            f'ConfinedAttr<I32Attr, [AttrConstraint<CPred<"{code}">>]>',
            f"{good} : i32",
            f"{bad} : i32",
        )
        for code, good, bad in [
            (f"{NUMBER} % 2 == 1", 3, -3),
            (f"{NUMBER} / 2 == 0", -1, -2),
            (f"static_cast<uint8_t>({NUMBER}) == 255", -1, 256),
            (f"int8_t({NUMBER}) < 0", 128, -256),
            (f"unsigned({NUMBER}) - 1 < 8", 8, 0),
            (f"{NUMBER} < 8ul", 7, -1),
            (f"{INTEGER}.getValue().getZExtValue() > 8", -1, 8),
        ]
    ),
]


@pytest.fixture(scope="module")
def context(import_shop, tmp_path_factory):
    folder = tmp_path_factory.mktemp("predicates")
    lines = ['include "mlir/IR/OpBase.td"', 'def D : Dialect { let name = "d"; }']
    for role, cases in (("results", TYPES), ("arguments", ATTRIBUTES)):
        dag = "outs" if role == "results" else "ins"
        lines += (
            f'def {dag}{n} : Op<D, "{dag}{n}"> {{ let {role} = ({dag} {constraint}:$x); }}'
            for n, (constraint, _, _) in enumerate(cases)
        )
    (folder / "D.td").write_text("\n".join(lines))
    done = import_shop(folder, folder / "D.td")
    assert done.returncode == 0, done.stderr
    return Context(irdef.load(folder / "d.irdef"))


@pytest.mark.parametrize("number", range(len(TYPES)))
def test_type(context, number):
    _, good, bad = TYPES[number]
    context.parse(f'%0 = "d.outs{number}"() : () -> {good}')
    with pytest.raises(IRError, match="must be"):
        context.parse(f'%0 = "d.outs{number}"() : () -> {bad}')


@pytest.mark.parametrize("number", range(len(ATTRIBUTES)))
def test_attribute(context, number):
    _, good, bad = ATTRIBUTES[number]
    context.parse(f'"d.ins{number}"() <{{x = {good}}}> : () -> ()')
    with pytest.raises(IRError, match="must be"):
        context.parse(f'"d.ins{number}"() <{{x = {bad}}}> : () -> ()')
