"""An import never makes irdef refuse or change IR that it read before."""

import pytest

import irdef
from irdef.runtime import Context, IRError

SOURCE = """
include "mlir/IR/OpBase.td"
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/RegionKindInterface.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
def D : Dialect { let name = "d"; let cppNamespace = "::d"; }
def Odd : TypeDef<D, "Odd"> {
  let mnemonic = "odd";
  let parameters = (ins "int":$n);
  let hasCustomAssemblyFormat = 1;
}
class Making<string name, list<Trait> traits> : Op<D, name, traits> {
  let results = (outs I32:$r);
}
def : Making<"pure", [Pure]>;
def : Making<"declared", [RecursiveMemoryEffects,
                          DeclareOpInterfaceMethods<MemoryEffectsOpInterface>]>;
def : Making<"inline", [RecursiveMemoryEffects]> {
  let extraClassDeclaration = "void getEffects(Effects &effects);";
}
def : Making<"writes", [Pure, MemoryEffects<[MemWrite]>]>;
def : Op<D, "use"> {
  let arguments = (ins Odd:$x);
  let assemblyFormat = "$x attr-dict `:` type($x)";
}
def Hot : TypeInterface<"Hot"> { let cppNamespace = "::d"; }
def : TypeDef<D, "Fire", [Hot]> { let mnemonic = "fire"; }
def : Op<D, "heat"> { let arguments = (ins Hot:$x); }
def : Op<D, "same", [SameOperandsAndResultType]> {
  let arguments = (ins AnyTensor:$x);
  let results = (outs AnyTensor:$y);
}
def : Op<D, "alike", [TypesMatchWith<"alike", "x", "y", "$_self", "::d::isAlike">]> {
  let arguments = (ins AnyType:$x);
  let results = (outs AnyType:$y);
}
def : Op<D, "graph", [DeclareOpInterfaceMethods<RegionKindInterface>, NoTerminator]> {
  let regions = (region SizedRegion<1>:$body);
}
def Price : Property<"int64_t"> { let convertToAttribute = "return asText($_storage);"; }
def Few : ConfinedProp<I32Prop, CPred<"$_self < 4">>;
def : Op<D, "rest"> {
  let arguments = (ins Price:$price, DefaultValuedProp<Few, "1">:$few);
  DerivedAttr size = DerivedAttr<"int", "return 1;">;
  let extraClassDefinition = "int $cppClass::one() { return 1; }";
}
def : Op<D, "flag"> { let arguments = (ins UnitProp:$on); }
def : Op<D, "count", [PredOpTrait<"few", CPred<"getN() < 8">>]> {
  let arguments = (ins I32Attr:$n);
}
"""


@pytest.fixture(scope="module")
def spec(import_shop, tmp_path_factory):
    folder = tmp_path_factory.mktemp("meaning")
    (folder / "D.td").write_text(SOURCE)
    (folder / "Part.td").write_text('def : TypeDef<D, "Part">;')
    done = import_shop(folder, folder / "D.td")
    assert done.returncode == 0, done.stderr
    return folder / "d.irdef"


def after_cse(run_irdef, spec, name):
    path = spec.with_name("in.mlir")
    path.write_text(f'func.func @f() {{ %0 = "d.{name}"() : () -> i32 return }}')
    done = run_irdef("opt", "--spec", spec, "--cse", path)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.parametrize("name", ["pure", "declared", "inline", "writes"])
def test_only_an_op_known_to_do_nothing_is_removed(spec, run_irdef, name):
    assert (f"d.{name}" in after_cse(run_irdef, spec, name)) == (name != "pure")


@pytest.mark.parametrize(
    "line", ["// Mine.", "// Imported whole by irdef, which keeps your edits."]
)
def test_effects_that_the_first_release_dropped_are_unknown(tmp_path, run_irdef, line):
    spec = tmp_path / "d.irdef"
    spec.write_text(f"{line}\ndialect d; op o {{ traits RecursiveMemoryEffects; result r: i32; }}")
    assert ("d.o" in after_cse(run_irdef, spec, "o")) == ("Imported" in line)


def test_the_getter_of_a_signless_attribute_has_no_sign(spec):
    context = Context(irdef.load(spec))
    context.parse('"d.count"() <{n = 7 : i32}> : () -> ()')
    with pytest.raises(IRError, match="few"):
        context.parse('"d.count"() <{n = -1 : i32}> : () -> ()')


def using(name, operand, result):
    start = f"%0 = builtin.unrealized_conversion_cast to {operand}"
    return f'{start}\n"d.{name}"(%0) : ({operand}) -> ({result})'


@pytest.mark.parametrize(
    "text",
    [
        using("heat", "!d.fire", ""),
        using("heat", "!e.oven", ""),
        using("same", "tensor<?xi8>", "tensor<2xi8>"),
        using("alike", "i8", "i16"),
        '"d.graph"() ({ %0 = "d.alike"(%0) : (i8) -> i8 }) : () -> ()',
        '"d.rest"() <{price = "5 cents"}> : () -> ()',
    ],
)
def test_what_cpp_may_accept_is_read(spec, load_spec, text):
    Context(irdef.load(spec), load_spec("dialect e; type oven;")).parse(text)


@pytest.mark.parametrize(
    ("text", "error"),
    [
        (using("heat", "!d.odd", ""), "Hot"),
        (using("heat", "i8", ""), "Hot"),
        (using("same", "tensor<3xi8>", "tensor<2xi8>"), "shapes"),
        (using("same", "tensor<2xi8>", "tensor<2xi1>"), "element type"),
        (using("same", "tensor<2xi8>", "tensor<2xi8, 1>"), "encoding"),
    ],
)
def test_what_ods_rules_out_is_refused(spec, text, error):
    with pytest.raises(IRError, match=error):
        Context(irdef.load(spec)).parse(text)


@pytest.mark.parametrize(
    ("subject", "words"),
    [
        ("d", "Part.td cannot be evaluated"),
        ("d", "its parser of types"),
        ("d.declared", "its effects are written in C++"),
        ("d.alike", "isAlike"),
        ("d.rest", "derived attribute"),
        ("d.rest", "methods"),
        ("d.rest", "the predicate on \\`few"),
        ("d.rest", "price"),
    ],
)
def test_what_is_dropped_is_listed(spec, subject, words):
    report = spec.with_name("d.report.md").read_text("utf-8").splitlines()
    assert any(line.startswith(f"- `{subject}`") and words in line for line in report)


def test_a_property_stays_one(spec):
    assert "attr few: Prop<I32Attr> = 1;" in spec.read_text("utf-8")


def test_a_format_may_leave_out_the_name_of_what_is_kept(spec):
    text = "%0 = builtin.unrealized_conversion_cast to !d.odd<1 x 2>\nd.use %0 : <1 x 2>"
    context = Context(irdef.load(spec))
    assert "d.use %0 : <1 x 2>" in str(context.parse(text))
    with pytest.raises(IRError, match="must be"):
        context.parse('%0 = builtin.unrealized_conversion_cast to i1\n"d.use"(%0) : (i1) -> ()')


@pytest.fixture
def context(load_spec):
    spec = """
        dialect d { traits Provisional; }
        type odd { traits KeptAsWritten; }
        attr odd { traits KeptAsWritten; param type: SelfType<AnyType> = none; }
        op flag { attr on: UnitProp; }
    """
    return Context(load_spec(spec))


@pytest.mark.parametrize(
    "text",
    [
        "!d.odd",
        '!d.odd<(a) -> ">">',
        "!d<odd 3>",
        "!d.lost<f32 ()>",
        "#d.odd<1> : i8",
        "#d<lost b>",
    ],
)
def test_what_is_not_understood_is_kept(context, text):
    assert f"{{d.a = {text}}}" in str(context.parse(f"module attributes {{d.a = {text}}} {{}}"))


def test_kept_text_outlives_its_aliases(context):
    module = context.parse("!t = i8\nmodule attributes {d.a = [!d.odd<!t>, !d.lost<!t>]} {}")
    assert "[!d.odd<i8>, !d.lost<i8>]" in str(module)


@pytest.mark.parametrize(
    ("written", "printed"),
    [("", "on = false"), ("on = false", "on = false"), ("on", "on"), ("on = true", "on")],
)
def test_a_unit_property_has_mlirs_generic_text(spec, context, written, printed):
    for each in (context, Context(irdef.load(spec))):
        assert f"<{{{printed}}}>" in str(each.parse(f'"d.flag"() <{{{written}}}> : () -> ()'))
