"""An import never makes irdef refuse or change IR that it read before."""

import pytest

import irdef
from irdef.runtime import Context, IRError

SOURCE = """
include "mlir/IR/OpBase.td"
include "mlir/IR/AttrTypeBase.td"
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
def : Op<D, "flag"> { let arguments = (ins UnitProp:$on); }
def : Op<D, "count", [PredOpTrait<"few", CPred<"getN() < 8">>]> {
  let arguments = (ins I32Attr:$n);
}
"""


@pytest.fixture(scope="module")
def spec(import_shop, tmp_path_factory):
    folder = tmp_path_factory.mktemp("meaning")
    (folder / "D.td").write_text(SOURCE)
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
