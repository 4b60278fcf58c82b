"""What many ops share is known already, or is finished once."""

import re

import pytest

import irdef
from irdef.runtime import Context, IRError

SOURCE = """
include "mlir/IR/OpBase.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/FunctionInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"

def D : Dialect { let name = "d"; }
class D_Op<string name, list<Trait> traits = []> : Op<D, name, traits>;

class Listed<string name, string more> : D_Op<name> {
  let arguments = (ins Variadic<Index>:$at, DenseI64ArrayAttr:$static_at);
  let assemblyFormat = "custom<DynamicIndexList>($at, $static_at" # more # ") attr-dict";
}
def D_Square : Listed<"square", "">;
def D_Round : Listed<"round", [{, "{}", "::mlir::AsmParser::Delimiter::Paren"}]>;
def D_Angled : Listed<"angled", [{, "nullptr", "AsmParser::Delimiter::LessGreater"}]>;

def D_Global : D_Op<"global", [Symbol]> {
  let arguments = (ins SymbolNameAttr:$sym_name, OptionalAttr<StrAttr>:$sym_visibility);
  let assemblyFormat = "custom<SymbolVisibility>($sym_visibility) $sym_name attr-dict";
}
class Named<string name, string syntax> : D_Op<name> {
  let arguments = (ins StrAttr:$name);
  let results = (outs I1:$result);
  let assemblyFormat = "`of` `` " # syntax;
}
def D_Wire : Named<"wire", "custom<ImplicitSSAName>($name) attr-dict">;
def D_Reg : Named<"reg", "custom<ImplicitSSAName>(attr-dict)">;

def D_Func : D_Op<"func", [FunctionOpInterface, NoTerminator, IsolatedFromAbove]> {
  let arguments = (ins SymbolNameAttr:$sym_name, TypeAttrOf<FunctionType>:$function_type,
                       OptionalAttr<DictArrayAttr>:$arg_attrs,
                       OptionalAttr<DictArrayAttr>:$res_attrs);
  let regions = (region AnyRegion:$body);
  let hasCustomAssemblyFormat = 1;
}
def D_Split : D_Op<"split"> {
  let results = (outs I1:$low, I1:$high);
  let assemblyFormat = "attr-dict";
}

def Wide : Type<AnyInteger.predicate>, BuildableType<"$_builder.getI64Type()">;
def D_Size : D_Op<"size"> {
  let results = (outs Wide:$size);
  let assemblyFormat = "attr-dict";
}
def D_Copy : D_Op<"copy", [SameOperandsAndResultType]> {
  let arguments = (ins AnyTensor:$x);
  let results = (outs AnyTensor:$y);
  let assemblyFormat = "$x attr-dict `:` type($x)";
}

foreach n = ["a", "b", "c"] in def D_Call#n : D_Op<"call." # n> {
  let arguments = (ins Index:$x);
  let hasCustomAssemblyFormat = 1;
  let extraClassDefinition = [{
    ParseResult $cppClass::parse(OpAsmParser &parser, OperationState &result) {
      return parseUsualOp(parser, result, 1, 0);
    }
  }];
}
foreach n = ["a", "b"] in def D_Tag#n : D_Op<"tag." # n> {
  let arguments = (ins Optional<AnyType>:$x);
  let assemblyFormat = "custom<Tag>($x, type($x)) `[` `]` attr-dict";
}
"""
EXTENSION = """
extend template ParseUsualOp { format "`(` operands `)` attr-dict"; }
fragment Tag(x, typed) { format "(`(` $x^ `:` type($typed) `)`)?"; }
"""
VALUES = "%0, %1 = builtin.unrealized_conversion_cast to index, tensor<?xi8>\n"


@pytest.fixture(scope="module")
def folder(tblgen, run_irdef, tmp_path_factory):
    folder = tmp_path_factory.mktemp("shared")
    (folder / "D.td").write_text(SOURCE)
    done = run_irdef("import", folder / "D.td", "--tblgen", tblgen, "-o", folder)
    assert done.returncode == 0, done.stderr
    (folder / "d.extend.irdef").write_text(EXTENSION)
    return folder


@pytest.fixture(scope="module")
def printed(folder):
    dialect = irdef.load(folder / "d.irdef")

    def run(line):
        module = Context(dialect).parse(VALUES + line)
        generic = module.to_text(generic=True)
        assert (
            Context(dialect).parse(str(module)).to_text(generic=True) == generic or "global" in line
        )
        lines = str(module).strip().splitlines()[2:-1]
        return "\n".join(each[2:] for each in lines).replace("%0#", "%")

    return run


@pytest.mark.parametrize(
    "line",
    [
        "d.square [1, %0]",
        "d.round (1, %0)",
        "d.angled <%0, 2>",
        "d.round ()",
        "d.global private @g",
        "d.global public @g",
        "%clock = d.wire of",
        '%a_b = d.wire of name "a b"',
        "%clock = d.reg of {other = true}",
        '%a_b = d.reg of {name = "a b"}',
        "d.func @f(i32 {d.a}) -> i8",
        "d.func private @f(%arg0: i32) attributes {b} {\n}",
        "%low, %high = d.split",
        "%1 = d.size",
        '%1 = "d.size"() : () -> i8',
        "%1 = d.copy %1 : tensor<?xi8>",
        '%1 = "d.copy"(%1) : (tensor<?xi8>) -> tensor<4xi8>',
        "d.call.a(%0)",
        "d.call.c(%0)",
        "d.tag.a (%0 : index)[]",
        "d.tag.b []",
    ],
)
def test_an_op_prints_as_it_was_written(printed, line):
    assert printed(line.replace("%1 =", "%2 =")) == line


def test_a_name_may_stand_among_other_attributes(printed):
    assert printed('%x = d.reg of {a, name = "y"}') == "%y = d.reg of {a}"


def test_a_symbol_without_a_visibility_is_public(printed):
    assert printed("d.global @g") == "d.global public @g"


def test_a_functions_block_must_fit_its_signature(printed):
    with pytest.raises(IRError, match="entry block"):
        printed(
            '"d.func"() <{sym_name = "f", function_type = () -> ()}> ({^b(%x: i1):}) : () -> ()'
        )


def test_the_report_has_a_task_for_each_cause_with_the_most_ops_first(folder):
    report = (folder / "d.report.md").read_text()
    assert re.findall(r"^## .*: `(\w+)` \((\d) ops\)", report, re.MULTILINE) == [
        ("ParseUsualOp", "3"),
        ("Tag", "2"),
    ]
    assert "extend template ParseUsualOp {" in report
