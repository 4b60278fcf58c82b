"""Seeded random formats, each with the fields that it spells."""

import dataclasses

HEADER = """\
dialect d;
enum Mode: i32 { fast, slow, unit, less "<" }
flags Bits: i32 { none = 0, p = 1, q = 2 }
type ptr { param to: AnyType; format "`<` $to `>`"; }
type count { param n: int; format "$n"; }
attr boxed { param n: int; format "`<` $n `>`"; }
attr bare { param n: int; format "$n"; }
attr maybe { param n: int = 0; format "(`<` $n^ `>`)?"; }
attr tail { param n: int; param more: Optional<int>; format "`p` $n (`,` $more^)?"; }
flags Wrap: i32 separator ", " { none = 0, p, q }
attr wrap: Wrap { format "$value"; }
attr typed { param n: int; param type: SelfType<AnyType> = none; format "`<` $n `>`"; }
attr keyed { param p: int = 0; param q: int = 0; format "struct(params)"; }
attr listed { param ns: Separated<int>; format "$ns"; }
op nop { format "attr-dict"; }
"""

WORDS = ["p", "q", "fast", "unit", "to", "return", "index", "i64", "x", "attributes", "true"]
LITERALS = [*WORDS, *",,,,,:::=<>()[]{}-?|", "->", "...", "", "", " ", "\\n"]
TYPES = ["i32", "i64", "index", "tensor<4xf32>", "() -> i32", "!d.ptr<i32>", "!other.type"]
ATTRIBUTES = [
    *("1 : i32", "-1 : i64", "true", '"a"', '"a" : i32', "unit", "[]", "[1]", "[1, 1]", "{}"),
    *("{a}", "{p = 1 : i64}", "@a", "@a::@b", "1.000000e+00 : f64", "#other.attribute"),
    *("array<i32: 1>", "#d.boxed<1>", "loc(unknown)", "i32", "index", "() -> i32", "!other.type"),
]
VALUE_TYPES = {
    "i32": ["i32"],
    "AnyType": TYPES,
    "!ptr": ["!d.ptr<i32>"],
    "!count": ["!d<count 1>", "!d<count -1>"],
}
_MODES = {"fast": 0, "slow": 1, "unit": 2, '"<"': 3}
_BITS = {'"none"': 0, "p": 1, "q": 2, '"p|q"': 3}


def unstripped(prefix):
    return lambda text: text if text[0] == prefix[0] else f"{prefix} {text}>"


# For each constraint, some values as an op spells them, and how such a text reads in generic form.
ATTRIBUTE_KINDS = {
    "I64Attr": (["1", "-1", "0"], "{} : i64".format),
    "F32Attr": (["1.0", "-1.0", "0x7FC00000"], "{} : f32".format),
    "APIntAttr": (["1 : i32", "-1 : i64", "true"], str),
    "BoolAttr": (["true", "false"], str),
    "StrAttr": (['"a"'], str),
    "AnyAttr": (ATTRIBUTES, str),
    "TypeAttr": (TYPES, str),
    "ArrayAttr": (["[]", "[1]", "[i32, 1]"], str),
    "DictionaryAttr": (["{}", "{a}", "{p = 1}"], str),
    "SymbolRefAttr": (["@a", "@a::@b"], str),
    "FlatSymbolRefAttr": (["@a"], str),
    "DenseI64ArrayAttr": (
        ["[]", "[1]", "[-1, 1]"],
        lambda text: f"array<i64: {text[1:-1]}>".replace(": >", ">"),
    ),
    "Mode": (list(_MODES), lambda text: f"{_MODES[text]} : i32"),
    "Bits": (list(_BITS), lambda text: f"{_BITS[text.replace(' ', '')]} : i32"),
    "#boxed": (["<1>"], unstripped("#d<boxed")),
    "#bare": (["1", "-1"], unstripped("#d<bare")),
    "#maybe": (["#d.maybe", "<1>"], unstripped("#d<maybe")),
    "#wrap": (["none", "p", "p, q"], unstripped("#d<wrap")),
    "#typed": (["#d.typed<1>", "#d.typed<1> : i32"], str),
    "#keyed": (["#d.keyed", "p = 1", "q = 1", "p = 1, q = 1"], unstripped("#d<keyed")),
    "#listed": (["#d.listed", "1", "-1, 1", "1, 1, 1"], unstripped("#d<listed")),
    "#tail": (["p 1", "p 1, 1"], unstripped("#d<tail")),
}
PARAMETER_KINDS = {
    "int": ["1", "-1", "0"],
    "float": ["1.0", "-1.0", "0x7FF8000000000000"],
    "bool": ["true", "false"],
    "string": ['"a"'],
    "symbol": ["@a"],
    "Mode": list(_MODES),
    "AnyType": TYPES,
    "AnyAttr": [each for each in ATTRIBUTES if "loc" not in each],
    "#bare": ["1", "-1"],
    "#maybe": ["#d.maybe", "<1>"],
    "#tail": ["p 1", "p 1, 1"],
    **{kind: ATTRIBUTE_KINDS[kind][0] for kind in ("#wrap", "#typed", "#keyed", "#listed")},
    "Shape": ["", "4", "?", "4x4", "?x4"],
    "List<int>": ["[]", "[1]", "[1, -1]"],
    "Separated<int>": ["", "1", "-1, 1", "1, 1, 1", "1, 1, 1, 1, 1"],
    "Separated<AnyType>": ["", "i32", "index, () -> i32", "i32, i32, i32"],
}
DEFAULTS = {"I64Attr": "1", "BoolAttr": "true", "Mode": "fast", "int": "1", "bool": "true"}


@dataclasses.dataclass
class Field:
    role: str
    name: str
    kind: str
    arity: str = ""  # or Optional, Variadic, Unit or Default

    def __str__(self):
        if self.arity == "Default":
            return f"{self.role} {self.name}: {self.kind} = {DEFAULTS[self.kind]};"
        term = f"{self.arity}<{self.kind}>" if self.arity else self.kind
        return f"{self.role} {self.name}: {'UnitAttr' if self.arity == 'Unit' else term};"


@dataclasses.dataclass
class Definition:
    keyword: str
    name: str
    fields: list
    format: str
    is_terminator: bool = False

    def __str__(self):
        body = " ".join(["traits Terminator;"] * self.is_terminator + [*map(str, self.fields)])
        return f'{self.keyword} {self.name} {{ {body} format "{self.format}"; }}'


def definition(rng, name):
    made = _item(rng, name) if rng.random() < 0.25 else _op(rng, name)
    for field in made.fields:
        if field.arity == "Optional" and field.kind in DEFAULTS and rng.random() < 0.4:
            field.arity = "Default"
    return made


def _literal(rng, visible=False):
    text = rng.choice(LITERALS)
    return _literal(rng, True) if visible and text in ("", " ", "\\n") else f"`{text}`"


def _sprinkled(rng, parts, chance):
    found = []
    for part in parts:
        found += [_literal(rng) for _ in range(2) if rng.random() < chance] + [part]
    return " ".join(found + [_literal(rng)] * (rng.random() < chance / 2))


def _group(rng, anchor, others=()):
    inner = _sprinkled(rng, [f"{anchor}^", *others], 0.4)
    if rng.random() < 0.06:
        return f"({_literal(rng, True)}):({inner})?"
    return f"({inner}):({_literal(rng, True)})?" if rng.random() < 0.1 else f"({inner})?"


def _op_field(rng, name, is_terminator):
    role = rng.choice(["operand"] * 4 + ["attr"] * 5 + ["result", "region"])
    if is_terminator and rng.random() < 0.4:
        return Field("successor", name, "AnySuccessor", rng.choice(["", "Variadic"]))
    if role == "region":
        return Field(role, name, "AnyRegion", rng.choice(["", "", "Variadic"]))
    if role == "attr":
        arity = rng.choice(["", "", "Optional", "Optional", "Optional", "Unit"])
        return Field(role, name, rng.choice(list(ATTRIBUTE_KINDS)), arity)
    kind = rng.choice(["i32", "i32", *VALUE_TYPES] if role == "operand" else ["AnyType", "!ptr"])
    return Field(role, name, kind, rng.choice(["", "Optional", "Variadic"]))


def _op(rng, name):
    is_terminator = rng.random() < 0.2
    fields = [_op_field(rng, each, is_terminator) for each in "bcde"[: rng.randint(1, 4)]]
    for role in ("region", "successor"):  # only the last of these may be variadic
        for field in [each for each in fields if each.role == role][:-1]:
            field.arity = ""
    parts = [rng.choice(["attr-dict"] * 4 + ["attr-dict-with-keyword"])]
    parts += ["prop-dict"] * (rng.random() < 0.05)
    is_whole = rng.random() < 0.1
    parts += ["functional-type(operands, results)"] * is_whole
    is_listed = rng.random() < 0.1
    parts += ["operands"] * is_listed
    clauses, loose = [], []
    for field in fields:
        own = [f"${field.name}"] * (field.role not in ("result", "operand" * is_listed))
        if field.role in ("operand", "result") and field.kind != "i32" and not is_whole:
            is_plain = field.arity != "Variadic" or rng.random() < 0.8
            own.append(f"{'type' if is_plain else 'type-list'}(${field.name})")
        way = rng.random() if own and (field.arity or field.role == "region") else 1
        if way < 0.5 or (field.arity == "Unit" and way < 0.8):
            together = rng.random() < 0.7
            if parts[-1].endswith(")?") and rng.random() < 0.15:
                loose.append(parts.pop())
            parts.append(_group(rng, own[0], own[1:] * together + loose))
            parts, loose = parts + own[1:] * (not together), []
        elif way < 0.62:
            clauses.append(own)
        elif way < 0.68:
            loose += own
        else:
            parts += own
    if clauses:
        openers = rng.sample([*WORDS, ",", ":"], len(clauses))
        spelled = (
            f"`{a}` {_sprinkled(rng, b, 0.15)}" for a, b in zip(openers, clauses, strict=True)
        )
        parts.append(f"oilist({' | '.join(spelled)})")
    parts += loose
    rng.shuffle(parts)
    return Definition("op", name, fields, _sprinkled(rng, parts, 0.25), is_terminator)


def _item(rng, name):
    fields = [
        Field("param", each, rng.choice(list(PARAMETER_KINDS)), rng.choice(["", "Optional"]))
        for each in "pqcd"[: rng.randint(1, 4)]
    ]
    has_shape = any(each.kind == "Shape" for each in fields)
    way, rest, parts = 1 if has_shape else rng.random(), fields, []
    if way < 0.2:
        rest, parts = [], ["params"]
    elif way < 0.45:
        count = rng.randint(1, len(fields))
        rest = fields[count:]
        parts = [f"struct({', '.join(f'${each.name}' for each in fields[:count])})"]
    for field in rest:
        is_grouped = (field.arity or "<" in field.kind) and rng.random() < 0.6
        own = f"dims(${field.name})" if field.kind == "Shape" else f"${field.name}"
        parts.append(_group(rng, own) if is_grouped else own)
    rng.shuffle(parts)
    body = _sprinkled(rng, parts, 0.25)
    text = f"`<` {body} `>`" if rng.random() < 0.7 else body
    return Definition(rng.choice(["type", "attr"]), name, fields, text)
