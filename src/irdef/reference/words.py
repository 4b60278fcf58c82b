"""Expressions in English, as Markdown."""

from __future__ import annotations

import json
from collections.abc import Iterable

from irdef.model import expr as e
from irdef.model.definitions import Rule
from irdef.model.expr import Expr, Primitive
from irdef.model.kinds import Scalar
from irdef.model.scalars import scalar_name

from .markdown import code, inline

_LONGEST = 240  # past this, a rule reads better as it was written
_VERBS = {
    "==": "is", "!=": "is not", "<": "is less than", "<=": "is at most", ">": "is greater than",
    ">=": "is at least", "in": "is among", "not in": "is not among",
}  # fmt: skip
_OPERATORS = {"+": "plus", "-": "minus", "*": "times", "%": "modulo"}
_PRELUDE = {
    "element": "the element type of {}",
    "shape": "the shape of {}",
    "rank": "the rank of {}",
    "width": "the width of {}",
    "dim": "dimension {1} of {0}",
    "num_elements": "the number of elements in {}",
    "dynamic_dims": "the number of `?` sizes in {}",
    "has_rank": "{} has a rank",
    "is_static": "{} has a static shape",
    "compatible": "{} can equal {}",
    "with_element": "{} with the element type {}",
    "tensor": "a tensor of shape {} that holds {}",
    "vector": "a vector of shape {} that holds {}",
    "memref": "a memref of shape {} that holds {}",
}


class _Wordless(Exception):
    """No phrase would be clearer than the expression itself."""


def rule(rule: Rule) -> str:
    """The author's message if there is one, else the condition in words; then where it is from."""
    words = _message(rule.message)
    if not isinstance(rule.message, e.Const):
        words = sentence(rule.condition) or words
    source = code(rule.title) if rule.title else ""
    if words and source:
        return f"{words[0].upper()}{words[1:]}: {source}"
    return words or source


def _message(message: Expr | None) -> str:
    """The values that a message would quote are left as gaps."""
    parts = message.parts if isinstance(message, e.Text) else filter(None, [message])
    return inline("".join(str(x.value) if isinstance(x, e.Const) else "..." for x in parts))


def sentence(expr: Expr) -> str:
    try:
        words = _phrase(expr)
    except _Wordless:
        return ""
    return words if len(words) <= _LONGEST else ""


def _literal(expr: Expr) -> str:
    match expr:
        case e.Const(Scalar.SIZE, None):
            return "?"
        case e.Const(_, value):
            return "None" if value is None else json.dumps(value, ensure_ascii=False)
        case e.EnumCase(_, _, case):
            return case.name
        case e.Items(_, items):
            return f"[{', '.join(map(_literal, items))}]"
        case e.Binary(_, operator, left, right):
            return f"{_literal(left)} {operator} {_literal(right)}"
        case e.Construct(_, ref, _, arguments):
            return scalar_name(expr) or f"{ref}({', '.join(map(_literal, arguments))})"
    raise _Wordless


def _listing(phrases: Iterable[str], word: str = "and") -> str:
    *others, last = phrases
    return f"{', '.join(others)} {word} {last}" if others else last


def _phrase(expr: Expr) -> str:
    try:
        return code(_literal(expr))
    except _Wordless:
        return _description(e.bare(expr))


def _description(expr: Expr) -> str:
    match expr:
        case e.FieldRef(_, field):
            return code(field.name)
        case e.Variable(_, name):
            return code(name)
        case e.This():
            return "it"
        case e.Member(_, base, name, None):
            return f"the {code(name)} of {_phrase(base)}"
        case e.Index(_, base, index):
            return f"item {_phrase(index)} of {_phrase(base)}"
        case e.Let(_, target, value, body):
            return f"with {_phrase(target)} as {_phrase(value)}, {_phrase(body)}"
        case e.Spread(_, items):
            return _phrase(items)
        case e.Items(_, items):
            phrases = _listing(map(_phrase, items))
            return f"({phrases})" if len(items) > 1 else phrases
        case e.Compare(_, "==" | "!=" as word, left, e.NONE):
            return f"{_phrase(left)} is {'absent' if word == '==' else 'present'}"
        case e.Compare(_, word, left, right):
            return f"{_phrase(left)} {_VERBS[word]} {_phrase(right)}"
        case e.Binary(_, word, left, right) if word in _OPERATORS:
            return f"({_phrase(left)} {_OPERATORS[word]} {_phrase(right)})"
        case e.Logic(_, word, operands) if not any(isinstance(x, e.Logic) for x in operands):
            return f", {word} ".join(map(_phrase, operands))
        case e.Satisfies(_, subject, constraint):
            return f"{_phrase(subject)} is {code(constraint.text)}"
        case e.Unary(_, "not", e.Satisfies(_, subject, constraint)):
            return f"{_phrase(subject)} is not {code(constraint.text)}"
        case e.Unary(_, "not", e.Intrinsic(_, Primitive.TRUTH, (items,))):
            return f"{_phrase(items)} is empty"
        case e.Intrinsic(
            _, Primitive.ALL | Primitive.ANY, (e.Comprehension(condition=None) as of,)
        ):
            each = "each" if expr.primitive is Primitive.ALL else "some"
            targets = _listing(map(_phrase, of.targets))
            return f"for {each} {targets} in {_phrase(of.source)}, {_phrase(of.item)}"
        case e.Intrinsic(_, primitive, arguments) if primitive.value.words:
            return primitive.value.words.format(*map(_phrase, arguments))
        case e.Call(_, function, arguments) if function.name in _PRELUDE:
            if function.home.name == "prelude":
                return _PRELUDE[function.name].format(*map(_phrase, arguments))
    raise _Wordless
