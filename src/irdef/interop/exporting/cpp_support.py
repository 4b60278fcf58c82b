"""C++ for what the language has built in and LLVM lacks. An export has those that it calls."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

WIDE = "::llvm::DynamicAPInt"


class Support(NamedTuple):
    doc: str
    returns: str
    parameters: str
    body: str


def _total(word: str, start: int, of_sizes: bool) -> Support:
    unknown = f"if (n == ::mlir::ShapedType::kDynamic) return {WIDE}(n); " * of_sizes
    return Support(
        "It is `?` if any of them is." * of_sizes,
        WIDE,
        "::llvm::ArrayRef<int64_t> all",
        f"{WIDE} total({start});\nfor (int64_t n : all) {{ {unknown}total {word}= n; }}\n"
        "return total;",
    )


SUPPORT: Mapping[str, Support] = {
    "slice": Support(
        "As `all[from:to]` in Python.",
        "template <typename List> List",
        "const List &all, int64_t from, int64_t to",
        "int64_t n = all.size();\n"
        "from = std::clamp<int64_t>(from < 0 ? from + n : from, 0, n);\n"
        "to = std::clamp<int64_t>(to < 0 ? to + n : to, from, n);\n"
        "return List(all.begin() + from, all.begin() + to);",
    ),
    "toInt64": Support(
        "",
        "std::optional<int64_t>",
        f"const {WIDE} &n",
        "if (n < INT64_MIN || n > INT64_MAX)\n  return std::nullopt;\nreturn int64_t(n);",
    ),
    "integerOf": Support(
        "A signless integer of more than one bit has a sign.",
        WIDE,
        "::mlir::Attribute attribute",
        "auto stored = ::llvm::cast<::mlir::IntegerAttr>(attribute);\n"
        "unsigned bits = stored.getValue().getBitWidth() + 64;\n"
        "if (stored.getType().isUnsignedInteger() || stored.getType().isSignlessInteger(1))\n"
        f"  return {WIDE}(stored.getValue().zext(bits));\n"
        f"return {WIDE}(stored.getValue().sext(bits));",
    ),
    "sumOf": _total("+", 0, False),
    "productOf": _total("*", 1, False),
    "sumOfSizes": _total("+", 0, True),
    "productOfSizes": _total("*", 1, True),
}
