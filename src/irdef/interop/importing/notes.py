"""What an import could not carry over."""

from __future__ import annotations

import enum

import attrs


class Gap(enum.Enum):
    """The value is the heading of its part of the report."""

    PREDICATE = "Predicates that were not translated, and accept anything"
    FUNCTION = "Predicates that call the dialect's own C++ functions, and accept anything"
    CLASS = "Tests for a C++ class that ODS does not name, which accept more"
    RULE = "Rules between an op's fields that are not checked"
    VERIFIER = "Verifiers written in C++"
    EFFECTS = "Effects written in C++, which passes take to be anything"
    DIRECTIVE = "Formats with a custom directive"
    PARSER = "Parsers and printers written in C++"
    FORMAT = "Formats that cannot be used as they are"
    AMBIGUITY = "Formats that may not read back what they print"
    DEFAULT = "Default values that were left out"
    DIFFERENCE = "Definitions that differ from ODS"
    TRAIT = "Traits written in C++, which only mark an op here"
    CODE = "Other C++ that was left behind"


@attrs.frozen
class Note:
    gap: Gap
    message: str


class Untranslatable(Exception):
    def __init__(
        self, gap: Gap = Gap.PREDICATE, among: tuple[str, str | None] | None = None
    ) -> None:
        """`among` is the sigil and the dialect of a class whose name in IR is not known."""
        super().__init__(gap)
        self.gap = gap
        self.among = among
