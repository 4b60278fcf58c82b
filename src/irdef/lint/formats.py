"""The rules `ambiguous-format` and `lossy-format`: text that does not read back as it was."""

from __future__ import annotations

import functools
from collections.abc import Iterator

from irdef.diagnostics import Code, Diagnostic, Label
from irdef.grammar import (
    MOST_STEPS,
    Fault,
    OutOfStepsError,
    Problem,
    Question,
    faults_of,
    grammars_of,
)
from irdef.model import Dialect
from irdef.model import format as f
from irdef.model.definitions import Item, Op

from .rule import Target


def ambiguous_formats(target: Target) -> Iterator[Diagnostic]:
    faults, unproven = _proof(target.dialect)
    for owner, fault in faults:
        if fault.problem is not Problem.LOST:
            yield _ambiguity(owner, fault)
    for owner in unproven:
        yield Diagnostic(
            Code.LIMIT,
            f"to prove that `{owner.ref}` reads back is past the limit of {MOST_STEPS:,} steps",
            Label(owner.span),
            help="open its optional parts with keywords, and put brackets around its lists",
        )


def lossy_formats(target: Target) -> Iterator[Diagnostic]:
    for owner, fault in _proof(target.dialect)[0]:
        if fault.field and fault.rival:
            name = fault.field.name
            yield Diagnostic(
                Code.LOSSY_FORMAT,
                f"`{owner.ref}` can have `{name}` and yet print {_shown(fault)}",
                Label(fault.element.span, "this is lost"),
                (Label(fault.rival.span, "when the anchor leaves it out"), _owner(owner)),
                help=f"give `{name}` a group of its own, or `require` that it goes with the anchor",
            )


@functools.lru_cache(maxsize=1)  # for the second rule
def _proof(dialect: Dialect) -> tuple[list[tuple[Op | Item, Fault]], list[Op | Item]]:
    """The faults, and the owners of the formats that are too intricate to be searched."""
    grammars = grammars_of(dialect)
    faults: list[tuple[Op | Item, Fault]] = []
    unproven = []
    owners: tuple[Op | Item, ...] = (*dialect.types, *dialect.attributes, *dialect.ops)
    for owner in owners:
        try:
            faults += ((owner, fault) for fault in faults_of(grammars, owner))
        except OutOfStepsError:
            unproven.append(owner)
    return faults, unproven


def _shown(fault: Fault) -> str:
    texts = (" ".join(each.split()) for each in (fault.witness.text, fault.witness.follower))
    return " before ".join(f"`{each}`" for each in texts if each)


def _owner(owner: Op | Item) -> Label:
    """The fault may lie in a template's format, or in that of a stripped type or attribute."""
    return Label(owner.span, "in the text of this")


def _ambiguity(owner: Op | Item, fault: Fault) -> Diagnostic:
    token = f"`{fault.token}`"
    here, there = f"this takes the {token}", f"the {token} belongs to this"
    if fault.problem is Problem.FUSED:
        here, there = f"{token} is read as one token", "no space follows this"
    elif fault.problem is Problem.UNBALANCED:
        here = f"this {token} has no partner"
    elif fault.problem is Problem.MISSED:
        here = "this is there, but no text shows it"
    elif fault.rival is None:
        here = "this takes the start of what follows"
    has_rival = fault.problem is not Problem.MISSED and fault.rival is not fault.element
    rival = [Label(fault.rival.span, there)] if fault.rival and has_rival else []
    return Diagnostic(
        Code.AMBIGUOUS_FORMAT,
        f"`{owner.ref}` can print {_shown(fault)}, which does not read back the same",
        Label(fault.element.span, here),
        (*rival, _owner(owner)),
        help=_remedy(fault),
    )


def _remedy(fault: Fault) -> str:
    match fault:
        case Fault(Problem.FUSED):
            return "put the literal for a space, `` ` ` ``, between them"
        case Fault(Problem.UNBALANCED):
            return "pair up the brackets: a type or an attribute ends where they do"
        case Fault(Problem.MISSED):
            return "put it in a group that opens with a keyword, or put brackets around the list"
        case Fault(inside=Item(ref=ref)):
            return f"end the format of `{ref}` with a bracket, or use `qualified(...)` here"
        case Fault(rival=None):
            return "open it with another keyword, or end the format with something always printed"
        case Fault(question=Question.SUFFIX | Question.MORE):
            return "put brackets around it, or let another token follow it"
        case Fault(_, f.AttrDict(has_keyword=False)) | Fault(rival=f.AttrDict(has_keyword=False)):
            return "use `attr-dict-with-keyword`, or move `attr-dict`"
    return "open one of the two with a keyword of its own"
