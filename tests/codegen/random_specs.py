"""Seeded specs: the examples with small mistakes in them, and ops with random rules."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
SPECS = Path(__file__).with_name("specs")
SOURCES = [*sorted(ROOT.glob("examples/*/*.irdef")), *sorted(SPECS.glob("*.irdef"))]
INCLUDE = [ROOT / "examples" / "acc_tensor", SPECS]
TOKEN = re.compile(r"///?[^\n]*|[!#$]?\w+|`[^`\n]*`|\s+|.")
EXTRA = "Optional Variadic self parent None ? 0 -1 [] () i1 !x ^ * AnyType AnyAttr " + "9" * 25


def mutant(random):
    tokens = TOKEN.findall(random.choice(SOURCES).read_text(encoding="utf-8"))
    places = [i for i, token in enumerate(tokens) if token.strip() and not token.startswith("//")]
    for place in random.sample(places, random.choice([1, 1, 1, 2, 4])):
        old = tokens[place]
        alike = [tokens[i] for i in places if _sort(tokens[i]) == _sort(old)]
        others = [random.choice(alike)] * 6 + ["", f"{old} {old}", random.choice(EXTRA.split())]
        tokens[place] = random.choice(others)
    return "".join(tokens)


def _sort(token):
    first = token[:1]
    return "A" if first.isupper() else "a" if first.islower() else "0" if first.isdigit() else first


HEADER = """
dialect random;
enum Mode { fast, slow }
flags Opt { none = 0, a, b }
type ref { param target: AnyType; param space: Optional<int>; param sizes: Shape; }
"""
FIELDS = """
  operand x: AnyType; operand t: AnyRankedTensor; operand p: !ref; operand u: AnyInteger | AnyFloat;
  operand xs: Variadic<AnyShaped>; operand o: Optional<AnyInteger>;
  attr n: I64Attr; attr m: Optional<I64Attr>; attr f: F64Attr = 1.5; attr s: StrAttr = "s";
  attr ns: DenseI64ArrayAttr; attr mode: Mode = fast; attr opt: Opt = none; attr on: UnitAttr;
  result r: AnyType;
"""
FORMAT = """
  format \"""$x `,` $t `,` $p `,` $u `[` $xs `]` (`if` $o^)? attr-dict `:` type($x) `,` type($t) `,`
          type($p) `,` type($u) `[` type($xs) `]` `(` type($o) `)`\""";
"""
# Each line is a sort of expression, such as B for a condition, and one way to write that.
FORMS = {}
for line in Path(__file__).with_name("expressions.txt").read_text(encoding="utf-8").splitlines():
    sort, _, form = line.partition(": ")
    FORMS.setdefault(sort, []).append(form)
SLOT = re.compile(rf"\b({'|'.join(FORMS)})\b")


def expression(random, sort, depth):
    forms = FORMS[sort]
    form = random.choice(forms if depth > 0 else [each for each in forms if not SLOT.search(each)])
    return SLOT.sub(lambda slot: expression(random, slot[0], depth - 1), form)


def random_op(random, name):
    rules = [f"require {expression(random, 'B', 3)};" for _ in range(random.randint(0, 2))]
    rules.append(f"require r.type == {expression(random, 'T', 3)};")
    rules.append(f"validate {expression(random, 'B', 2)};")
    sort = random.choice(["B", "I", "Z", "T", "Is", "Ts", "F"])
    rules.append(f"fn extra() = {expression(random, sort, 3)};")
    return f"op {name} {{ {FIELDS} {' '.join(rules)} {FORMAT} }}\n"
