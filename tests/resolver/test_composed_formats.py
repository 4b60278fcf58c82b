"""Fragments, alternatives, repetition, locals and derived fields, in each of the tools."""

import pytest

import irdef
from irdef.dialects import func
from irdef.resolver import Resolver
from irdef.runtime import Context, IRError, equivalent
from irdef.testing import assert_round_trips

FIELDS = "operand x: AnyType; operand xs: Variadic<i32>; attr n: I64Attr;"

SPEC = '''\
dialect d;

fragment pair(left, right) {
  format "`<` $left `,` $right `>`";
}

type cell {
  param signed: bool;
  param sizes: List<int>;
  param kinds: List<AnyType>;
  require len(sizes) == len(kinds);
  format """
    `<` either(`s` let($signed = true) | `u` let($signed = false)) ($sizes `:` $kinds):(`,`)* `>`
  """;
}

attr span {
  param start: int;
  param end: int;
  local length: int = end - start;
  format "pair($start, $length) let($end = start + length)";
}

op loop {
  operand counts: Variadic<index>;
  operand inits: Variadic<i32>;
  attr span: #span;
  region body(counters: types(counts), last: i1, carried: types(inits)): SizedRegion<1>;
  traits NoTerminator;
  format """
    `(` bind($counters, $counts) `)` $last `(` bind($carried, $inits) `)` $span $body attr-dict
  """;
}

op fill {
  operand target: AnyInteger;
  attr value: APIntAttr;
  result result: !cell;
  format "$target `:` type($target) `=` literal($value, target.type) attr-dict `to` type($result)";
}

op at {
  attr map: AffineMapAttr;
  operand indices: Variadic<index>;
  format "applied($map, $indices) attr-dict";
}
'''


@pytest.fixture
def spec(tmp_path):
    (tmp_path / "d.irdef").write_text(SPEC)
    return tmp_path / "d.irdef"


def in_function(context, text):
    return context.parse(f"func.func @f(%a: i32, %i: index) {{\n{text}\nreturn\n}}")


@pytest.mark.parametrize(
    ("text", "printed"),
    [
        (
            "d.loop(%j = %i) %l (%b = %a, %c = %a) <2, 3> {}",
            "%arg3(%arg4 = %arg0, %arg5 = %arg0) <2, 3>",
        ),
        ("d.fill %a : i32 = 7 to !d.cell<s 4 : f32, 2 : i1>", "= 7 to <s 4 : f32, 2 : i1>"),
        ("d.at affine_map<(d0)[s0] -> (d0 + s0)>(%i)[%i]", "d.at #map(%arg1)[%arg1]"),
        # No format can hold these.
        (
            '"d.fill"(%a) <{value = 7 : i8}> : (i32) -> !d.cell<u>',
            '"d.fill"(%arg0) <{value = 7 : i8}>',
        ),
    ],
)
def test_text_reads_back(spec, text, printed):
    context = Context(irdef.load(spec), func)
    module = in_function(context, text)
    assert printed in str(module)
    assert equivalent(context.parse(str(module)), module)


@pytest.mark.parametrize(
    ("field", "format_", "value"),
    [
        ("Optional<DenseI64ArrayAttr>", "(`:` (`attributes` $f):(`,`)*^)?", "array<i64>"),
        ("DenseI64ArrayAttr = [1]", "(`:` (`attributes` $f):(`,`)*^)?", "array<i64>"),
        ("DenseI64ArrayAttr", "(`:` $f):(`return`)*", "array<i64: 1>"),
    ],
)
def test_a_repetition_takes_none_of_the_text_after_it(load_spec, field, format_, value):
    d = load_spec(
        f'dialect d; op o {{ attr f: {field}; format "{format_} attr-dict-with-keyword"; }}'
    )
    context = Context(d, func)
    module = in_function(context, f'"d.o"() <{{f = {value}}}> : () -> ()')
    assert equivalent(context.parse(str(module)), module)


def test_several_lists_of_arguments_are_told_apart(spec):
    d = irdef.load(spec)
    module = in_function(Context(d, func), "d.loop(%j = %i) %l (%b = %a, %c = %a) <2, 3> {}")
    [loop] = module.walk(d.LoopOp)
    assert [*loop.counters, loop.last, *loop.carried] == [*loop.body.arguments]
    assert (len(loop.counters), len(loop.carried), loop.span.end) == (1, 2, 5)


def test_a_let_can_refuse_the_text(spec):
    with pytest.raises(IRError, match="takes 1 dimensions, but is given 2"):
        in_function(Context(irdef.load(spec), func), "d.at affine_map<(d0)[s0] -> (d0)>(%i, %i)")


def test_the_other_tools_know_them(spec, run_irdef):
    assert run_irdef("lint", "--strict", spec).returncode == 0
    assert run_irdef("breaking", "--strict", spec, spec).returncode == 0
    assert "### `pair($left, $right)`" in run_irdef("doc", spec).stdout
    exported = run_irdef("export", "--to", "ods", spec)
    assert "only the generic form" in exported.stderr and "def D_FillOp" in exported.stdout
    assert_round_trips(spec)


@pytest.mark.parametrize(
    ("old", "new", "is_breaking"),
    [
        (
            "`s` let($signed = true) | `u` let($signed = false)",
            "`s` let($signed = false) | `u` let($signed = true)",
            True,
        ),
        ("start + length", "start + length + 1", True),
        ("$kinds):(`,`)*", "$kinds):(`|`)*", True),
        ("`<` $left `,` $right `>`", "`<` $left `to` $right `>`", True),
        ("either(`s`", "either(when(len(sizes) > 2) `many` let($signed = true) | `s`", False),
        ("`to` type($result)", "either(when(value > 2) `into` | `to`) type($result)", False),
    ],
)
def test_breaking(spec, run_irdef, old, new, is_breaking):
    changed = spec.parent / "new" / "d.irdef"
    changed.parent.mkdir()
    assert old in SPEC
    changed.write_text(SPEC.replace(old, new))
    assert run_irdef("breaking", spec, changed).returncode == is_breaking


@pytest.mark.parametrize(
    ("more", "format_", "message", "advice"),
    [
        ("", "either($x type($x) | `a`) $xs", "this alternative drops `$x`", "let($x = ...)"),
        ("", "$x type($x) $xs either(`a` | `b`)", "would always be printed", "when(...)"),
        ("", "$x type($x) $xs either(let($n = 1) | $n)", "no text for the parser", "put it last"),
        ("", "$x let(type($x) = tensor([n], i1)) $n $xs", "needs `$n` here", "further on"),
        ("", "($x type($x) $xs)*", "this is no list", "move it out"),
        ("", "$x type($x) ($xs):(`a` `b`)*", "a separator is one literal", None),
        ("", "$x type($x) $xs (`a`)*", "a repetition holds lists", "`$list`"),
        ("local m: int = n;", "$x type($x) $xs $m", "would drop the local `m`", "let($field = m)"),
        ("", "$x type($x) bind($xs)", "takes 2 arguments", "bind($arguments, $operands)"),
        ("", "$x type($x) $xs literal($x, i1)", "takes an attribute", None),
        ("", "$x type($x) affine($n, $xs)", "takes an `AffineMapAttr`", None),
        ("", "$x type($x) $xs loops", "defined in terms of itself", "remove"),
        ('require ssa_name(x) != "";', "$x type($x) $xs", "has no name here", "in a format"),
        (
            "region r(a: Variadic<i1>, b: Variadic<i1>);",
            "$x type($x) $xs $r",
            "where `a` ends",
            "types(",
        ),
        ("", "$x type($x) $xs when(n +)", "expected", None),
    ],
)
def test_mistakes_say_the_fix(tmp_path, more, format_, message, advice):
    spec = tmp_path / "d.irdef"
    loops = 'fragment loops { format "loops"; }'
    spec.write_text(f'dialect d; {loops} op o {{ {FIELDS} {more} format "{format_} attr-dict"; }}')
    first = Resolver().resolve(spec).diagnostics[0]
    assert message in first.message
    assert advice is None or advice in first.help


def test_a_type_that_its_format_cannot_hold_says_so(spec):
    spec.write_text(SPEC.replace("require len(sizes) == len(kinds);", ""))
    d = irdef.load(spec)
    with pytest.raises(IRError, match=r"cannot print a 'd\.cell'"):
        str(d.CellType.get(True, [1], [], context=Context(d)))
