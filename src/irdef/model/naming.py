"""The Python names of what a spec defines."""

import functools
import keyword
import re

LIKE_DIGITS = ("l", "I", "O")  # linters refuse these names
_EVERYWHERE = frozenset({*keyword.kwlist, *LIKE_DIGITS, "self", "cls", "loc", "context", "get"})
ITEM_MEMBERS = _EVERYWHERE | {"parameters", "replace", "walk"}
OP_MEMBERS = _EVERYWHERE | {
    "attributes", "clone", "create", "detach", "erase", "has_trait", "location", "memory_effects",
    "move_after", "move_before", "name", "next_op", "of", "operands", "parent", "parent_block",
    "previous_op", "regions", "results", "set_operand", "successor_operands", "successors",
    "to_text", "validate", "verify", "walk",
}  # fmt: skip

_WORD_BREAK = re.compile(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")


@functools.lru_cache(maxsize=1024)
def snake_case(name: str) -> str:
    """`fastMath` is `fast_math`. Leading underscores go: they mark the runtime's own names."""
    snake = re.sub(r"\W", "_", _WORD_BREAK.sub("_", name)).lower().lstrip("_")
    return snake if snake[:1].isalpha() else f"n{snake}"


def member_name(name: str, taken: frozenset[str] = _EVERYWHERE) -> str:
    snake = snake_case(name)
    return f"{snake}_" if snake in taken else snake


def class_name(name: str, suffix: str = "") -> str:
    """`vector.print` is `VectorPrint`, and a word keeps its own capitals."""
    joined = "".join(word[:1].upper() + word[1:] for word in re.split(r"[\W_]+", name)) + suffix
    joined = joined if joined[:1].isalpha() else f"N{joined}"
    return f"{joined}_" if joined in _EVERYWHERE else joined


def case_name(name: str) -> str:
    """`readOnly` is `READ_ONLY`, but `f8E4M3FN` is `F8E4M3FN`."""
    upper = re.sub(r"\W", "_", re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name)).upper().lstrip("_")
    upper = upper if upper[:1].isalpha() else f"N{upper}"
    return f"{upper}_" if upper in _EVERYWHERE else upper


def module_name(dialect: str) -> str:
    name = dialect.lower().lstrip("_")
    name = re.sub(r"\W", "_", name if name[:1].isalpha() else f"n{name}")
    return f"{name}_" if keyword.iskeyword(name) else name


def hook_name(owner: str, hook: str) -> str:
    """The function in the hooks module for a hook of a class, given by its Python name."""
    return f"{snake_case(owner)}_{hook}"


def attribute_name(name: str) -> str:
    return f"{snake_case(name).removesuffix('_')}_attr"


def type_argument_name(result: str, is_variadic: bool) -> str:
    return f"{snake_case(result).removesuffix('_')}_type{'s' if is_variadic else ''}"
