"""The API of Parser and Printer, through a dialect whose syntax is written by hand."""

import pytest

from irdef.dialects import builtin
from irdef.runtime import (
    Attribute,
    Context,
    Dialect,
    IRError,
    Operation,
    ParseError,
    Type,
    VerifyError,
)
from irdef.runtime.support import unique


class GridType(Type):
    """`!t.grid<4x?xi8>`, or a bare `!t.grid`."""

    __slots__ = PARAMETERS = ("shape", "cell")
    NAME = "t.grid"

    @classmethod
    def _parse(cls, parser):
        if not parser.accept("<"):
            return unique(cls, ((), None), parser.context)
        parameters = parser.dimensions(), parser.type()
        parser.expect(">")
        return unique(cls, parameters, parser.context)

    def _print(self, printer):
        if self.cell is not None:
            printer.write(f"<{printer.dimensions_text(self.shape)}{printer.text_of(self.cell)}>")

    def _verify(self):
        if 0 in self.shape:
            raise VerifyError("a grid cannot be empty")


class PlainAttr(Attribute):
    """`#t<plain 2x3, -1, 0.5, true, word, @symbol>`"""

    __slots__ = PARAMETERS = ("values",)
    NAME = "t.plain"

    @classmethod
    def _parse(cls, parser, type_):
        values = [parser.dimensions(trailing_x=False)]
        reads = parser.integer, parser.real, parser.boolean, parser.keyword_or_string
        for read in (*reads, parser.symbol_name):
            parser.expect(",")
            values.append(read())
        return unique(cls, (values,), parser.context)

    def _print(self, printer):
        shape, integer, real, truth, word, symbol = self.values
        printer.write(
            f" {printer.dimensions_text(shape, trailing_x=False)}, {printer.integer_text(integer)},"
            f" {printer.real_text(real)}, {str(truth).lower()},"
            f" {printer.keyword_or_string_text(word)}, {printer.symbol_text(symbol)}"
        )


class TagAttr(Attribute):
    """`#t.tag<"name"> : i32`. A name that starts with `~` is an alias."""

    __slots__ = PARAMETERS = ("name", "type")
    NAME = "t.tag"
    SELF_TYPE = "type"

    @classmethod
    def _parse(cls, parser, type_):
        (name,) = parser.delimited("<", ">", parser.string)
        return unique(cls, (name, type_), parser.context)

    def _print(self, printer):
        printer.write(f"<{printer.string_text(self.name)}>")

    def _alias(self):
        return self.name[1:] if self.name.startswith("~") else None


class MakeOp(Operation):
    """`t.make <"tag"> : <4xi8>`, both stripped."""

    __slots__ = ()
    NAME = "t.make"
    PROPERTIES = ("tag",)

    @classmethod
    def _parse(cls, parser):
        attributes = {"tag": parser.attribute_of(TagAttr)}
        parser.attr_dict(attributes)
        parser.expect("of")
        return parser.create(cls, (), (parser.type_of(GridType),), attributes)

    def _print(self, printer):
        printer.write(f" {printer.stripped_text_of(self.attributes['tag'])}")
        printer.attr_dict(self.attributes, self.PROPERTIES)
        printer.write(f" of {printer.stripped_text_of(self.results[0].type)}")


class NamedOp(Operation):
    """`t.named(%a) <{hints = ["a", unit]}> : (i1) -> (i1, i1)` names its results by the hints."""

    __slots__ = ()
    NAME = "t.named"
    PROPERTIES = ("hints",)

    @classmethod
    def _parse(cls, parser):
        refs, attributes = parser.delimited("(", ")", parser.operand), {}
        parser.prop_dict(attributes, cls.PROPERTIES)
        parser.expect(":")
        inputs, results = parser.function_type()
        return parser.create(cls, parser.resolve_all(refs, inputs), results, attributes)

    def _print(self, printer):
        printer.write(f"({printer.names_of(self.operands)})")
        printer.prop_dict(self.attributes, self.PROPERTIES)
        types = [[value.type for value in values] for values in (self.operands, self.results)]
        printer.write(f" : {printer.function_type_text(*types)}")

    def _result_names(self):
        return [getattr(hint, "value", None) for hint in self.attributes["hints"].elements]


class RoutineOp(Operation):
    """`t.routine(%a: i1 {x}) -> (i1 {y}) attributes {z} { ... }`, hiding a lone terminator."""

    __slots__ = ()
    NAME = "t.routine"
    TRAITS = frozenset({"IsolatedFromAbove"})
    PROPERTIES = ("signature",)
    DEFAULT_DIALECT = "t"

    @classmethod
    def _parse(cls, parser):
        found, attributes = parser.signature(), {}
        parser.attr_dict(attributes, keyword=True)
        op = parser.create(cls, (), (), attributes, (), (parser.region(found.arguments),))
        op.attributes["signature"] = found[1:]
        return op

    def _print(self, printer):
        parts = [part.elements for part in self.attributes["signature"].elements]
        types = [[each.value for each in part] for part in parts[:2]]
        attributes = [[dict(each.entries) for each in part] for part in parts[2:]]
        printer.signature(*types, self.regions[0], *attributes)
        printer.attr_dict(self.attributes, self.PROPERTIES, keyword=True)
        printer.write(" ")
        bare = not self.regions[0].blocks or not self.regions[0].entry.successors
        printer.region(self.regions[0], entry_arguments=False, terminators=not bare)


class JumpOp(Operation):
    """`t.jump %a, %b : i1, i1 -> i1 ^left, ^right`, every part optional."""

    __slots__ = ()
    NAME = "t.jump"
    TRAITS = frozenset({"Terminator"})

    @classmethod
    def _parse(cls, parser):
        refs = parser.operands()
        types = parser.types() if parser.accept(":") else ()
        operands, results = parser.resolve_all(refs, types), parser.arrow_types()
        successors = parser.successors() if parser.accept("to") else ()
        return parser.create(cls, operands, results, {}, successors)

    def _print(self, printer):
        if self.operands:
            printer.write(f" {printer.names_of(self.operands)} : {printer.types_of(self.operands)}")
        printer.write(printer.arrow_types_text([value.type for value in self.results]))
        if self.successors:
            printer.newline()
            printer.write(f"  to {', '.join(map(printer.label_of, self.successors))}")


class PlainOp(Operation):
    __slots__ = ()
    NAME = "t.plain"


DIALECT = Dialect(
    "t",
    ops=(MakeOp, NamedOp, RoutineOp, JumpOp, PlainOp),
    types=(GridType,),
    attributes=(PlainAttr, TagAttr),
)


@pytest.fixture
def ctx():
    return Context(DIALECT, allow_unregistered=True)


def in_module(text):
    return "module {\n" + "".join(f"  {line}\n" for line in text.splitlines()) + "}\n"


def named(names, hints, count=1):
    types = "i1" if count == 1 else f"({', '.join(['i1'] * count)})"
    return f"{names} = t.named() <{{hints = [{hints}]}}> : () -> {types}"


@pytest.mark.parametrize(
    ("text", "printed"),
    [
        ("!t<grid<4 x ? x i8>>", "!t.grid<4x?xi8>"),
        ("!t.grid<!t.grid>", "!t.grid<!t.grid>"),
        ('#t.tag<"a>b"> : i32', '#t.tag<"a>b"> : i32'),
        ('#t.tag<"a"> : none', '#t.tag<"a">'),
        (
            '#t<plain ?x3, - 0x10, 0.5, true, "word", @"a b">',
            '#t<plain ?x3, -16, 5.000000e-01, true, word, @"a b">',
        ),
        (
            f'#t<plain , {"9" * 5000}, -2.0, false, "a b", @c>',
            f'#t<plain , {"9" * 5000}, -2.000000e+00, false, "a b", @c>',
        ),
    ],
    ids=lambda text: text[:30],
)
def test_types_and_attributes(ctx, text, printed):
    assert str(ctx.parse_attribute(text)) == printed
    assert str(ctx.parse_attribute(printed)) == printed


@pytest.mark.parametrize(
    "text",
    [
        '%0 = t.make <"a"> {b = 1 : i64} of <4xi8>',
        '%0 = t.make #t.tag<"keeps its type"> : i32 of !t.grid',
        "t.routine(i1 {a}, i2) -> (i1, i2 {b}) attributes {c} {\n}",
        "t.routine() -> (() -> ()) {\n}",
        "t.routine(%arg0: i1 {a}) -> i1 {\n"
        '  %0 = make <"a"> of <i1>\n'
        '  "x.inner"() ({\n    t.jump\n  }) : () -> ()\n'
        "  %1 = jump %arg0, %0 : i1, !t.grid<i1> -> i1\n    to ^bb1, ^bb1\n"
        "^bb1:  // 2 preds: ^bb0, ^bb0\n"
        "  jump\n}",
        '"t.plain"() : () -> ()',
        named("%a", '"a"') + "\n" + named("%a_0", '"a"') + "\n" + named("%0", "unit"),
        named("%_1st_x2B", '"1st x+"'),
        named("%a:2, %b", '"a", unit, "b"', 3) + '\n"x.u"(%a#1, %b) : (i1, i1) -> ()',
        named("%1, %a, %0", 'unit, "a", ""', 3),
    ],
)
def test_ops_print_back_and_survive_the_generic_form(ctx, text):
    module = ctx.parse(text)
    assert str(module) == in_module(text)
    assert str(ctx.parse(module.to_text(generic=True))) == in_module(text)


def test_a_terminator_may_be_hidden(ctx):
    assert str(ctx.parse("t.routine() { jump }")) == in_module("t.routine() {\n}")


def test_arguments_keep_their_locations(ctx):
    module = ctx.parse('t.routine(%a: i1 loc(#l), %b: i1) { jump }\n#l = loc("late")')
    text = module.to_text(debug_info=True, local_scope=True)
    assert '(%arg0: i1 loc("late"), %arg1: i1 loc("<string>":1:27))' in text


def test_aliases_are_made_fit_and_distinct(ctx):
    tags = ", ".join(f'#t.tag<"~{name}">' for name in ("v1", "a", "a1", "a b", "9"))
    module = ctx.parse(
        f'"x.a"() {{a = [{tags}, #t.tag<"~v1"> : i1, #t.tag<"~a"> : i1]}} : () -> ()'
    )
    assert "[#v1, #a, #a1_1, #a_b, #_9, #v1_1, #a1]" in str(module)
    assert str(ctx.parse(str(module))) == str(module)


def test_only_what_is_printed_gets_an_alias(ctx):
    module = ctx.parse('t.routine() { "t.jump"() {a = #t.tag<"~hidden">} : () -> () }')
    assert "hidden" not in str(module)
    assert module.to_text(generic=True).startswith("#hidden = ")


def test_a_nested_op_prints_with_the_names_it_has_in_its_file(ctx):
    module = ctx.parse(
        '%0 = "x.v"() : () -> i1\nt.routine() { %1 = t.make <"~a"> of <i1>\n t.jump }'
    )
    (make,) = module.walk(MakeOp)
    assert str(make) == '%1 = t.make <"~a"> of <i1>'
    assert make.to_text(local_scope=True) == '%0 = t.make <"~a"> of <i1>'


def test_a_value_from_elsewhere_prints_as_unknown(ctx):
    module = ctx.parse('%0 = "x.v"() : () -> i1\n"x.u"(%0) : (i1) -> ()')
    assert "<<UNKNOWN SSA VALUE>>" in str(module.regions[0].entry.last.clone())


def test_forward_references_become_real_uses(ctx):
    module = ctx.parse('"x.u"(%0, %0) : (i1, i1) -> ()\n%0 = "x.v"() : () -> i1')
    user, maker = module.regions[0].entry.operations
    assert maker.results[0].uses == ((user, 0), (user, 1))
    assert isinstance(user.operands[0].type, builtin.IntegerType)


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("!a = !t.grid<0xi1>", "1:6: error: .*a grid cannot be empty"),
        ('t.make <"a"> of <0xi1>', "1:17: error: .*a grid cannot be empty"),
        ("!a = tuple<!t.grid<!t.grid<4>>>", "1:29: error: expected 'x' after a dimension"),
        ("!a = !t<grid<i1> extra>", "1:18: error: expected the type or attribute to end here"),
        ("!a = !t.grid <i1>", "1:13: error: expected an op"),
        ("#a = #t<plain 1, 1.5>", "1:18: error: expected an integer"),
        ('t.make <"a"> of !x.y', "1:17: error: expected GridType, but got '!x.y'"),
        ('t.make <"a"> off', "1:14: error: expected 'of'"),
        ('t.make <"a"> {tag}', "1:15: error: the attribute 'tag' is given twice"),
        ("t.jump %a, %b : i1", "1:8: error: 2 operand"),
        ("t.routine(%a: i1, i1)", "1:19: error: either every argument has a name"),
        ("t.routine(%a: i1) { ^b: }", "1:21: error: the op has named this block's arguments"),
        ('"x.u"(%a) : (i1) -> ()\nt.routine(%a: i1) {}', "2:11: error: '%a' is used above"),
        ("t.plain", "1:1: error: 't.plain' has no custom syntax"),
    ],
)
def test_syntax_errors(ctx, text, error):
    with pytest.raises(ParseError, match=error):
        ctx.parse(text)


def test_an_unknown_property_is_blamed_on_its_op(ctx):
    with pytest.raises(IRError, match="1:6: error: 't.named' op has no property 'hint'"):
        ctx.parse("%0 = t.named() <{hint}> : () -> i1")
