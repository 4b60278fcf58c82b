"""Where `breaking` is silent, or after a fix, IR reads the same. The prover is never wrong."""

import itertools
import os
from random import Random

import pytest

import irdef
from irdef.lint.logic import Translator, conjunction, implies, is_impossible
from irdef.resolver import Resolver
from irdef.runtime import Context, VerifyError
from irdef.testing import SampleError

from . import mutations

ROUNDS = int(os.environ.get("IRDEF_ROUNDS", "1"))  # more of them, for a longer run
PRELUDE = """dialect d;
type t { param n: int; fn half -> int = floordiv(8, n); }
fn first(t: AnyType) -> Size = shape(t)[0];
"""
TESTS = """
    self is index; self is AnyInteger; self is AnyTensor; self == i32; self is !t; has_rank(self);
    width(self) > 8; width(self) <= 8; width(element(self)) == 32; rank(self) == 1; rank(self) > 0;
    first(self) == 4; first(self) > 2; dim(self, 1) == ?; (self as !t).half > 2; fail("no");
    (self as AnyInteger).width > 8; floordiv(64, width(self) - 8) > 1;
    self == with_element(self, i8);
    all(n > 1 for n in shape(self)); any(n > 2 for n in shape(self)); min(shape(self)) == 2;
    any(width(t) > 8 for t in [self, i32]); all(width(t) > 8 for t in [i8, self]);
    len([n for n in shape(self) if n > 2]) == 0; self is (AnyType where width(self) > 8);
    (self is !t and self.half > 2); float(width(self)) == 8.0; integer(width(self) - 9) == self
"""
TYPES = """
    i8; i16; i32; index; f32; !d.t<0>; !d.t<2>; !d.t<8>; tensor<f32>; tensor<4xi8>; tensor<?xi32>;
    tensor<*xf32>; tensor<4x?xi32>; tensor<1x?xindex>; tensor<?x4xf32>; vector<2xi8>; tuple<>
"""


def condition(random, depth=2):
    if not depth or random.random() < 0.25:
        return random.choice(TESTS.split(";")).strip()
    form = random.choice(
        ["({} or {})", "({} or {})", "({} and {})", "(not {})", "({} if {} else {})"]
    )
    return form.format(*(condition(random, depth - 1) for _ in range(3)))


def constraints(random, count):
    return [f"AnyType where {condition(random)}" for _ in range(count)]


def resolvable(path, declarations):
    """Writes a spec of the declarations, one to a line, that have no error."""
    path.write_text(PRELUDE + "\n".join(declarations))
    spans = [each.primary.span for each in Resolver().resolve(path).diagnostics]
    lines = {span.source.position(span.start)[0] - PRELUDE.count("\n") - 1 for span in spans}
    path.write_text(PRELUDE + "\n".join(d for i, d in enumerate(declarations) if i not in lines))
    return Resolver().resolve(path)


def admitted(path, names):
    """For each op, the types that its result may have."""
    context = Context(irdef.load(path))

    def is_valid(name, type_):
        try:
            context.parse(f'%0 = "{name}"() : () -> {type_}').verify()
        except VerifyError:
            return False
        return True

    return [{each for each in TYPES.split(";") if is_valid(name, each)} for name in names]


@pytest.mark.parametrize("seed", range(2 * ROUNDS))
def test_no_proof_is_wrong_where_values_may_be_lacking(tmp_path, seed):
    path, texts = tmp_path / "d.irdef", constraints(Random(seed), 40)
    resolved = resolvable(path, [f"op a{i} {{ result r: {c}; }}" for i, c in enumerate(texts)])
    translator, ops = Translator(), resolved.dialect.ops
    texts = [op.fields[0].constraint.text for op in ops]
    tests = [translator.admits(op.fields[0].constraint) for op in ops]
    cases = zip(texts, tests, admitted(path, [op.ref.name for op in ops]), strict=True)
    proofs = 0
    for (a, one, some), (b, other, others) in itertools.permutations(cases, 2):
        proofs += (is_proved := implies(one, other))
        assert some <= others or not is_proved, (a, b)
        assert not (some & others and is_impossible(conjunction([one, other]))), (a, b)
    assert proofs


@pytest.mark.parametrize("seed", range(2 * ROUNDS))
def test_a_fix_changes_no_verdict(tmp_path, run_irdef, seed):
    random, path = Random(seed), tmp_path / "d.irdef"

    def table(index):
        cells = constraints(random, 2) + random.sample(["index", "i32", "AnyTensor", "!t"], 2)
        rows = "".join(f"({cell});" for cell in random.sample(cells, 4))
        rule = f"require r.type in T{index};"
        return f"table T{index}(a) {{ {rows} }} op a{index} {{ result r: AnyType; {rule} }}"

    names = [op.ref.name for op in resolvable(path, [*map(table, range(25))]).dialect.ops]
    text, before = path.read_text(), admitted(path, names)
    run_irdef("lint", "--fix", path)
    assert path.read_text() != text
    assert admitted(path, names) == before


@pytest.mark.parametrize("seed", range(30))
def test_where_breaking_is_silent_samples_read_the_same(tmp_path, seed):
    old, new = mutations.versions(seed, tmp_path)
    if not mutations.is_reported(old, new):
        try:
            witness = mutations.misread(old, new)
        except SampleError:  # the old spec admits no IR
            return
        assert witness is None


def test_an_attribute_whose_unwrap_has_no_value_prints_in_the_generic_form(load_spec):
    spec = """dialect d; op o { attr a: A; format "$a attr-dict"; }
      constraint A = #builtin.integer where self.type == i64 {
        unwrap floordiv(8, self.value); wrap #builtin.integer(self, i64); spelled int; }"""
    text = '"d.o"() <{a = 0 : i64}> : () -> ()'
    assert text in str(Context(load_spec(spec)).parse(text))
