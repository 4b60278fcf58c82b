"""TableGen's and C++'s spelling of text and names."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Callable, Iterable, Mapping, Sequence

import attrs

from irdef.model.constraint import Arity
from irdef.model.definitions import Field, Role
from irdef.model.kinds import ClassRef
from irdef.model.naming import class_name

from .wrapping import WIDTH, wrap

_CPP_KEYWORDS = """
    alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t
    char32_t class co_await co_return co_yield compl concept const const_cast consteval constexpr
    constinit continue decltype default delete do double dynamic_cast else enum explicit export
    extern false float for friend goto if inline int long mutable namespace new noexcept not not_eq
    nullptr operator or or_eq private protected public register reinterpret_cast requires return
    short signed sizeof static static_assert static_cast struct switch template this thread_local
    throw true try typedef typeid typename union unsigned using virtual void volatile wchar_t while
    xor xor_eq errno linux unix NULL EOF NAN INFINITY
"""
_KEYWORDS = frozenset(_CPP_KEYWORDS.split())
# What the code that mlir-tblgen writes uses for itself.
_TAKEN = frozenset({"attributes", "builder", "context", "location", "operation", "properties"})
_TAKEN_IN_OPS = frozenset({"attributeNames", "attribute_names", "operands", "regions", "type"})
_GROUPS = frozenset({"results", "successors"})
_ESCAPES = {"\\": "\\\\", '"': '\\"', "\n": "\\n", "\t": "\\t", "\r": " ", "\0": " "}


def string(text: str) -> str:
    return '"' + "".join(_ESCAPES.get(character, character) for character in text) + '"'


def code(text: str) -> str:
    """C++ as a code block. TableGen would end it at `}]`, and misses the end in `}}]`."""
    return f"[{{{text.replace('}]', '} ]')}{' ' * text.endswith('}')}}}]"


def block(lines: Iterable[str], indent: str = "  ") -> str:
    return code("\n" + textwrap.indent("\n".join(lines), f"{indent}  ") + f"\n{indent}")


def prose(text: str) -> str:
    whole = f"\n{textwrap.indent(text, '    ')}\n  "
    return text and (wrap(f"    {string(whole)}").lstrip() if "}]" in text else f"[{{{whole}}}]")


def comment(text: str) -> list[str]:
    lines = (each for line in text.splitlines() for each in textwrap.wrap(line, WIDTH - 8) or [""])
    return [f"// {line}".rstrip() for line in lines]


def cpp_comment(text: str) -> list[str]:
    """mlir-tblgen would act on a `$`, and C++ on a last backslash."""
    return comment(text.replace("$", "\N{FULLWIDTH DOLLAR SIGN}").replace("\\", "\N{SET MINUS}"))


def pasted(text: str) -> str:
    """Text that mlir-tblgen puts between the quotes of a C++ string as it is."""
    return string(text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n"))


def summary(text: str) -> str:
    """mlir-tblgen pastes a constraint's summary into C++, escaped in only some places."""
    plain = " ".join(text.split()).replace('"', "'").replace("\\", "\N{SET MINUS}")
    return string(re.sub(r"\{(?=\{)", "{ ", plain))  # `{{` would open an expression


def cpp_string(text: str) -> str:
    """A C++ literal with nothing in it that TableGen or mlir-tblgen would act on."""
    data = text.encode("utf-8", "surrogateescape")
    plain = (chr(b) if 32 <= b < 127 and chr(b) not in '"\\${}' else f"\\{b:03o}" for b in data)
    return f'"{"".join(plain)}"'


def identifier(name: str) -> str:
    word = re.sub(r"\W", "_", name, flags=re.ASCII)
    return f"{word}_" if word in _KEYWORDS else word


def camel(words: str) -> str:
    first, *others = re.findall(r"[A-Za-z][A-Za-z0-9]*|(?<=.)[0-9]+", words) or ["value"]
    name = first + "".join(word[0].upper() + word[1:] for word in others)
    return identifier(name if name[0].isalpha() else f"n{name}")


def gist(text: str) -> str:
    """The first words, as part of a name."""
    name = ""
    for word in re.findall(r"[A-Za-z0-9]+", text):
        if name and len(name + word) > 36:
            break
        name += word[0].upper() + word[1:]
    return name or "Other"


def unused(stem: str, is_taken: Callable[[str], bool]) -> str:
    name, count = stem, 1
    while is_taken(name):
        count += 1
        name = f"{stem}{'_' * stem[-1].isdigit()}{count}"
    return name


def field_name(field: Field) -> str:
    is_taken = field.name in _TAKEN or (field.name in _GROUPS and field.arity is not Arity.VARIADIC)
    is_taken |= field.name in _TAKEN_IN_OPS and field.role is not Role.PARAMETER
    return f"{field.name}_" if is_taken else identifier(field.name)


def getter(field: Field) -> str:
    camel = re.sub(r"_([a-z])", lambda found: found[1].upper(), field_name(field))
    return f"get{camel[0].upper()}{camel[1:]}"


def prefix(dialect: str) -> str:
    """mlir-tblgen takes an op's class name from after the first underscore, so this has none."""
    return class_name(dialect).rstrip("_")


def namespace(dialect: str) -> str:
    return f"::mlir::{identifier(dialect)}"


def dialect_of(ref: ClassRef) -> str:
    return ref.home.name if ref.home else "builtin"


def mnemonic(ref: ClassRef) -> str:
    return ref.name.removeprefix(f"{dialect_of(ref)}.")


def record_name(ref: ClassRef) -> str:
    return f"{prefix(dialect_of(ref))}_{ref.python_name}"


def cpp_name(ref: ClassRef) -> str:
    return f"{namespace(dialect_of(ref))}::{ref.python_name}"


def listed(opening: str, items: Sequence[str], closing: str, used: int) -> str:
    """On one line if that fits after `used` columns, or else one item to a line."""
    line = f"{opening}{', '.join(items)}{closing}"
    if used + len(line) <= WIDTH - 2:
        return line
    return f"{opening.rstrip()}\n    " + ",\n    ".join(items) + f"\n  {closing}"


def dag(operator: str, items: Sequence[str]) -> str:
    return listed(f"({operator} ", items, ")", len("  let parameters = ")) if items else ""


def documentation(doc: str) -> dict[str, str]:
    # mlir-tblgen copies it into `///` comments, where a last backslash takes the next line.
    whole = f"{doc} //" if doc.endswith("\\") else doc
    first, _, rest = whole.partition("\n\n")
    head = " ".join(first.split())
    if summary(head) != string(head):
        head, rest = "", whole
    return {"summary": head and string(head), "description": prose(rest)}


def wrapped(text: str) -> str:
    lines = text.split("\n")
    return "\n".join(line if line.lstrip().startswith("//") else wrap(line) for line in lines)


@attrs.frozen
class Record:
    """A `def`, without its empty fields. `notes` close it as comments."""

    name: str
    parent: str
    fields: Mapping[str, str]
    notes: Sequence[str] = ()

    def __str__(self) -> str:
        settings = {key: f"  let {key} = {value};" for key, value in self.fields.items() if value}
        lines = [line if key == "description" else wrapped(line) for key, line in settings.items()]
        lines += (f"  {line}" for note in self.notes for line in comment(note))
        head = wrapped(f"def {self.name} : {self.parent}{' {' if lines else ';'}")
        return "\n".join([head, *lines, "}"]) if lines else head
