"""Formats for functions and calls with types of their own, and other habits of C++ printers."""

import pytest

from irdef.runtime import Context, IRError, ParseError

SPEC = """
dialect d { traits AllowsUnknownOps; }
enum Order { up, down }
type proto { param plain: FunctionType; param open: bool; }
op define {
  traits IsolatedFromAbove;
  attr proto: TypeAttrOf<!proto>;
  attr arg_attrs: Optional<DictArrayAttr>;
  attr res_attrs: Optional<DictArrayAttr>;
  region body;
  local plain: FunctionType = proto.plain;
  local open: bool = proto.open;
  format '''
    signature($body, $plain, $open) let($proto = !proto(plain, open))
    attr-dict-with-keyword ($body^)?
  ''';
}
op call {
  operand xs: Variadic<AnyType>;
  attr arg_attrs: Optional<DictArrayAttr>;
  attr res_attrs: Optional<DictArrayAttr>;
  result rs: Variadic<AnyType>;
  format "`(` $xs `)` attr-dict `:` call-type($xs, $rs)";
}
op sort {
  attr order: Order;
  attr axis: I32Attr = 0;
  format "quoted($order) attr-dict-with-defaults";
}
""".replace("'''", '"""')


@pytest.fixture(scope="module")
def d(load_spec):
    return load_spec(SPEC)


def reprinted(d, text, **options):
    module = Context(d, **options).parse(f"%0 = d.call() : () -> i8\n{text}")
    return str(module).splitlines()[2].strip()


@pytest.mark.parametrize(
    "text",
    [
        "d.define(...)",
        "d.define(i8 {d.a}, ...) -> (f32 {d.b})",
        "d.define(i8) -> f32",
        "d.call(%0) : (i8) -> ()",
        "d.call(%0, %0) : (i8, i8 {d.a = 1 : i64}) -> ()",
        "%1 = d.call(%0) : (i8 {d.a}) -> f32",
        "%1 = d.call() : () -> (f32 {d.b})",
        'd.sort "down" {axis = 0 : i32}',
        '"d.call"(%0) <{arg_attrs = [{d.a}, {}]}> : (i8) -> ()',
    ],
)
def test_prints_as_it_was_read(d, text):
    assert reprinted(d, text) == text


def test_a_default_is_shown_though_it_was_not_written(d):
    assert reprinted(d, "d.sort up") == 'd.sort "up" {axis = 0 : i32}'


def test_an_ellipsis_comes_last(d):
    with pytest.raises(ParseError, match="nothing may follow"):
        reprinted(d, "d.define(..., i8)")


def test_unknown_ops_are_admitted_only_on_request(d):
    text = '"d.other"() : () -> ()'
    assert reprinted(d, text, allow_unregistered=True) == text
    with pytest.raises(IRError, match=r"d\.other"):
        reprinted(d, text)
    with pytest.raises(IRError, match=r"d\.other"):
        reprinted(d, "d.call() : () -> !d.other", allow_unregistered=True)
