"""The `verify` of a type or an attribute. ODS has no predicates over several parameters."""

from __future__ import annotations

from collections.abc import Iterator

import attrs

from irdef.diagnostics import Span
from irdef.model import expr as e
from irdef.model import kinds as k
from irdef.model.constraint import EnumSpelling, ItemSpelling
from irdef.model.definitions import Field, Item, Phase
from irdef.model.kinds import Category

from . import parameters, tablegen
from .cpp import Translator
from .cpp_body import predicate
from .cpp_code import Code, negated, unwrapped
from .losses import InexpressibleError
from .ods_file import OdsFile

_REPORTER = "::llvm::function_ref<::mlir::InFlightDiagnostic()> emitError"


def verifier(item: Item, file: OdsFile, members: list[str], notes: list[str]) -> list[str] | None:
    """Its definition, or None if it needs none. If the author has more to check, `verifyRules`."""
    left: list[str] = []
    checks = [
        line
        for test, message in _checks(item, file, left)
        for line in (
            f"  if ({unwrapped(negated(test))})",
            f"    return emitError() << {tablegen.cpp_string(message)};",
        )
    ]
    notes += left
    is_whole = not left and "verify" not in item.hooks
    if not item.fields or not checks:
        return [] if item.fields and not is_whole else None
    declared = ", ".join(
        [_REPORTER, *(f"{_type(f)} {tablegen.field_name(f)}" for f in item.fields)]
    )
    name = "verify" if is_whole else "verifyRules"
    if not is_whole:
        members.append(f"static ::llvm::LogicalResult {name}({declared});")
        notes.append("The verifier must call verifyRules first.")
    head = f"::llvm::LogicalResult $cppClass::{name}({declared}) {{"
    return [head, *checks, "  return ::mlir::success();", "}"]


def _type(field: Field) -> str:
    try:
        return parameters.storage_type(field)
    except InexpressibleError:
        return "::mlir::Attribute"


def _translator(item: Item, file: OdsFile, span: Span) -> Translator:
    def read(field: Field) -> Code:
        return parameters.value_of(field, tablegen.field_name(field))

    holders = (
        f"{tablegen.field_name(field)}.getContext()"
        for field in item.fields
        if k.category_of(field.kind) in (Category.TYPE, Category.ATTRIBUTE)
    )
    return attrs.evolve(file.translator(next(holders, None), span), read=read)


def _checks(item: Item, file: OdsFile, left: list[str]) -> Iterator[tuple[str, str]]:
    for field in item.fields:
        cpp = _translator(item, file, field.span)
        constraint, text = field.constraint, f"{field.name} must be {field.constraint.text}"
        spelling, is_class = constraint.spelling, isinstance(constraint.test, e.IsA)
        if isinstance(spelling, ItemSpelling):
            is_implied = is_class and spelling.stripped is not None
        else:
            is_implied = is_class or isinstance(spelling, EnumSpelling)
        if is_implied:
            continue
        try:
            value = cpp.read(field)
            test = cpp.meets(Code(value.text), constraint).holds
        except InexpressibleError as reason:
            message = f"`{constraint.text}` has no C++ predicate, because of {reason}"
            file.losses.add(field.span, message, "a verifier is declared: check it there")
            left.append(f"The verifier must check: {text}")
        else:
            if test not in ("true", f"::llvm::isa<{_type(field)}>({value.text})"):
                yield f"(!{value.presence} || {test})" if value.presence else test, text
    for rule in item.rules:
        if rule.phase is Phase.VALIDATE:
            file.losses.add_validation(rule)
            continue
        try:
            yield (
                predicate(_translator(item, file, rule.span), rule.condition),
                file.complaint(rule),
            )
        except InexpressibleError as reason:
            left.append(file.left_to_verifier(rule, str(item.ref), reason))
