"""Hooks for regions that shadow their operands, wrapped ops and bare names; cases on their own."""

import pytest

from irdef.runtime import Context, ParseError

SPEC = """
dialect d { hooks ".d_hooks"; }
enum Side { left, right }
attr side: Side { format "`<` $value `>`"; }
op make { result r: i8; format "attr-dict"; }
op use { operand x: i8; format "$x attr-dict"; }
op turn {
  attr first: #side;
  attr second: Optional<#side>;
  format "quoted($first) (`then` unquoted($second)^)? attr-dict";
}
op scope {
  traits IsolatedFromAbove, NoTerminator;
  operand xs: Variadic<i8>;
  region body;
  hook syntax;
}
op wrap { traits NoTerminator; region body; hook syntax; }
type node {
  traits Named<name>, UnquotedName<name>;
  param name: string;
  param next: AnyType;
  hook syntax;
}
"""
HOOKS = """
from irdef.runtime import Block, Region
from . import d

def scope_op_parse(parser):
    refs = parser.operands()
    types = [parser.context.parse_type("i8")] * len(refs)
    operands = parser.resolve_all(refs, types)
    return parser.create(d.ScopeOp, operands, (), {}, (), (parser.shadowing_region(refs, types),))

def scope_op_print(printer, op):
    printer.write(f" {printer.names_of(op.xs)} ")
    printer.shadowing_region(op.body, op.xs)

def wrap_op_parse(parser):
    parser.generic_operation(block := Block())
    return parser.create(d.WrapOp, (), (), {}, (), (Region(block),))

def wrap_op_print(printer, op):
    printer.write(" ")
    printer.generic_operation(op.body.entry.operations[0])

def node_type_parse(parser):
    name = parser.expect("<").keyword()
    made = d.NodeType.get(name, parser.type()) if parser.accept(",") else d.NodeType.declare(name)
    parser.expect(">")
    return made

def node_type_print(printer, node):
    printer.write(f"<{node.name}, {printer.text_of(node.next)}>")
"""


@pytest.fixture(scope="module")
def d(load_spec):
    return load_spec(SPEC, files={"d_hooks.py": HOOKS})


def parsed(d, text):
    return Context(d).parse(f"%0 = d.make\n%1 = d.make\n{text}")


@pytest.mark.parametrize(
    "text",
    [
        'd.turn "left"',
        'd.turn "right" then left',
        "d.scope %1, %0 {\n    d.use %0\n  }",
        'd.wrap "d.use"(%1) : (i8) -> ()',
        "%2 = unrealized_conversion_cast to !d.node<a, tuple<!d.node<a>>>",
    ],
)
def test_it_prints_what_it_read(d, text):
    assert f"\n  {text}\n" in str(parsed(d, text))


def test_a_shadowing_name_means_the_argument(d):
    *_, scope, after = parsed(d, "d.scope %1, %0 { d.use %0 }\nd.use %0").body.entry.operations
    assert scope.body.entry.operations[0].x is scope.body.arguments[1]
    assert after.x is scope.xs[1]


def test_an_operand_that_is_given_twice_cannot_be_shadowed(d):
    text = '"d.scope"(%0, %0) ({ ^b(%a: i8, %b: i8): d.use %b }) : (i8, i8) -> ()'
    assert '"d.scope"(%0, %0)' in str(parsed(d, text))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("d.scope %0 { d.use %1 }", "'%1' is not defined"),
        ("d.scope %0, %0 { }", "already defined"),
        ("d.wrap d.use %0", "generic form"),
    ],
)
def test_bad_text_is_refused(d, text, words):
    with pytest.raises(ParseError, match=words):
        parsed(d, text)
