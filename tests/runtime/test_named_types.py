"""Types that hold themselves, and inner types without their prefix."""

import copy
import pickle

import pytest

from irdef.dialects import builtin
from irdef.runtime import Context, IRError, ParseError, VerifyError

SPEC = """
dialect d;
type ref { param to: Unprefixed<AnyType>; }
type void;
type index;
type short { param to: Unprefixed<AnyType, !void>; }
type tagged { param to: AnyType; alias "tagged"; }
type rec {
  traits Named<name>;
  param name: string;
  param body: List<Unprefixed<AnyType>>;
  require all(t != f80 for t in body), "no f80";
}
op make { result r: !rec where f16 not in types_in(self); format "attr-dict `:` type($r)"; }
"""
MUTUAL = '!d.rec<"a", [ref<rec<"b", [rec<"a">, ref<rec<"b">>]>>, i32]>'


@pytest.fixture(scope="module")
def d(load_spec):
    return load_spec(SPEC)


@pytest.fixture
def context(d):
    with Context(d, allow_unregistered=True) as context:
        yield context


def test_a_cycle_prints_from_each_of_its_types(context):
    a = context.parse_type(MUTUAL)
    b = a.body[0].to
    assert b.body[0] is a
    assert str(a) == MUTUAL
    assert str(b) == '!d.rec<"b", [rec<"a", [ref<rec<"b">>, i32]>, ref<rec<"b">>]>'
    assert context.parse_type(str(b)) is b


def test_parts_of_a_cycle_print_in_full_beside_it(context, d):
    a = context.parse_type(MUTUAL)
    text = f'"x.y"() {{a = {a}, b = {a.body[0]}, c = {a}}} : () -> ()'
    assert text in str(context.parse(text))


def test_a_cycle_is_safe_to_walk_replace_show_and_copy(context, d):
    a = context.parse_type(MUTUAL)
    assert [each.name for each in a.walk(d.RecType)] == ["a", "b"]
    i32, i8 = builtin.IntegerType.get(32), builtin.IntegerType.get(8)
    pair = builtin.TupleType.get([a, i32])
    assert pair.replace(lambda t: i8 if t is i32 else None).types == (a, i8)
    assert repr(a) == f"RecType({MUTUAL})"
    assert copy.deepcopy(a) is a
    with pytest.raises(TypeError, match="send its text"):
        pickle.dumps(a)


def test_a_rule_looks_through_a_cycle(context):
    context.parse(f"%0 = d.make : {MUTUAL}").verify()
    with pytest.raises(VerifyError):
        context.parse('%0 = d.make : <"c", [rec<"c">, ref<f16>]>').verify()


def test_the_body_is_set_once(context, d):
    node = d.RecType.declare("n")
    with pytest.raises(IRError, match="before `get` gives it a body"):
        str(node)
    with pytest.raises(VerifyError, match="has no body yet"):
        _ = node.body
    with pytest.raises(VerifyError, match="no f80"):
        d.RecType.get("n", [context.parse_type("f80")])
    assert d.RecType.get("n", [node]) is node is d.RecType.declare("n")
    with pytest.raises(VerifyError, match="already stands for"):
        d.RecType.get("n", [])
    assert node.body == (node,)


@pytest.mark.parametrize(
    "text",
    [
        '!d.rec<"a">',
        '!d.rec<"a", [rec<"a", []>]>',
        'tuple<!d.rec<"a", [!d.rec<"a">]>, !d.rec<"a">>',
        'tuple<!d.rec<"a", []>, !d.rec<"a", [i1]>>',
        "!d.ref<nothing>",
        "!d.ref<3>",
    ],
)
def test_bad_text_is_refused(context, text):
    with pytest.raises(IRError) as error:
        context.parse_type(text)
    assert error.value.location is not None or isinstance(error.value, ParseError)


def test_no_alias_is_used_inside_a_cycle(context):
    text = '"x.y"() : () -> !d.tagged<!d.rec<"a", [tagged<!d.rec<"a">>]>>'
    printed = str(context.parse(text))
    assert printed.startswith('!tagged = !d.tagged<!d.rec<"a", [tagged<!d.rec<"a">>]>>\n')
    assert str(context.parse(printed)) == printed


def test_a_cycle_that_would_print_exponentially_is_refused(context, d):
    types = [d.RecType.declare(f"t{n}") for n in range(20)]
    for n, each in enumerate(types):
        d.RecType.get(each.name, [*types[n + 1 :][:1], *types[:n][-1:] * 2])
    with pytest.raises(IRError, match="limit"):
        str(types[-1])


@pytest.mark.parametrize(
    ("text", "printed"),
    [
        ("!d.ref<!d.ref<!d.void>>", "!d.ref<ref<void>>"),
        ("!d.ref<!d.index>", "!d.ref<!d.index>"),  # the bare word is builtin's
        ("!d.ref<ref <i1>>", "!d.ref<ref<i1>>"),
        ("!d.ref<index>", "!d.ref<index>"),
        ("!d.ref<!other.void>", "!d.ref<!other.void>"),
        ("!d.short<ref<i1>>", "!d.short<!d.ref<i1>>"),
        ("!d.short<!d.void>", "!d.short<void>"),
    ],
)
def test_inner_types_drop_their_prefix(context, text, printed):
    assert str(context.parse_type(text)) == printed
    assert context.parse_type(printed) is context.parse_type(text)


def test_samples_read_back(run_irdef, tmp_path):
    (tmp_path / "d.irdef").write_text(SPEC)
    samples = run_irdef("sample", tmp_path / "d.irdef", "--count", "8")
    assert '<"t' in samples.stdout
    assert run_irdef("lint", tmp_path / "d.irdef").returncode == 0


@pytest.mark.parametrize("text", ["!e.t<void 3>", "!e.t<void 3 i32>", "!e.t<void 3 void 4>"])
def test_the_parser_looks_past_a_word_that_may_be_a_type(load_spec, text):
    e = load_spec(
        "dialect e; type void; type t { param n: Optional<int>; param a: Unprefixed<AnyType>;"
        ' param m: Optional<int>; format "`<` (`void` $n^ ` `)? $a ($m^)? `>`"; }'
    )
    assert str(Context(e).parse_type(text)) == text


def test_a_bracket_after_an_unprefixed_type_is_ambiguous(run_irdef, tmp_path):
    (tmp_path / "d.irdef").write_text(
        'dialect d; type t { param a: Unprefixed<AnyType>; format "`<` $a ` ` `<` `>` `>`"; }'
    )
    linted = run_irdef("lint", tmp_path / "d.irdef")
    assert "ambiguous-format" in linted.stdout + linted.stderr


def test_export_reports_both(run_irdef, tmp_path):
    (tmp_path / "d.irdef").write_text(SPEC)
    report = run_irdef("export", "--to", "ods", tmp_path / "d.irdef").stderr
    assert "no longer `Named`" in report
    assert "`to` is no longer `Unprefixed`" in report
