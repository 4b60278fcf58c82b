"""What the importer needs to know of an assembly format. The resolver checks the rest."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Mapping

_LITERAL = r"`[^`]*`"
_UNQUALIFIED = (  # the directives inside which `qualified` has no place
    r"(?:qualified|ref|functional-type|custom<\w+>|when|assume)\s*"
    r"\((?:`[^`]*`|[^()`]|\((?:[^()]|\([^()]*\))*\))*\)"
)
_WIDTH = 84


def tidied(text: str) -> str:
    """On one line, with each literal as it was."""
    return re.sub(rf"({_LITERAL})|\s+", lambda found: found[1] or " ", text).strip()


def _masked(text: str) -> str:
    return re.sub(_LITERAL, "``", text)


def renamed(text: str, names: Mapping[str, str]) -> str:
    return re.sub(r"\$(\w+)", lambda found: f"${names.get(found[1], found[1])}", text)


def directives(text: str) -> list[str]:
    return list(dict.fromkeys(re.findall(r"custom<\s*\w+\s*>", _masked(text))))


def variables(text: str) -> set[str]:
    return set(re.findall(r"\$(\w+)", _masked(text)))


def typed(text: str) -> set[str]:
    """The values whose types a format spells, as `$name`, `operands` or `results`."""
    inside = re.findall(r"\btype\s*\(([^()]*)\)", _masked(text))
    return {word for each in inside for word in re.findall(r"\$?\w+", each)}


def qualify(text: str, element: str) -> str:
    """Put `qualified(...)` around `$name` or `type($name)`, unless it is there already."""
    pattern = re.escape(element).replace(r"\(", r"\s*\(\s*").replace(r"\)", r"(\^?)\s*\)")
    pattern += "" if element.endswith(")") else r"()\b"
    return re.sub(
        rf"{_LITERAL}|{_UNQUALIFIED}|(?<![\w-]){pattern}",
        lambda found: found[0] if found[1] is None else f"qualified({element}){found[1]}",
        text,
    )


def statement(text: str) -> str:
    if len(text) <= _WIDTH and '"' not in text:
        return f'format "{text}";'
    unbroken = re.sub(_LITERAL, lambda found: found[0].replace(" ", "\0"), text)
    lines = textwrap.wrap(unbroken, _WIDTH + 10, break_long_words=False, break_on_hyphens=False)
    body = "".join(f"    {line}\n" for line in lines).replace("\0", " ")
    return f'format """\n{body}  """;'
