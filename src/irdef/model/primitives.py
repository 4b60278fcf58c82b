"""The operations that the language cannot define in itself: one record for each.

A record is all that a stage needs to handle its primitive soundly. A stage names one only to do
better: to run it backwards in the sampler, or to write it in C++.
"""

from __future__ import annotations

import enum

import attrs

from .kinds import ANY_ATTRIBUTE, ANY_OP, ANY_TYPE, ANY_VALUE, Kind, ListKind, Scalar, optional
from .tag import Tag


class Reads(Tag):
    """What a result depends on. That decides when a rule is checked, and if it is cached."""

    TYPES = enum.auto()  # its arguments, without telling one SSA value from another
    ARGUMENTS = enum.auto()
    SURROUNDINGS = enum.auto()  # the IR around an op or a value
    NESTED_OPS = enum.auto()
    SYMBOLS = enum.auto()


@attrs.frozen(eq=False)
class Record:
    # `len` is Python's function, `rt.same` the runtime's, and `.type` or `.has_trait()` a member of
    # the first argument. With None, the generator writes code that depends on the arguments.
    python: str | None
    words: str | None = None  # for `irdef doc`, which otherwise quotes the spec
    # `name(parameters)` or, as a member of the first argument, `.name`. One without a spelling has
    # kinds that depend on its arguments, so the resolver has code for it.
    spelling: str = ""
    takes: tuple[Kind, ...] = ()
    gives: Kind = Scalar.UNKNOWN
    reads: Reads = Reads.ARGUMENTS
    is_total: bool = True  # else it may have no value; for a plain member, that is when it is None


_BOOL, _INT, _STRING = Scalar.BOOL, Scalar.INT, Scalar.STRING
_BLOCK, _REGION, _OPS = Scalar.BLOCK, Scalar.REGION, ListKind(ANY_OP)
_ATTRIBUTE, _VALUES = optional(ANY_ATTRIBUTE), ListKind(ANY_VALUE)


def _around(python: str, words: str, owner: Kind, gives: Kind, is_total: bool = True) -> Record:
    """A member, named as in Python, that leads from a part of the IR to what is around it."""
    spelling = python.removeprefix("rt")
    return Record(python, words, spelling, (owner,), gives, Reads.SURROUNDINGS, is_total)


class Primitive(Tag):
    # Lists
    LISTED = Record("rt.listed", "{}", reads=Reads.TYPES)  # an optional as a list of at most one
    FLATTEN = Record("rt.flatten", "{}", reads=Reads.TYPES)
    LEN = Record("len", "the length of {}", reads=Reads.TYPES)
    TRUTH = Record("bool", "{} is not empty", reads=Reads.TYPES)
    ALL = Record("all")
    ANY = Record("any")
    SUM = Record(None, "the sum of {}")
    PRODUCT = Record(None, "the product of {}")
    MIN = Record(None, "the least of {}", is_total=False)
    MAX = Record(None, "the greatest of {}", is_total=False)
    SORTED = Record(None)
    REVERSED = Record(None, reads=Reads.TYPES)
    ZIP = Record(None, reads=Reads.TYPES, is_total=False)
    RANGE = Record("rt.numbers", is_total=False)
    SAME = Record("rt.same", "{} are all the same")
    DISTINCT = Record("rt.distinct", "{} are all different")
    INDEX_OF = Record(".index()", "the position of {1} in {0}", gives=_INT, is_total=False)
    COUNT = Record(".count()", "the number of times that {1} is in {0}", gives=_INT)
    SIZES = Record(
        "rt.sizes", "the list of the sizes in {}",
        "sizes(mixed)", (ListKind(Scalar.MIXED),), ListKind(Scalar.SIZE), Reads.TYPES,
    )  # fmt: skip

    # Numbers and text
    ABS = Record("abs")
    TO_INT = Record("int", is_total=False)
    TO_FLOAT = Record("float", is_total=False)
    DIFFERS = Record("rt.differs")  # as `!=`, but floats go by their bits; only patterns use it
    BIT_LENGTH = Record(".bit_length()", "the bit length of {}", gives=_INT)
    BYTE_LENGTH = Record(
        "rt.byte_length", "the length in bytes of {}", "byte_length(text)", (_STRING,), _INT
    )
    STARTS_WITH = Record(
        ".startswith()", "{} starts with {}", "starts_with(text, prefix)", (_STRING, _STRING), _BOOL
    )
    CAPTURES = Record(
        "rt.captures", None, "captures(text, pattern)",
        (_STRING, _STRING), optional(ListKind(_STRING)), is_total=False,
    )  # fmt: skip
    WORDS = Record("rt.words", "the words of {}", "words(text)", (_STRING,), ListKind(_STRING))
    FAIL = Record("rt.fail", None, "fail(message)", (_STRING,), Scalar.NEVER, is_total=False)

    # Types
    TYPES_IN = Record(
        "rt.types_in", "the list of the types in {}", "types_in(t)", (ANY_TYPE,), ListKind(ANY_TYPE)
    )

    # Values
    TYPE_OF = Record(".type", "the type of {}", reads=Reads.TYPES)
    TYPES_OF = Record("rt.types", "the list of the types of {}", reads=Reads.TYPES)
    SSA_NAME = Record(None, None, "ssa_name(value)", (ANY_VALUE,), _STRING, Reads.SURROUNDINGS)
    DEFINING_OP = _around("rt.defining_op", "the op that gives {}", ANY_VALUE, optional(ANY_OP))
    CONSTANT = _around("rt.constant", "the constant value of {}", ANY_VALUE, _ATTRIBUTE)
    USERS = _around(".users", "the list of the users of {}", ANY_VALUE, _OPS)
    HAS_ONE_USE = _around(".has_one_use", "{} has one use", ANY_VALUE, _BOOL)
    POSITION = _around(".index", "the position of {}", ANY_VALUE, _INT)
    BLOCK_OF_VALUE = Record(
        "rt.defining_block", "the block of {}",
        ".parent_block", (ANY_VALUE,), _BLOCK, Reads.SURROUNDINGS, is_total=False,
    )  # fmt: skip

    # Ops
    BLOCK_OF_OP = _around(".parent_block", "the block of {}", ANY_OP, _BLOCK, is_total=False)
    PARENT = Record("rt.parent", "the parent of {}", ".parent", (ANY_OP,), ANY_OP, is_total=False)
    ANCESTORS = Record("rt.ancestors", None, ".ancestors", (ANY_OP,), _OPS)
    ATTRIBUTE = Record("rt.attribute_named", takes=(ANY_OP, _STRING), gives=_ATTRIBUTE)
    ATTRIBUTE_NAMES = Record(None, None, "attribute_names(op)", (ANY_OP,), ListKind(_STRING))
    HAS_TRAIT = Record(
        ".has_trait()", "{} has the trait {}", "has_trait(op, name)", (ANY_OP, _STRING), _BOOL
    )
    LOOKUP = Record(
        "rt.lookup", "the op that {1} names", gives=ANY_OP, reads=Reads.SYMBOLS, is_total=False
    )

    # Regions and blocks
    OP_OF_REGION = _around(".parent", "the op that holds {}", _REGION, ANY_OP, is_total=False)
    OP_OF_BLOCK = _around(".parent_op", "the op that holds {}", _BLOCK, ANY_OP, is_total=False)
    REGION_OF_BLOCK = _around(".parent", "the region of {}", _BLOCK, _REGION, is_total=False)
    BLOCKS = Record(None, "the list of the blocks of {}", ".blocks", (_REGION,), ListKind(_BLOCK))
    IS_IMPLIED = Record(
        "rt.is_implied", "{} is the implied region",
        "is_implied(region)", (_REGION,), _BOOL, Reads.NESTED_OPS,
    )  # fmt: skip
    PAYLOAD = Record(
        "rt.payload", None, "payload(region, operands, types)",
        (_REGION, _VALUES, ListKind(ANY_TYPE)), _VALUES, Reads.NESTED_OPS, is_total=False,
    )  # fmt: skip
    OPERATIONS = Record(
        None, "the list of the ops of {}", ".operations", (_BLOCK,), _OPS, Reads.NESTED_OPS
    )
    TERMINATOR = Record(
        "rt.terminator", "the terminator of {}",
        ".terminator", (_BLOCK,), ANY_OP, Reads.NESTED_OPS, is_total=False,
    )  # fmt: skip
