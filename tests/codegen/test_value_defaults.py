"""Default lists of types, names of region arguments, and traits that change how IR is spelled."""

import pytest

from irdef import rewrite
from irdef.dialects import builtin, func
from irdef.runtime import Block, Context, ParseError, VerifyError

SPEC = """
dialect d;

trait Usually<value, t> {
  default value.type = t;
}

op loop {
  traits NoTerminator;
  operand inits: Variadic<AnyType>;
  result results: Variadic<AnyType>;
  region body(carried: Variadic<AnyType>);
  default types(results) = types(inits);
  default types(carried) = types(inits) * 2;
  name carried = ["old"] * len(inits) + ["new"] * len(inits);
}

op once {
  traits NoTerminator;
  region body(items: Variadic<AnyType>);
  name items = "item";
}

op split {
  operand x: AnyRankedTensor;
  attr at: I64Attr;
  result a: AnyType;
  result b: AnyType;
  require at < rank(x.type), "no such dimension";
  traits Usually<a, tensor([dim(x.type, at)], i1)>, Usually<b, i8>;
}

op sum {
  traits Pure, Commutative, KeepsOperandOrder, SameOperandsAndResultType;
  operand a: AnyType;
  operand b: AnyType;
  result r: AnyType;
}

op with-dashes {
  traits ListsBooleans;
  attr bits: Optional<StrAttr>;
  require bits is None or int((captures(bits, "e([0-9]+)") as List<string>)[0]) < 9, "too wide";
}

attr rank {
  implements VerifiableTensorEncoding;
  param count: int;
  fn encoding_fault(sizes: Shape, element_type: AnyType) -> Optional<string> =
    None if len(sizes) == count else "another rank";
}

attr scalar {
  traits Synonym<#rank(0)>;
}
"""


@pytest.fixture(scope="module")
def d(load_spec):
    return load_spec(SPEC)


@pytest.fixture
def ctx(d):
    with Context(d, func) as context:
        yield context


def test_the_constructor_gives_variadics_their_default_types(d, ctx):
    i8, f32 = map(ctx.parse_type, ["i8", "f32"])
    values = Block(i8, f32).arguments
    loop = d.LoopOp(values)
    assert [each.type for each in loop.results] == [i8, f32]
    assert [each.type for each in loop.carried] == [i8, f32, i8, f32]
    assert not d.LoopOp(values, results_types=[]).results


def test_a_trait_gives_a_default_to_each_field_and_a_rule_guards_it(d, ctx):
    [x] = Block(ctx.parse_type("tensor<3xf32>")).arguments
    assert [str(each.type) for each in d.SplitOp(x, 0).results] == ["tensor<3xi1>", "i8"]
    with pytest.raises(VerifyError, match="no such dimension"):
        d.SplitOp(x, 1)


def test_region_arguments_print_with_their_names(ctx):
    module = ctx.parse("""
        func.func @f(%x: i8) {
          "d.loop"(%x) ({ ^b(%a: i8, %b: i8): }) : (i8) -> ()
          "d.loop"(%x) ({ ^b(%too_few: i8): }) : (i8) -> ()
          "d.once"() ({ ^b(%a: i8, %b: i1): }) : () -> ()
          return
        }
    """)
    for names in ("%old: i8, %new: i8", "%arg1: i8", "%item: i8, %item_0: i1"):
        assert f"^bb0({names})" in str(module)
    assert "%item" not in module.to_text(generic=True)


def test_cse_goes_by_the_order_that_an_op_keeps(d, ctx):
    module = ctx.parse("""
        func.func @f(%x: i8, %y: i8) -> (i8, i8, i8) {
          %0 = "d.sum"(%x, %y) : (i8, i8) -> i8
          %1 = "d.sum"(%y, %x) : (i8, i8) -> i8
          %2 = "d.sum"(%y, %x) : (i8, i8) -> i8
          return %0, %1, %2 : i8, i8, i8
        }
    """)
    rewrite.cse(module)
    assert len(list(module.walk(d.SumOp))) == 2


def test_rules_read_numbers_out_of_text(d, ctx):
    assert d.WithDashesOp(bits="e8").name == "d.with-dashes"
    for text in ("e9", "e8m"):
        with pytest.raises(VerifyError):
            d.WithDashesOp(bits=text)


def test_an_encoding_checks_its_tensor_and_a_synonym_is_read_as_its_meaning(ctx):
    assert str(ctx.parse_type("tensor<i8, #d.scalar>")) == "tensor<i8, #d.rank<0>>"
    with pytest.raises(ParseError, match="another rank"):
        ctx.parse_type("tensor<2xi8, #d.scalar>")


def test_many_booleans_print_as_a_list_where_an_op_asks_for_it(d, ctx):
    op = d.WithDashesOp()
    mask = builtin.DenseElementsAttr.of_integers([1] + [0] * 100, ctx.parse_type("tensor<101xi1>"))
    op.attributes["mask"] = mask
    assert "dense<[true, false, " in str(op)
    assert 'dense<"0x01' in str(mask)
