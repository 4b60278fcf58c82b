"""`implement` for types and attributes, and dialects that import each other."""

import subprocess
import sys

import pytest

import irdef
from irdef.dialects import builtin
from irdef.fmt import format_spec
from irdef.resolver import Resolver
from irdef.runtime import Context, IRError
from irdef.testing import Sampler

BASE = """dialect base;
interface type Named { fn label -> string = "anything"; }
type ptr { implements Named; param space: int; fn label -> string = "pointer"; }
attr tile { param size: int; }
"""
SPEC = """dialect w;
import base;
interface type Sized {
  implements Named;
  fn bits -> int;
  fn times(n: int) -> int = self.bits * n;
  fn is_byte -> bool = self == i8;
  require self.bits > 0;
}
interface attr Counted { fn count() -> int; }
type own { implements Sized; fn bits -> int = 3; }
type box { param held: Sized; }
implement Sized for !builtin.integer { fn bits -> int = width; }
implement Sized for !base.ptr { fn bits -> int = 32 * space; }
implement Counted for #builtin.array { fn count() -> int = len(elements); }
implement MemRefElement for !base.ptr {}
implement VectorElement for !base.ptr {}
implement MemRefLayout for #base.tile {}
op pack {
  operand input: Sized where self.bits <= 64;
  attr parts: Counted;
  result result: AnyInteger;
  require result.type == integer(input.type.times(parts.count()));
  format "$input $parts attr-dict `:` type($input)";
}
op wide { result result: AnyInteger; require result.type is Sized and result.type.bits > 8; }
"""
LEFT = """dialect left;
import right;
enum Side { near, far }
interface type Heavy { fn weight -> int; }
interface op Costed { fn cost -> int; require self.cost + len(operands) < 9; }
type stone { param n: int; param mood: Mood = calm; }
attr feeling: Mood;
implement Bright for !stone { fn light -> int = n + 1; }
implement Heavy for !right.star { fn weight -> int = 100; }
implement Costed for right.shine { fn cost -> int = 7 if side == near else 8; }
op lift { operand x: Heavy; result r: !right.star; require x.type.weight > 1; }
op end { traits Terminator, HasParent<right.scope>; }
pattern Dark = right.shine(x, side = far) -> [];
"""
RIGHT = """dialect right;
import left;
enum Mood { calm, wild }
interface type Bright { fn light -> int; }
type star { param side: Side = near; param core: Optional<!left.stone>; }
op shine { operand x: Bright; attr side: Side = near; require x.type.light < 5;
  format "$x attr-dict `:` type($x)"; }
op scope { traits SingleBlockImplicitTerminator<left.end>; implements Costed;
  region body; fn cost -> int = 1; format "$body attr-dict-with-keyword"; }
"""
SPECS = {"base": BASE, "w": SPEC, "left": LEFT, "right": RIGHT}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("implement")
    for name, text in SPECS.items():
        (folder / f"{name}.irdef").write_text(text)
    return folder


@pytest.fixture
def w(folder):
    return irdef.load(folder / "w.irdef")


def packed(context, type_):
    text = f'%0 = "x.y"() : () -> {type_}\n%1 = w.pack %0 [1, 2] : {type_}'
    module = context.parse(text)
    assert str(context.parse(str(module))) == str(module)
    return str(list(module.walk())[-1].result.type)


def test_constraints_and_rules_see_the_interface(w):
    context = Context(w, allow_unregistered=True)
    types = ["i8", "!base.ptr<2>", "!w.own"]
    assert [packed(context, each) for each in types] == ["i16", "i128", "i6"]
    for refused in ("f32", "i0", "i128", "!base.ptr<0>"):
        with pytest.raises(IRError, match="Sized"):
            packed(context, refused)
    assert str(context.parse_type("!w.box<i8>")) == "!w.box<i8>"
    context.parse('%0 = "w.wide"() : () -> i9')
    with pytest.raises(IRError):
        context.parse('%0 = "w.wide"() : () -> i8')


def test_python_reaches_the_methods_through_of(w):
    context = Context(w)
    byte, pointer, own = map(context.parse_type, ["i8", "!base.ptr<1>", "!w.own"])
    assert (w.Sized.of(byte).times(2), w.Sized.of(byte).is_byte) == (16, True)
    assert [w.Sized.of(each).label for each in (byte, pointer)] == ["anything", "pointer"]
    assert w.base.Named.of(byte).label == "anything"
    assert w.Sized.of(own) is own
    assert w.Sized.of(builtin.IntegerType.get(8, context=Context())) is None


@pytest.mark.parametrize(
    "text", ["memref<2x!base.ptr<1>>", "vector<2x!base.ptr<1>>", "memref<2xi8, #base.tile<2>, 1>"]
)
def test_builtin_sees_it_only_where_the_dialect_is_loaded(w, text):
    assert str(Context(w).parse_type(text)) == text
    with pytest.raises(IRError):
        Context(w.base).parse_type(text)


def test_samples_use_it(folder):
    samples = Sampler(folder / "w.irdef").modules("w.pack", count=20)
    types = {op.input.type.NAME for each in samples for op in each.walk() if op.name == "w.pack"}
    assert "builtin.integer" in types


MUTUAL = """
%0 = "x.y"() : () -> !left.stone<n = 3>
right.shine %0 : !left.stone<n = 3>
%1 = "x.y"() : () -> !right.star<side = far>
%2 = "left.lift"(%1) : (!right.star<side = far>) -> !right.star<side = far>
right.shine %0 {side = 1 : i32} : !left.stone<n = 3>
right.scope {} attributes {felt = #left.feeling<wild>}
"""


@pytest.mark.parametrize("first", ["left", "right"])
def test_two_dialects_import_each_other(folder, tmp_path, run_irdef, first):
    context = Context(irdef.load(folder / f"{first}.irdef"), allow_unregistered=True)
    costed = irdef.load(folder / "left.irdef").Costed
    assert [c.cost for op in context.parse(MUTUAL).walk() if (c := costed.of(op))] == [7, 1]
    with pytest.raises(IRError, match="light"):
        context.parse(MUTUAL.replace("3", "4"))

    assert run_irdef("gen", folder / f"{first}.irdef", "-o", tmp_path / "made").returncode == 0
    program = f"""if True:
        from irdef.runtime import Context
        from made import {first}
        Context({first}, allow_unregistered=True).parse({MUTUAL!r})
    """
    subprocess.run([sys.executable, "-c", program], cwd=tmp_path, check=True)


@pytest.mark.parametrize("name", ["w", "left"])
def test_every_command_takes_it(folder, run_irdef, name):
    path = folder / f"{name}.irdef"
    assert run_irdef("lint", path, "--disable", "unused-definition", "--strict").returncode == 0
    assert "## Implementations" in run_irdef("doc", path).stdout
    for target in ("ods", "irdl"):
        done = run_irdef("export", path, "--to", target)
        assert done.returncode == 0
        assert "` for `!" in done.stderr


def test_layout():
    assert format_spec("implement I for!a.b{}").startswith("implement I for !a.b {")


@pytest.mark.parametrize("checker", [("mypy", "--strict"), ("ruff", "check", "--isolated")])
def test_the_generated_code_is_clean(folder, tmp_path, run_irdef, checker):
    run_irdef("gen", folder / "w.irdef", folder / "left.irdef", "-o", tmp_path / "made")
    command = [sys.executable, "-m", *checker, "made"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout


@pytest.mark.parametrize(
    ("name", "old", "new", "breaks"),
    [
        ("w", "", "", False),
        ("left", "", "", False),
        ("w", "= width;", "= width + 1;", True),
        ("w", "32 * space", "64 * space", True),
        ("w", "self.bits > 0", "self.bits > 1", True),
        ("w", "implement Counted for #builtin.array", "// ", True),
        ("w", "implement MemRefElement", "// ", True),
        ("left", "n + 1", "n + 2", True),
    ],
)
def test_breaking(folder, tmp_path, run_irdef, name, old, new, breaks):
    for each, text in SPECS.items():
        (tmp_path / f"{each}.irdef").write_text(text.replace(old, new))
    done = run_irdef("breaking", folder / f"{name}.irdef", tmp_path / f"{name}.irdef")
    assert ("breaks-ir" in done.stdout) is breaks, done.stdout + done.stderr


@pytest.mark.parametrize(
    ("text", "message", "fix"),
    [
        ("implement Heavy for #builtin.unit {}", "an interface for a type", "name a type"),
        ("implement ShapedType for !stone {}", "asks for parameters", "`implements ShapedType;`"),
        ("implement Heavy for !builtin.index {}", "lacks `weight`", "fn weight -> int"),
        (
            "type lamp { implements Bright; fn light -> int = 1; }",
            "import each other",
            "`implement right.Bright for !left.lamp",
        ),
    ],
)
def test_mistakes_say_the_fix(tmp_path, text, message, fix):
    (tmp_path / "left.irdef").write_text(LEFT + text)
    (tmp_path / "right.irdef").write_text(RIGHT)
    (found,) = Resolver().resolve(tmp_path / "left.irdef").diagnostics
    assert message in found.message
    assert fix in found.help
