"""The prover is held against the generated verifiers."""

import itertools

import irdef
from irdef.lint.logic import Translator, conjunction, implies, is_impossible
from irdef.resolver import Resolver
from irdef.runtime import Block, Context, VerifyError

CONSTRAINTS = """
    AnyType; AnyInteger; AnySignlessInteger; i32; i8 | i32; AnyI<32>; si32; index; AnyFloat; f32;
    AnyInteger where self.width > 8; AnyInteger where not self.width >= 32; Like<i32>; FloatLike;
    AnyShaped; RankedType; AnyTensor; AnyRankedTensor; TensorOf<f32>; tensor<4xf32>; AnyVector;
    TensorRankOf<AnyType, 2>; AnyStaticShapeTensor; vector<4xf32>; MemRefOf<i32>; TupleOf<i32>;
    TupleOf<AnyInteger>; AnyType where element(self) == f32; AnyType where self is not AnyTensor
"""
TYPES = """
    i8; i16; i32; i64; si32; index; f16; f32; tensor<4xf32>; tensor<?xf32>; tensor<2x2xi32>;
    tensor<*xf32>; tensor<*xi8>; tensor<2x?xf32>; tensor<2x2xf32>; tensor<4xf32, "e">;
    vector<4xf32>; vector<[4]xf32>; vector<2xi32>; memref<4xi32>; memref<*xf32>; tuple<>;
    tuple<i32>; tuple<i8>; tuple<f32>
"""


def admits(op, type_):
    try:
        op(Block().add_argument(type_)).verify()
    except VerifyError:
        return False
    return True


def test_no_proof_is_wrong_and_most_truths_are_proved(tmp_path):
    path = tmp_path / "d.irdef"
    ops = (f"op a{i} {{ operand x: {text}; }}" for i, text in enumerate(CONSTRAINTS.split(";")))
    path.write_text("dialect d;" + "".join(ops))
    resolved, module = Resolver().resolve(path), irdef.load(path)
    translator = Translator()
    with Context(module) as context:
        types = [context.parse_type(text) for text in TYPES.split(";")]
        cases = [
            (
                op.fields[0].constraint,
                {each for each in types if admits(getattr(module, op.ref.python_name), each)},
            )
            for op in resolved.dialect.ops
        ]
    subsets = proved = 0
    for (one, some), (other, others) in itertools.permutations(cases, 2):
        tests = translator.admits(one), translator.admits(other)
        assert some <= others or not implies(*tests), (one.text, other.text)
        assert not (some & others and is_impossible(conjunction(tests))), (one.text, other.text)
        subsets += some <= others
        proved += implies(*tests)
    assert proved >= 0.85 * subsets
