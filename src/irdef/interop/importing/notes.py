"""What an import could not carry over."""

from __future__ import annotations

import enum

import attrs


class Gap(enum.Enum):
    """The value opens its heading in the report."""

    PREDICATE = "A predicate that was not translated"
    FUNCTION = "A predicate that calls the dialect's own C++"
    CLASS = "A test for a C++ class that ODS does not name"
    RULE = "A rule that is not checked"
    VERIFIER = "Verifiers in C++, which stay unchecked"
    EFFECTS = "Effects in C++, which passes take to be anything"
    SPECULATION = "Speculation in C++, so that passes move nothing"
    DIRECTIVE = "A custom directive"
    PARSER = "Syntax in C++"
    FORMAT = "A format that cannot be used as it is"
    TRAIT = "A trait in C++, which only marks an op here"
    # The rest are for the record, and ask for no work.
    COMPLETION = "Parts of irdef's completion that do not fit this version of MLIR"
    AMBIGUITY = "Formats that may not read back what they print"
    DEFAULT = "Default values that were left out"
    DIFFERENCE = "Definitions that differ from ODS"
    CODE = "Other C++ that was left behind"


@attrs.frozen
class Note:
    """Notes with the same gap and cause are one task."""

    gap: Gap
    message: str
    start: str = ""  # statements for an `extend` of its subject, or else a whole declaration
    cause: str = ""  # the directive or the template in which it can be finished once


class Untranslatable(Exception):
    def __init__(
        self, gap: Gap = Gap.PREDICATE, among: tuple[str, str | None] | None = None
    ) -> None:
        """`among` is the sigil and the dialect of a class whose name in IR is not known."""
        super().__init__(gap)
        self.gap = gap
        self.among = among
