"""`Discardable` attributes, `Bare` maps, and lists of region arguments that have a length."""

import pytest

from irdef.runtime import Context, VerifyError

SPEC = """
dialect d;

attr order {
  param map: Bare<AffineMapAttr>;
  param rest: Optional<Bare<AffineMapAttr>>;
  format "`<` $map ($rest^)? `>`";
}

op scope {
  traits NoTerminator;
  attr name: StrAttr;
  attr count: Discardable<I64Attr>;
  region body(first: Variadic<AnyInteger, count>, rest: Variadic<AnyType>);
  fn either(flag: bool) -> IntOrValue = count if flag else first[0];
}
"""
SCOPE = (
    '"d.scope"() <{name = "n"}> ({\n^bb0(%arg0: i1, %arg1: f32):\n}) {count = 1 : i64} : () -> ()'
)


@pytest.fixture
def ctx(load_spec):
    return Context(load_spec(SPEC))


@pytest.mark.parametrize("text", ["(d0)[s0] -> (d0 + s0)", "() -> (1) (d0) -> ()"])
def test_a_bare_map_has_no_keyword(ctx, text):
    assert str(ctx.parse_attribute(f"#d.order<{text}>")) == f"#d.order<{text}>"


def test_a_discardable_attribute_is_declared_but_no_property(ctx):
    scope = ctx.parse(SCOPE).body.entry.first
    assert (scope.count, scope.PROPERTIES) == (1, ("name",))
    assert scope.to_text(generic=True).strip() == SCOPE


def test_a_length_divides_the_arguments(ctx):
    scope = ctx.parse(SCOPE).body.entry.first
    a, b = scope.body.arguments
    assert (scope.first, scope.rest) == ((a,), (b,))
    assert (scope.either(True), scope.either(False)) == (1, a)


@pytest.mark.parametrize(("count", "words"), [(2, "`first` must be"), (3, "too few arguments")])
def test_counted_arguments_are_checked(ctx, count, words):
    with pytest.raises(VerifyError, match=words):
        ctx.parse(SCOPE.replace("count = 1", f"count = {count}"))
