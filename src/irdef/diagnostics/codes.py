"""The stable name of each kind of finding."""

import enum


class Code(enum.Enum):
    SYNTAX = "syntax"
    ENCODING = "encoding"
    LIMIT = "limit"
    MISSING_DIALECT = "missing-dialect"
    UNKNOWN_IMPORT = "unknown-import"
    CYCLE = "cycle"
    UNKNOWN_NAME = "unknown-name"
    DUPLICATE_NAME = "duplicate-name"
    WRONG_KIND = "wrong-kind"
    WRONG_ARGUMENTS = "wrong-arguments"
    TYPE_MISMATCH = "type-mismatch"
    MISPLACED = "misplaced"
    INVALID_VALUE = "invalid-value"
    PYTHON_NAME = "python-name"
    INTERFACE_MISMATCH = "interface-mismatch"
    MISSING_HOOKS = "missing-hooks"
    INVALID_FORMAT = "invalid-format"
    MISSING_FROM_FORMAT = "missing-from-format"
    REPEATED_IN_FORMAT = "repeated-in-format"
    NOT_BUILDABLE = "not-buildable"
    INVALID_SUPPRESSION = "invalid-suppression"
    UNUSED_SUPPRESSION = "unused-suppression"
    MISSING_DOCS = "missing-docs"
