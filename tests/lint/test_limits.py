"""Wide and deep specs: those within the limits are analysed and generated, the others refused."""

import pytest

import irdef


def repeated(text, count, between=" "):
    """`@` stands for the number of each copy, and `~` for the next."""
    return between.join(text.replace("@", str(n)).replace("~", str(n + 1)) for n in range(count))


def optional_parameters(count, directive):
    parameters = repeated("param p@: Optional<AnyAttr>;", count)
    return f'type t {{ {parameters} format "`<` {directive} `>`"; }}'


def operands(count):
    return f"op o {{ {repeated('operand x@: AnyType;', count)} }}"


def comparisons(depth):
    return f"op o {{ attr a: I64Attr; require {'0 < int(' * depth}a > 0{') < 2' * depth}; }}"


def doubled_argument(depth):
    generics = repeated("constraint C@<X> = C~<X | X>;", depth)
    return f"{generics} constraint C{depth}<X> = X; op o {{ operand x: C0<i32>; }}"


@pytest.mark.parametrize(
    ("make", "within", "past", "named"),
    [
        (operands, 256, 257, "256 fields"),
        (lambda count: optional_parameters(count, "struct(params)"), 100, 101, "limit of 100"),
        (comparisons, 5, 40, "10,000 times"),
        (doubled_argument, 5, 40, "10,000 times"),
    ],
)
def test_a_limit_is_named_once(findings, make, within, past, named):
    assert findings(make(within)) == []
    (finding,) = findings(make(past))
    assert finding.code.value == "limit"
    assert named in finding.message


def test_many_parameters_that_look_alike_are_found_ambiguous(codes):
    assert set(codes(optional_parameters(60, "params"))) == {"ambiguous-format"}


def test_stripped_formats_that_double_are_found_ambiguous(codes):
    pair = 'type t@ { param a: Optional<!t~>; param b: Optional<!t~>; format "$a $b"; }'
    assert set(codes(f"{repeated(pair, 40)} type t40 {{ param n: int; }}")) == {"ambiguous-format"}


def test_a_proof_that_runs_out_of_steps_does_not_pass(codes, monkeypatch):
    monkeypatch.setattr("irdef.grammar.faults.MOST_STEPS", 100)
    assert codes(optional_parameters(5, "struct(params)")) == ["limit"]


@pytest.mark.parametrize(
    "text",
    [
        f'type t {{ param p: {"List<" * 40}int{">" * 40}; format "`<` $p `>`"; }}',
        f"op o {{ attr a: I64Attr; require {repeated('not (a == @ or', 30)} a > 99{')' * 30}; }}",
    ],
    ids=["lists", "negations"],
)
def test_deep_nesting_is_proven_and_generated(codes, tmp_path, text):
    assert codes(text) == []
    assert irdef.load(tmp_path / "d.irdef").dialect.name == "d"


def test_a_dead_row_is_found_among_many_that_are_constraints(findings):
    rows = repeated("(TensorOf<i~>);", 100)
    table = f"table T(a) {{ (TensorOf<AnyFloat>); {rows} (TensorOf<f32>); }}"
    (finding,) = findings(f"{table} op o {{ operand x: AnyType; require x.type in T; }}")
    assert finding.primary.span.text == "(TensorOf<f32>);"


def test_a_contradiction_among_many_rules_shows_the_two(findings):
    rules = repeated("require a != @;", 100)
    (finding,) = findings(f"op o {{ attr a: I64Attr; {rules} require a == 7; require a != 500; }}")
    spans = [label.span.text for label in (finding.primary, *finding.secondary)]
    assert spans == ["require a == 7;", "require a != 7;"]
