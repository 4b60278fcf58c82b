"""An export means what its spec means, or says where it does not."""

import itertools
import re
import shutil
import subprocess

import pytest

from irdef.runtime import Context, IRError


@pytest.fixture
def ods(export, tmp_path):
    def run(spec):
        (tmp_path / "d.irdef").write_text(f'dialect d {{ hooks ".h"; }} {spec}')
        done = export(tmp_path / "d.irdef", "ods")
        (tmp_path / "d.td").write_text(done.stdout, encoding="utf-8")
        return done.stdout, "\n".join(re.findall(r"lost-in-export\]: (.*)", done.stderr))

    return run


@pytest.mark.parametrize(
    ("body", "kept"),
    [
        ("effects read(x); hook effects;", []),
        ("traits Pure; hook effects;", []),
        ("traits RecursiveMemoryEffects; region r; hook effects;", []),
        ("traits Pure; effects write;", ["MemWrite"]),
        ("traits NoMemoryEffect; effects write(x);", ["MemWrite"]),
        (
            "traits Pure, RecursiveMemoryEffects; effects free;",
            ["RecursiveMemoryEffects", "MemFree"],
        ),
    ],
)
def test_effects_are_never_understated(ods, body, kept):
    text, lost = ods(f"op o {{ operand x: AnyMemRef; {body} }}")
    assert (
        re.findall(r"Pure|\w+MemoryEffects?|Mem(?:Read|Write|Free)|\w+Speculatable", text) == kept
    )
    assert "effects" in lost


@pytest.mark.parametrize(
    ("spec", "loss"),
    [
        ("op o { attr a: I64Attr; require distinct([a + 1, 2]); }", "does not fit in 64 bits"),
        ("op o { attr a: I64Attr; require a / 3 > 1.5; }", "rounds an integer"),
        ("op o { attr a: F64Attr; require int(a) > 1; }", "a float does not fit"),
        ("op o { attr a: I32Attr; require 1 << a > 1; }", "a shift by"),
        ("op o { attr a: I64Attr; require ceildiv(a, 2) == 1; }", "takes -2 ** 63 for `?`"),
        ("op o { traits KeepsOps; }", "loses `KeepsOps`"),
        ("op o { traits KeepsConstants; }", "loses `KeepsConstants`"),
        ("op o { traits ListsBooleans; }", "loses `ListsBooleans`"),
        ("op o { traits Commutative, KeepsOperandOrder; }", "loses `KeepsOperandOrder`"),
        ('op o { traits Caches<"n", #builtin.unit()>; }', "loses `Caches`"),
        ("attr a { traits Synonym<#builtin.unit()>; }", "loses `Synonym`"),
        ("type t { traits Provisional; }", "no longer `Provisional`"),
        ('op o { attr a: I32Attr; format "let($a = 1) attr-dict"; }', "lacks `let`"),
        ('op o { attr a: I32Attr; format "when(a > 0) $a attr-dict"; }', "lacks `when`"),
        ('op o { attr a: I32Attr; format "dictionary($a) `x` attr-dict"; }', "`dictionary($a)`"),
        ('op o { attr a: DenseI64ArrayAttr; format "(`x` $a)* attr-dict"; }', "lacks repetition"),
        ('op o { attr a: TypedAttr; format "literal($a, i8) attr-dict"; }', "lacks `literal`"),
        (
            'op o { attr a: BoolAttr; format "either(`y` let($a = true) | `n` let($a = false))'
            ' attr-dict"; }',
            "lacks `either`",
        ),
        (
            "interface type S; implement S for !builtin.index {} op o { operand x: S; }",
            "which `implement` gives",
        ),
        (
            "interface op I { fn f -> int; } op o { implements I; hook fn f -> int; }",
            "only declared",
        ),
        ("type t { param n: int; }", "`n` holds only 64 bits"),
        ("enum E: i64 { a, b = -5 }", "the case `b` is left out"),
        ("flags F: i64 { a, b = 1 << 63, c = a | b }", "the case `c` is left out"),
        ('op o { attr a: I32Attr; require a > 0, f"not {a}"; }', "a message with values"),
        ("trait Mark; op o { traits Mark; }", "the trait `d.Mark`"),
        (
            'op o { result r: Variadic<AnyType>; format "attr-dict `(` type($r) `)`"; }',
            "when it is empty",
        ),
    ],
)
def test_what_changes_is_reported(ods, spec, loss):
    assert loss in ods(spec)[1]


def test_what_is_kept_is_not_reported(ods):
    assert not ods("""
        type t { param n: SInt<8>; param s: List<UInt<32>>; }
        op o {
          attr a: I64ArrayAttr; attr n: I64Attr where self in [1, 2];
          operand x: AnyRankedTensor; result r: AnyTensor;
          require all(a[i] < a[i + 1] * n for i in range(len(a) - 1));
          require r.type == tensor([dim(x.type, 0) * n], integer(n + 1));
        }""")[1]


def test_a_dialects_hook_is_reported(export, tmp_path):
    (tmp_path / "d.irdef").write_text('dialect d { hooks ".h"; hook canonical_patterns; }')
    assert "`canonical_patterns` hook" in export(tmp_path / "d.irdef", "ods").stderr


FLAGS = (
    'flags F: i64 { a, top = 1 << 63 } op o { attr f: F; require top in f; format "$f attr-dict"; }'
)


def test_the_top_flag_keeps_its_value(ods, generate, tmp_path):
    assert not ods(FLAGS)[1]
    generate(tmp_path / "d.td")
    code = "".join(path.read_text() for path in tmp_path.glob("*.inc"))
    assert "  top = 9223372036854775808u,\n" in code
    assert "::top" not in code


def test_the_top_flag_keeps_its_value_in_irdl(export, mlir_opt, tmp_path):
    (tmp_path / "d.irdef").write_text(f"dialect d; {FLAGS}")
    (tmp_path / "d.irdl").write_text(export(tmp_path / "d.irdef", "irdl").stdout)
    statuses = [
        mlir_opt(f'"d.o"() {{f = {value}}} : () -> ()', f"--irdl-file={tmp_path}/d.irdl").returncode
        for value in (-(2**63), 2)
    ]
    assert statuses == [0, 1]


RULES = [
    "a % b == 1", "n % 2 == 1", "n < 0", "floordiv(a, b) < 0", "floordiv(n, 2) == -2", "a + b > a",
    "a * b > 0", "-a > 0", "abs(a) > 0", "a - n < b", "n * n * n > 0", "a << 3 > a",
    "a >> 70 == -1", "let c = a + b, d = c * c: d > c", "let c = floordiv(a, n): b > 0",
    "any(i * j > n for i in [a, b] for j in [n, 2])", "ceildiv(n, 2) == -1",
    "a >> n == 0", "1 << n > 2 ** 64", "u > 2 ** 63", "u - a in [0, 1]", "sum([a, b, a]) > 0",
    "product([a, b]) < 0", "len(s) - 2 < 0", "(a + 1 if n > 0 else b) > a", "a & n == n", "o > a",
    "twice(a) > b", "twice(twice(a)) > b", "ratio(a, n) < 0", "steps(n) == 2",
    "(positive(n) or ratio(b, n) > 0) and a != 0", "given(least(a, n)) < 0",
]  # fmt: skip
FUNCTIONS = """
fn twice(x: int) -> int = x + x;
fn ratio(x: int, y: int) -> int = let q = floordiv(x, y): q if q != 2 else fail("two");
fn steps(x: int) -> int = 0 if x < 1 else 1 + steps(floordiv(x, 10));
fn positive(x: int) -> bool = x > 0;
fn least(x: int, y: int) -> Optional<int> = None if x == y else min([x, y]);
fn given(x: Optional<int>) -> int = 0 if x is None else x;
"""
MAIN = """
#include "llvm/ADT/DynamicAPInt.h"
#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/BuiltinTypes.h"
#include <cstdio>
struct DDialect { DECLARATIONS };
DEFINITIONS
int main() {
  mlir::MLIRContext c;
  auto make = [&](int64_t n, int bits, bool isUnsigned = false) {
    auto sign = isUnsigned ? mlir::IntegerType::Unsigned : mlir::IntegerType::Signless;
    return mlir::IntegerAttr::get(mlir::IntegerType::get(&c, bits, sign), n);
  };
  int64_t longs[] = {INT64_MIN, -3, -1, 0, 2, INT64_MAX}, ints[] = {INT32_MIN, -3, 0, 70};
  for (auto a : longs) for (auto b : longs) for (auto n : ints) {
    auto getAAttr = [&] { return make(a, 64); };
    auto getBAttr = [&] { return make(b, 64); };
    auto getNAttr = [&] { return make(n, 32); };
    auto getUAttr = [&] { return make(b, 64, true); };
    auto getOAttr = [&] { return mlir::IntegerAttr(); };
    auto getSAttr = [&] { return mlir::StringAttr::get(&c, "\\303\\251"); };
    CHECKS
  }
}
"""


def test_compiled_arithmetic_agrees(ods, load_spec, llvm_root, tmp_path):
    libraries = llvm_root / "lib"
    if shutil.which("g++") is None or not (libraries / "libMLIR.so").exists():
        pytest.skip("g++ or libMLIR is not installed")
    fields = "attr a: I64Attr; attr b: I64Attr; attr n: I32Attr; attr u: UI64Attr; attr s: StrAttr;"
    fields += "attr o: Optional<UI64Attr> = 2 ** 63 - 1;"
    spec = "".join(f"op o{i} {{ {fields} require {rule}; }}" for i, rule in enumerate(RULES))
    spec += FUNCTIONS
    text = ods(spec)[0]

    def blocks(opening):
        return re.findall(opening + r"\s*\[\{(.*?)\}\]", text, re.DOTALL)

    checks = "".join(f'printf("%d", {test});\n' for test in blocks("CPred<"))
    main = MAIN.replace("CHECKS", checks).replace("DECLARATIONS", *blocks("Declaration ="))
    (tmp_path / "main.cpp").write_text(main.replace("DEFINITIONS", *blocks("_Functions =")))
    command = ["g++", "-std=c++17", "-w", "-ftrapv", "main.cpp", f"-I{llvm_root}/include"]
    command += [f"-L{libraries}", f"-Wl,-rpath,{libraries}", "-lMLIR", "-lLLVM"]
    subprocess.run(command, cwd=tmp_path, check=True)
    answers = subprocess.check_output([tmp_path / "a.out"], text=True)

    context = Context(load_spec(f"dialect d; {spec}"))
    longs = [-(2**63), -3, -1, 0, 2, 2**63 - 1]
    cases = itertools.product(longs, longs, [-(2**31), -3, 0, 70], enumerate(RULES))
    for (a, b, n, (i, rule)), answer in zip(cases, answers, strict=True):
        given = f'a = {a}, b = {b}, n = {n} : i32, u = {b % 2**64} : ui64, s = "é"'
        try:
            context.parse(f'"d.o{i}"() <{{{given}}}> : () -> ()').verify()
        except IRError:
            assert answer == "0", (rule, given)
        else:
            assert answer == "1", (rule, given)
