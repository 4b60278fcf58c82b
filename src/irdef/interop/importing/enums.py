"""Enums and sets of flags."""

from __future__ import annotations

import functools
import json
import operator
import re

from irdef.model.naming import case_name

from .draft import Definition, Line, doc_of
from .formulas import Level, Text
from .notes import Gap, Note, Untranslatable
from .records import Record


def _names(enum: Record) -> dict[Record, str]:
    """The cases that can be kept. A case is named as IR spells it, if that can be a name."""
    cases = enum.records("enumerants")
    values = [case.number("value") for case in cases]
    bits = functools.reduce(operator.or_, (v for v in values if v.bit_count() == 1), 0)
    names: dict[Record, str] = {}
    taken: set[object] = set()
    for case, value in zip(cases, values, strict=True):
        spelling = ("spelling", case.text("str"))
        if value in taken or spelling in taken or (enum.is_a("BitEnumBase") and value & ~bits):
            continue
        choices = (case.text("str"), case.text("symbol"), f"{case.text('symbol')}_{len(names)}")
        names[case] = next(
            name
            for name in choices
            if re.fullmatch(r"[A-Za-z_]\w*", name, re.ASCII) and case_name(name) not in taken
        )
        taken |= {value, spelling, case_name(names[case])}
    return names


def case_for(enum: Record, symbol: str) -> str:
    """The case with this C++ name, or with no name the one that is zero."""
    cases = enum.records("enumerants")
    values = [case.number("value") for case in cases if case.text("symbol") == symbol]
    for case, name in _names(enum).items():
        if case.number("value") in (values if symbol else [0]):
            return name
    raise Untranslatable


def attribute_class(enum: Record) -> Text:
    """What C++ stores a case in, for where a spec cannot use the enum itself."""
    values = sorted(case.number("value") for case in _names(enum))
    integers = f"IntegerAttrOf<i{enum.number('bitwidth') or 32}>"
    if enum.is_a("BitEnumBase"):
        return Text(f"{integers} where self & ~{enum.number('validBits')} == 0", Level.CHOICE)
    return Text(f"{integers} where self in {values}", Level.CHOICE)


def definition(enum: Record, name: str) -> Definition:
    names, is_flags = _names(enum), enum.is_a("BitEnumBase")
    cases, following = [], None
    for case, label in names.items():
        value, spelling = case.number("value"), case.text("str")
        label += f" {json.dumps(spelling, ensure_ascii=False)}" * (spelling != label)
        cases.append(label if value == following and not is_flags else f"{label} = {value}")
        following = value + 1
    head = f"{'flags' if is_flags else 'enum'} {name}: i{enum.number('bitwidth') or 32}"
    if is_flags and enum.text("separator") != "|":
        head += f" separator {json.dumps(enum.text('separator'))}"
    differences = []
    if lost := [case.text("symbol") for case in enum.records("enumerants") if case not in names]:
        differences.append(f"left out, as a repeat or for a bit with no name: {', '.join(lost)}")
    has_groups = any(case.number("value").bit_count() > 1 for case in names)
    if is_flags and has_groups and not enum.number("printBitEnumPrimaryGroups"):
        differences.append("MLIR prints a group's flags beside its name, and irdef the name alone")
    note = Note(Gap.DIFFERENCE, "; ".join(differences)) if differences else None
    doc = "" if enum.text("summary").startswith("allowed ") else doc_of(enum)
    return Definition(name, Line(f"{head} {{ {', '.join(cases)} }}", note), doc=doc)
