"""Random pairs of specs, to hold `breaking` against what the two generated parsers do.

`python -m tests.lint.mutations COUNT [FIRST]` tries more of them than the test suite does.
"""

import collections
import enum
import re
import sys
import tempfile
from pathlib import Path
from random import Random

import irdef
from irdef.diagnostics import Code, Severity
from irdef.dialects import func
from irdef.lint import lint
from irdef.lint.breaking import breaking_changes
from irdef.resolver import Resolver
from irdef.runtime import Context, IRError
from irdef.testing import SampleError, Sampler

# «a¦b» is either a or b.
COMMON = """
enum Mode«¦: i64» { «up, down¦up, down, by¦down, up¦up, down "dn"¦up, down = 5¦up» }
flags Set «¦separator ", "» { «a, b¦a, b, c¦b, a¦a, b, all = a | b» }
"""
TEMPLATES = [
    """interface type Sized {
      fn bits -> int; fn is_big() -> bool = self.bits > «8¦4¦16¦8 and self.bits < 99»;
    }
    fn twice(n: int) -> int = «2 * n¦n + n¦3 * n¦floordiv(64, n)»;
    type t {
      «implements Sized;¦implements Sized;¦» param a: int where 0 < self < «20¦30¦10»;
      «¦¦param b: int = 0;¦param b: Optional<Mode>;¦param b: Optional<List<Mode>>;»
      fn bits -> int = «a¦twice(a)¦twice(a)¦a + 1»; fn cell -> AnyType = integer(«a¦self.bits¦8»);
    }
    op o {
      operand x: «!t¦!t¦!t | i8¦!t where self.bits > 2»; result r: «AnyType¦AnyInteger»;
      require «x.type is not !t or r.type == x.type.cell¦r.type == (x.type as !t).cell»;
      require «True¦x.type is not Sized or x.type.is_big()¦x.type is not Sized¦x.type is Sized»;
      format "$x attr-dict `:` «type($x)¦qualified(type($x))» `,` type($r)";
    }""",
    """constraint A = #builtin.integer where self.type == «i64¦i64¦i32» {
      unwrap «self.value¦self.value¦self.value + 1¦floordiv(8, self.value)»;
      wrap #builtin.integer(«self¦self¦self - 1», i64); «spelled int;¦»
    }
    op o {
      attr a: «A¦A¦I64Attr¦I32Attr¦APIntAttr¦AnyIntegerAttrOf<i64>¦AnyAttr¦Mode»;
      attr n: «Optional<I64Attr>¦I64Attr = 4¦Optional<I64Attr> = 4¦I64Attr = 5¦I64Attr»;
      attr f: «F32Attr = 0.0¦F32Attr = -0.0¦F32Attr = 0¦F32Attr¦Optional<F32Attr>»;
      require «True¦n is None or n > 0¦n is None or n >= 0¦f != 1.0¦n != 4»;
      format "`(` $a `)` «¦¦(`n` $n^)?¦(`f` $f^)?» «attr-dict¦attr-dict¦prop-dict attr-dict»";
    }""",
    """op o {
      operand x: «i32¦i32¦Optional<i32>¦Variadic<i32>»; operand y: «i32¦i32¦i32 | i8»;
      attr m: «Optional<Mode>¦Mode¦Mode = up¦Optional<Set>¦Optional<Unquoted<Set>>¦Unquoted<Set>»;
      attr k: «Optional<I64Attr>¦Optional<StrAttr>¦UnitAttr¦Optional<AnyAttr>»;
      format "$x «`,`¦`,`¦`by`» $y «¦(`by` $k^)?¦($k^)?¦(`,` $k^)?» «$m¦$m¦¦($m^)?¦(`by` $m^)?»
        «`by`¦`,` `up`¦`|` `a`¦» attr-dict «`:` type($y)¦`:` type($y)¦»";
    }""".replace("\n        ", " "),
    """op o {
      traits «Pure¦Commutative¦SameOperandsAndResultType¦Pure, SameTypeOperands»;
      operand x: «AnyType¦AnyType where width(self) > 8 or self is index¦AnyInteger | index¦i32»;
      «¦¦operand y: Optional<i32>;¦operand y: Variadic<i32>;» attr u: UnitAttr;
      result r: «AnyType¦i32¦AnyType where not width(self) < 8¦AnyType where self is not f32»;
      «¦default r.type = i32;¦default r.type = i64;¦require (x.type, r.type) in T;»
      format "$x attr-dict `:` type($x) «`to` type($r)¦(`to` type($r)^)?¦»
        «¦¦($y^)?¦(`,` $y^)?¦(`return` $u^)?¦(`module` $u^)?¦(`fast` $u^)?»";
    }
    table T(a, b) { (i32, i32); «¦(AnyInteger, AnyType);¦(index, i8 | i32);» }
    """.replace("\n        ", " "),
    """op end { traits «Terminator¦Terminator¦Terminator, Pure»; format "attr-dict";
      require «True¦has_trait(parent, "Pure") or has_trait(parent, "Commutative")¦parent is o»; }
    op o {
      traits «Pure¦Commutative¦Idempotent», «NoTerminator¦SingleBlockImplicitTerminator<end>¦
        SingleBlock¦Pure¦IsolatedFromAbove¦HasOnlyGraphRegion¦DefaultDialect<d>»;
      region body«¦: MaxSizedRegion<1>¦: SizedRegion<1>¦(i: i32, j: i32)¦(j: i32, i: i32)»;
      format "«¦¦$i `,` $j¦$j `,` $i» $body attr-dict-with-keyword";
    }""",
]
_CHOICE = re.compile("«(.*?)»", re.DOTALL)
AFTER = ["", '%next = "x.y"() : () -> i32', "module {}"]


def _spec(template, picks):
    picks = iter(picks)
    return "dialect d;" + _CHOICE.sub(lambda match: match[1].split("¦")[next(picks)], template)


def versions(seed, folder):
    """An old spec that lints with no error, and a new one that differs in a place or two."""
    random = Random(seed)
    template = COMMON + TEMPLATES[seed % len(TEMPLATES)]
    sizes = [len(each.split("¦")) for each in _CHOICE.findall(template)]
    paths = [folder / name / "d.irdef" for name in ("old", "new")]
    for path in paths:
        path.parent.mkdir(parents=True)
    while True:
        old = [random.randrange(size) for size in sizes]
        paths[0].write_text(_spec(template, old))
        if all(each.severity is not Severity.ERROR for each in lint(paths[:1])):
            break
    while True:
        new = list(old)
        for place in random.sample(range(len(sizes)), random.choice([1, 1, 2])):
            new[place] = random.randrange(sizes[place])
        paths[1].write_text(_spec(template, new))
        if paths[1].read_text() != paths[0].read_text() and Resolver().resolve(paths[1]).dialect:
            return paths


def _meaning(module, names, defaults):
    """The generic text, and what the accessors give."""
    values = []
    for op in (op for op in module.walk() if op.name == "d.o"):
        for name in names:
            try:
                value = getattr(op, name)
            except IRError:  # its `unwrap` has no value
                value = "none"
            values.append(repr(int(value)) if isinstance(value, enum.Enum) else str(value))
        for name in (each for each in defaults if each in names and each in op.attributes):
            del op.attributes[name]
    return module.to_text(generic=True), values


def _texts(sampler):
    for sample in sampler.modules("d.o", count=12):
        yield sample.to_text(generic=True)
        lines = str(sample).splitlines()
        last = max(index for index, line in enumerate(lines) if "d.o" in line)
        for after in AFTER if not lines[last].endswith("{") else [""]:
            yield "\n".join([*lines[: last + 1], after, *lines[last + 1 :]])


def misread(old, new):
    """A text that the old version reads, and the new one refuses or takes for something else."""
    contexts = [Context(irdef.load(each), func, allow_unregistered=True) for each in (old, new)]
    fields = [
        {each.name: each for each in Resolver().resolve(path).dialect.ops[-1].fields}
        for path in (old, new)
    ]
    # A default may be stored in one version only; the accessor then shows that it is the same.
    defaults = [name for name, field in fields[1].items() if field.default]
    names = [
        name
        for name, field in fields[0].items()
        if field.constraint.view
        and name in fields[1]
        and _is_like(field.kind, fields[1][name].kind)
    ]
    for text in _texts(Sampler(old)):
        meanings = []
        for context in contexts:
            try:
                module = context.parse(text)
                module.verify()
            except IRError as error:
                meanings.append(str(error))
                break
            meanings.append(_meaning(module, names, defaults))
        if len(meanings) == 2 and meanings[0] != meanings[1]:
            return f"{text}\n{meanings[0]}\n{meanings[1]}"
    return None


def _is_like(one, other):
    return str(one).removeprefix("Optional<").rstrip(">") in str(other)


def is_reported(old, new):
    resolved = (Resolver().resolve(path) for path in (old, new))
    found = breaking_changes(*(each.dialect for each in resolved))
    return any(each.code is Code.BREAKS_IR and each.severity is Severity.ERROR for each in found)


def main(count, first=0):
    counts = collections.Counter()
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(first, first + count):
            old, new = versions(seed, Path(folder, str(seed)))
            try:
                witness = misread(old, new)
            except SampleError:
                counts["no sample"] += 1
                continue
            said = "reported" if is_reported(old, new) else "silent"
            counts[f"{said}, and {'a' if witness else 'no'} sample is misread"] += 1
            if witness and said == "silent":
                print(seed, old.read_text(), new.read_text(), witness, sep="\n")
    print(*(f"{number:5} {what}" for what, number in sorted(counts.items())), sep="\n")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
