"""`dims` in an op's format, and effects on all of an op's operands or results."""

import pytest

from irdef.runtime import Context, EffectKind, IRError

SPEC = """
dialect d;
op tile {
  attr sizes: DenseI64ArrayAttr;
  operand source: Optional<i8>;
  result first: i8;
  result second: i8;
  effects read(operands), allocate(results), free([] if sizes else operands);
  local shape: Shape = [? if n < 0 else n for n in sizes];
  format "dims($shape) let($sizes = [stored_size(n) for n in shape]) (`of` $source^)? attr-dict";
}
"""
TEXT = "%a, %b = d.tile 4x?x8\n%c, %d = d.tile 2 of %a"


@pytest.fixture(scope="module")
def ctx(load_spec):
    return Context(load_spec(SPEC))


def test_sizes_read_back(ctx):
    module = ctx.parse(TEXT)
    assert "d.tile 4x?x8\n" in str(module)
    assert "d.tile 2 of %" in str(module)
    assert "array<i64: 4, -9223372036854775808, 8>" in module.to_text(generic=True)


def test_a_size_must_follow_an_x(ctx):
    with pytest.raises(IRError):
        ctx.parse("%a, %b = d.tile 4x")


def test_dims_takes_only_a_local(load_spec):
    with pytest.raises(Exception, match="takes a local that is a `Shape`"):
        load_spec('dialect d; op a { attr n: DenseI64ArrayAttr; format "dims($n) attr-dict"; }')


def test_effects_may_be_on_all_operands_or_results(ctx):
    first, second = [op for op in ctx.parse(TEXT).walk() if op.name == "d.tile"]
    allocations = [(EffectKind.ALLOCATE, each) for each in second.results]
    assert [*second.memory_effects()] == [(EffectKind.READ, first.results[0]), *allocations]
