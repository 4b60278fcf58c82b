"""Names and defaults that ODS allows, and that a spec or Python must bend to."""

import pytest

import irdef
from irdef.runtime import Context

SOURCE = """
include "mlir/IR/OpBase.td"
include "mlir/IR/EnumAttr.td"

def D : Dialect { let name = "async"; let cppNamespace = "::d"; }

def Shape : I32EnumAttr<"Shape", "", [
    I32EnumAttrCase<"None", 0, "a-b">, I32EnumAttrCase<"none", 1, "None">,
    I32EnumAttrCase<"If", 2, "if">]> { let cppNamespace = "::d"; }

def ClashOp : Op<D, "clash", [AllTypesMatch<["in", "in_", "size", "r"]>]> {
  let arguments = (ins AnyType:$in, AnyType:$in_, AnyType:$fooBar, I32Attr:$foo_bar, I8Attr:$size);
  let results = (outs AnyType:$r);
  let assemblyFormat = "$in `,` $in_ `,` $fooBar attr-dict `:` type($fooBar)";
}

def PlainOp : Op<D, "plain"> {
  let arguments = (ins DefaultValuedAttr<Shape, "Shape::If">:$shape,
    DefaultValuedAttr<F64Attr, "llvm::APFloat(1e-3)">:$step,
    DefaultValuedStrAttr<StrAttr, "hi">:$word,
    DefaultValuedAttr<I64ArrayAttr, "{1, static_cast<int64_t>(-2)}">:$list,
    DefaultValuedAttr<I32Attr, "kLimit">:$limit, IntArrayProp<I32Prop>:$sizes);
}

def DashOp : Op<D, "a-b">;
"""


@pytest.fixture(scope="module")
def folder(import_shop, tmp_path_factory):
    folder = tmp_path_factory.mktemp("names")
    (folder / "D.td").write_text(SOURCE)
    done = import_shop(folder, folder / "D.td")
    assert done.returncode == 0, done.stderr
    return folder


def test_operands_give_way_to_attributes_and_each_other(folder):
    module = irdef.load(folder / "async.irdef")
    parsed = Context(module).parse("""
        %a, %b = builtin.unrealized_conversion_cast to i8, f32
        %r = async.clash %a, %a, %b {foo_bar = 7 : i32, size = 1 : i8} : f32
    """)
    [op] = parsed.walk(module.ClashOp)
    assert (op.foo_bar, str(op.foo_bar_operand.type), str(op.r.type)) == (7, "f32", "i8")


def test_defaults_are_translated_or_reported(folder):
    module = irdef.load(folder / "async.irdef")
    with Context(module):
        op = module.PlainOp([4])
    assert (op.shape, op.step, op.word, list(op.list)) == (2, 0.001, "hi", [1, -2])
    assert (op.limit, list(op.sizes)) == (None, [4])
    assert "kLimit" in (folder / "async.report.md").read_text()


def test_an_op_that_no_spec_can_name_is_reported(folder):
    assert "`async.a-b`" in (folder / "async.report.md").read_text()
