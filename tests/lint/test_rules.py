import pytest


@pytest.mark.parametrize(
    ("definition", "use"),
    [
        ("constraint C = i32;", "operand x: C;"),
        ("constraint C<T> = TensorOf<T>;", "operand x: C<i32>;"),
        ("trait T;", "traits T;"),
        ("enum E { a }", "attr x: E;"),
        ("fn f(n: int) -> bool = n > 0;", "attr x: I64Attr; require f(x);"),
        ("profile p;", "validate p;"),
        ("table T(a) { (i32); }", "operand x: AnyType; require x.type in T;"),
    ],
)
def test_unused_definition(codes, definition, use):
    assert codes(definition) == ["unused-definition"]
    assert codes(f"{definition} op a {{ {use} }}") == []


def test_an_import_is_not_warned_about(codes):
    assert codes("import base;", base="constraint Spare = i32;") == []


@pytest.mark.parametrize(
    ("body", "is_impossible"),
    [
        ("operand x: i32 & f32;", True),
        ("operand x: i32 & i64;", True),
        ("operand x: AnyI<32> & AnySignlessInteger;", False),
        ("operand x: (i8 | i16) & (i32 | f32);", True),
        ("operand x: (i8 | i16) & (i16 | f32);", False),
        ("operand x: Variadic<TensorOf<i32> & TensorOf<AnyFloat>>;", True),
        ("operand x: AnyTensor & AnyVector;", True),
        ("operand x: AnyTensor & RankedType;", False),
        ("operand x: tensor<4xf32> & TensorRankOf<f32, 2>;", True),
        ("operand x: tensor<4xf32> & TensorRankOf<f32, 1>;", False),
        ("operand x: AnyInteger where 8 < self.width < 9;", True),
        ("operand x: AnyInteger where 8 <= self.width < 9;", False),
        ("attr x: F32Attr where 8.0 < self < 9.0;", False),
        ("attr x: F32Attr where 9.0 < self < 9.0;", True),
        ("attr x: F32Attr where not self < 1.0 and not self >= 1.0;", False),  # a NaN
        ("attr x: I64Attr where self > 0; require x < 0;", True),
        ("attr x: Optional<I64Attr where self > 0>; require x is None;", False),
        ("attr x: I64Attr; require x == 1; require x == 2;", True),
        ("attr x: I64Attr; require x in [1, 2]; require x != 2;", False),
        ("traits SameTypeOperands; operand x: i8 | f32; operand y: i16 | f16;", True),
        ("traits SameTypeOperands; operand x: AnyInteger; operand y: i8 | f32;", False),
        ("traits SameTypeOperands; operand x: i32; operand y: Optional<f32>;", False),
        ("traits ResultsAreFloatLike; result r: TensorOf<i32>;", True),
        ("traits ResultsAreFloatLike; result r: TensorOf<i32 | f32>;", False),
    ],
)
def test_unsatisfiable(codes, body, is_impossible):
    assert codes(f"op a {{ {body} }}") == ["unsatisfiable"] * is_impossible


def test_a_named_constraint_is_reported_once(findings):
    (finding,) = findings("constraint No = i32 & f32; op a { operand x: No; operand y: No; }")
    assert finding.message == "nothing can meet `No`"


def test_functions_that_double_at_each_level_do_not_hang(codes):
    levels = "".join(f"fn f{i + 1}(n: int) -> int = f{i}(f{i}(n));" for i in range(40))
    op = "op a { attr x: I64Attr; require f40(x) > 0; }"
    assert codes(f"fn f0(n: int) -> int = n + 1; {levels} {op}") == []


@pytest.mark.parametrize(
    ("body", "conflicts"),
    [
        ("traits Pure; effects read;", 1),
        ("traits Pure, RecursiveMemoryEffects, RecursivelySpeculatable; region r;", 2),
        ("traits RecursiveMemoryEffects, AlwaysSpeculatable; effects read; region r;", 0),
        ("traits ConstantLike; operand x: i32;", 1),
        ("traits NoTerminator, SingleBlockImplicitTerminator<b>; region r;", 1),
        ("traits NoTerminator, Terminator; region r;", 0),
    ],
)
def test_conflicting_traits(codes, body, conflicts):
    assert codes(f"op a {{ {body} }} op b;") == ["conflicting-traits"] * conflicts


@pytest.mark.parametrize(
    ("fields", "types", "redundant"),
    [
        ("operand x: i32;", "type($x)", ["type($x)"]),
        ("operand x: AnyType;", "type($x)", []),
        ("operand x: i32; result r: i32;", "functional-type($x, $r)", []),
        ("operand x: i32; result r: Variadic<i32>;", "type($r)", []),
        (
            "traits SameOperandsAndResultType; operand x: AnyType; result r: AnyType;",
            "type($x) `to` type($r)",
            ["type($r)"],
        ),
        (
            "traits SameOperandsAndResultType; operand x: Variadic<AnyType>; result r: AnyType;",
            "type($r)",
            [],
        ),
    ],
)
def test_redundant_type(findings, fields, types, redundant):
    found = findings(f'op a {{ {fields} format "$x attr-dict `:` {types} `end`"; }}')
    assert [each.primary.span.text for each in found] == redundant


@pytest.mark.parametrize(
    ("rows", "dead"),
    [
        ("(i8, i16); (i8, i32); (i16, i8);", []),
        ("(i8, i16); (i8, I16);", ["(i8, I16);"]),
        ("(i8, i16); (AnyInteger, i16 | i32);", ["(i8, i16);"]),
        ("(i8, i16) when p; (i8, i16) when p, q;", ["(i8, i16) when p, q;"]),
        ("(i8, i16) when p; (i8, i16) when q;", []),
        ("(i8, i16); (i8 | i16, i16) when p;", []),
        ("(i8, i16); (i8 & i16, i32);", ["(i8 & i16, i32);"]),
        ("(i8, i16); (f32, i16);", ["(f32, i16);"]),
    ],
)
def test_dead_row(findings, rows, dead):
    found = findings(f"""
        profile p; profile q; table T(a, b) {{ {rows} }}
        op a {{
          operand x: TensorOf<AnyInteger>; operand y: AnyType;
          validate (element(x.type), y.type) in T;
        }}
    """)
    assert [each.primary.span.text for each in found if each.code.value == "dead-row"] == dead


def test_rules_are_chosen_in_the_project_and_the_command_line_wins(tmp_path, run_irdef):
    def status(*flags):
        return run_irdef("lint", "--strict", ".", *flags, cwd=tmp_path).returncode

    (tmp_path / "d.irdef").write_text("dialect d; constraint Spare = i32;")
    assert (status(), status("--disable", "unused-definition")) == (1, 0)
    (tmp_path / "pyproject.toml").write_text('[tool.irdef]\ndisable = ["unused-definition"]')
    assert (status(), status("--enable", "unused-definition")) == (0, 1)
    assert status("--disable", "syntax") == 2
