"""Marks C++ that needs a hook, and writes the module of stubs."""

from __future__ import annotations

import re

from irdef.model.naming import hook_name, module_name

from .draft import Draft, Line
from .notes import Gap, Note

_RUNTIME = ("Attribute", "Block", "OperandRef", "Parser", "Printer", "Region", "Type", "Value")
_LONG_SIGNATURE = re.compile(r"^(?=.{101})(def \w+\()(.*)(\) -> )", re.MULTILINE)
UNWRITTEN = "    raise NotImplementedError"


def verifier(dialect: str, owner: str, hook: str = "verify") -> Line:
    parameter = "op" if owner.endswith("Op") else "item"
    stub = (
        f"def {hook_name(owner, hook)}({parameter}: {module_name(dialect)}.{owner}) -> None:\n"
        f'    """Raise `VerifyError` to refuse it."""'
    )
    what = "the regions have" if hook == "verify_regions" else "it has"
    note = Note(
        Gap.VERIFIER, f"{what} a verifier in C++, whose checks are not made", f"hook {hook};"
    )
    return Line(note=note, stub=stub)


def syntax(dialect: str, owner: str, note: Note, has_type: bool = False) -> Line:
    kind, extra = f"{module_name(dialect)}.{owner}", ", type_: Type" * has_type
    stub = (
        f"def {hook_name(owner, 'parse')}(parser: Parser{extra}) -> {kind}:\n{UNWRITTEN}\n\n\n"
        f"def {hook_name(owner, 'print')}(printer: Printer, item: {kind}) -> None:\n{UNWRITTEN}"
    )
    return Line(note=note, stub=stub)


def module(draft: Draft) -> str | None:
    body = _LONG_SIGNATURE.sub(r"\1\n    \2\n\3", "\n\n\n".join(draft.stubs))
    if not body and not draft.completion_hooks:
        return None
    name = module_name(draft.dialect)
    used = [each for each in _RUNTIME if re.search(rf"(?<![\w.]){each}\b", body)]
    sections = [
        f'"""The hooks of `{draft.dialect}`. Fill one in, then declare it in the extension."""',
        "from __future__ import annotations",
        "from collections.abc import Sequence" * ("Sequence[" in body),
        f"from irdef.runtime import {', '.join(used)}" * bool(used),
        f"from . import {name}" * (f" {name}." in body),
        f"from .{name}_completion import *" * bool(draft.completion_hooks),
    ]
    return "\n\n".join(filter(None, sections)) + f"\n\n\n{body}".rstrip() + "\n"
