"""Writes a condition on `self` as a constraint, in the prelude's words where it has them."""

from __future__ import annotations

import re
from collections.abc import Sequence

from .formulas import Formula, Is, Junction, Level, Text, condensed, conjuncts, join, union, written

# For each container, the constraint on its elements and the containers that include it.
_CONTAINERS = {
    "AnyShaped": ("ShapedOf", ""),
    "AnyTensor": ("TensorOf", ""),
    "AnyRankedTensor": ("RankedTensorOf", "AnyTensor"),
    "AnyUnrankedTensor": ("UnrankedTensorOf", "AnyTensor"),
    "AnyStaticShapeTensor": ("StaticShapeTensorOf", "AnyTensor AnyRankedTensor"),
    "AnyVectorOfAnyRank": ("VectorOf", ""),
    "AnyVectorOfNonZeroRank": ("VectorOfNonZeroRankOf", "AnyVectorOfAnyRank"),
    "AnyFixedVectorOfAnyRank": ("FixedVectorOfAnyRank", "AnyVectorOfAnyRank"),
    "AnyScalableVectorOfAnyRank": ("ScalableVectorOfAnyRank", "AnyVectorOfAnyRank"),
    "AnyRankedOrUnrankedMemRef": ("RankedOrUnrankedMemRefOf", ""),
    "AnyMemRef": ("MemRefOf", "AnyRankedOrUnrankedMemRef"),
    "AnyUnrankedMemRef": ("UnrankedMemRefOf", "AnyRankedOrUnrankedMemRef"),
    "AnyStaticShapeMemRef": ("StaticShapeMemRefOf", "AnyRankedOrUnrankedMemRef AnyMemRef"),
    "AnyStridedMemRef": ("StridedMemRefOf", "AnyRankedOrUnrankedMemRef AnyMemRef"),
}
_VALUE_CONTAINERS = "AnyVectorOfAnyRank | AnyTensor"
# A container and a condition that together have a name.
_REFINED = {
    ("AnyTensor", "has_rank(self)"): "AnyRankedTensor",
    ("AnyRankedTensor", "has_rank(self)"): "AnyRankedTensor",
    ("AnyMemRef", "has_rank(self)"): "AnyMemRef",
    ("AnyTensor", "is_static(self)"): "AnyStaticShapeTensor",
    ("AnyRankedTensor", "is_static(self)"): "AnyStaticShapeTensor",
    ("AnyMemRef", "is_static(self)"): "AnyStaticShapeMemRef",
    ("AnyMemRef", "(self as AnyMemRef).strides_and_offset() is not None"): "AnyStridedMemRef",
    ("AnyVectorOfAnyRank", "rank(self) > 0"): "AnyVectorOfNonZeroRank",
}
# A constraint and one on a part of it that together have a name.
_HOLDERS = {
    ("AnyComplex", "(self as AnyComplex).element_type"): "Complex",
    ("TypeAttr", "(self as #builtin.type).value"): "TypeAttrOf",
    ("#builtin.integer", "(self as TypedAttr).type"): "AnyIntegerAttrOf",
    ("DenseElementsAttr", "element((self as TypedAttr).type)"): "ElementsAttrOf",
    ("ElementsAttrOf<AnyFloat>", "element((self as TypedAttr).type)"): "ElementsAttrOf",
    ("ElementsAttrOf<AnyInteger | index>", "element((self as TypedAttr).type)"): "ElementsAttrOf",
    **{(container, "element(self)"): name for container, (name, _) in _CONTAINERS.items()},
}
_REGIONS = {"==": "SizedRegion", ">=": "MinSizedRegion", "<=": "MaxSizedRegion"}
# In a `where` on these, `self` is the Python value.
_UNWRAPPED = re.compile(r"(?!Dense\w*Elements|Elements|Dict|SymbolRef\b|Affine|IntegerSet)\w+Attr")
_CONTENTS = re.compile(
    r"\(self as #builtin\.\w+\)\.values?\b|(?<=len\()\(self as #builtin\.array\)\.elements(?=\))"
)


def type_term(formula: Formula) -> Text:
    return _term(formula, Text("AnyType"))


def attribute_term(formula: Formula) -> Text:
    return _term(formula, Text("AnyAttr"))


def region_term(formula: Formula) -> Text:
    if found := re.fullmatch(r"len\(self\.blocks\) (\S+) (\d+)", written(formula).text):
        return Text(f"{_REGIONS[found[1]]}<{found[2]}>")
    return _term(formula, Text("AnyRegion"))


def _term(formula: Formula, anything: Text) -> Text:
    if isinstance(formula, Junction) and formula.word == "or" and formula.parts:
        choices = [_term(part, anything) for part in formula.parts]
        if not all(choice.text.startswith(f"{anything} where") for choice in choices):
            return anything if anything in choices else _alike(choices)
    bases: list[Text] = []
    conditions: list[Formula] = []
    for part in conjuncts(formula):
        if isinstance(part, Is) and part.subject == "self":
            bases.append(part.term)
        elif part is not formula and isinstance(part, Junction) and _names_classes(part):
            bases.append(_term(part, anything))
        elif not (isinstance(part, Is) and part.term.text == "AnyType"):
            conditions.append(condensed(part))
    bases = [base for base in bases if base != anything and not _is_implied(base, bases)]
    first, *others = bases or [anything]
    first = _absorbing(first, conditions)
    if others:
        texts = " & ".join(each.at(Level.INTERSECTION) for each in (first, *others))
        first = Text(texts, Level.INTERSECTION, next((b.item for b in bases if b.item), None))
    if anything.text == "AnyAttr":
        return confined_attribute(first, conditions)
    return _where(first, conditions)


def _names_classes(choice: Junction) -> bool:
    return all(
        any(isinstance(each, Is) and each.subject == "self" for each in conjuncts(part))
        for part in choice.parts
    )


def _is_implied(base: Text, bases: Sequence[Text]) -> bool:
    others = [other.text for other in bases if other != base]
    if base.text == "AnyShaped":
        return any(other in _CONTAINERS or other == _VALUE_CONTAINERS for other in others)
    return any(base.text in _CONTAINERS.get(other, ("", ""))[1].split() for other in others)


def _absorbing(base: Text, conditions: list[Formula]) -> Text:
    """The base with the conditions that it has a name for, which leave the list."""
    for condition in list(conditions):
        if name := _REFINED.get((base.text, written(condition).text)):
            base = Text(name)
            conditions.remove(condition)
    for condition in conditions:
        if isinstance(condition, Is):
            containers = base.text.split(" | ")
            names = [_HOLDERS.get((base.text, condition.subject))]
            if base.text == _VALUE_CONTAINERS:
                names = [_HOLDERS.get((each, condition.subject)) for each in containers]
            if all(names):
                conditions.remove(condition)
                return union(Text(f"{name}<{argument(condition.term)}>") for name in names)
    return base


def argument(term: Text) -> str:
    return term.at(Level.UNION)


def _alike(choices: list[Text]) -> Text:
    for scalar in choices:
        containers = Text(
            f"VectorOf<{argument(scalar)}> | TensorOf<{argument(scalar)}>", Level.UNION
        )
        if containers in choices:
            like = Text(f"Like<{argument(scalar)}>")
            return union(like if each == scalar else each for each in choices if each != containers)
    return union(choices)


def _where(base: Text, conditions: Sequence[Formula]) -> Text:
    if not conditions:
        return base
    condition = written(join("and", conditions)).text.replace(f"(self as {base})", "self")
    return Text(f"{base} where {condition}", Level.CHOICE, base.item)


def confined_enum(base: Text, conditions: Sequence[Formula]) -> Text:
    condition = _CONTENTS.sub("int(self)", written(join("and", conditions)).text)
    return Text(f"{base} where {condition}", Level.CHOICE)


def confined_attribute(base: Text, conditions: Sequence[Formula]) -> Text:
    if not conditions:
        return base
    condition = written(join("and", conditions)).text
    if base.text == "AnyAttr" or (base.text.startswith("#builtin.") and base.level is Level.ATOM):
        return _where(base, conditions)
    if _UNWRAPPED.match(base.text) and "self" not in _CONTENTS.sub("", condition):
        return Text(f"{base} where {_CONTENTS.sub('self', condition)}", Level.CHOICE, base.item)
    whole = f"{base.at(Level.INTERSECTION)} & (AnyAttr where {condition})"
    return Text(whole, Level.INTERSECTION, base.item)
