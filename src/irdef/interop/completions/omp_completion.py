"""The lists of flags in `omp`, and the names of its loops."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from irdef.runtime import Operation, Parser, Printer, VerifyError

from . import omp

_HINTS = {"uncontended": 1, "contended": 2, "nonspeculative": 4, "speculative": 8}
_MAP_WORDS = (
    "always implicit ompx_hold close present tofrom to from delete return_param storage private "
    "literal attach attach_always attach_none attach_auto ref_ptr ref_ptee ref_ptr_ptee "
    "is_device_ptr"
)
_CASES = {each.name.lower().rstrip("_"): each.value for each in omp.ClauseMapFlags}
_CASES |= {"tofrom": _CASES["to"] | _CASES["from"], "delete": _CASES["del"]}
_CASES |= {"private": _CASES["priv"]}
_MAP_BITS = {word: _CASES[word] for word in _MAP_WORDS.split() if word in _CASES}
# MLIR takes any other word for no flag. These are the ones that its front ends write.
_NO_MAPPING = ("none", "alloc", "release", "exit_release_or_enter_alloc")


def _parse_bits(parser: Parser, bits: Mapping[str, int]) -> int:
    def word() -> str:
        if parser.peek_keyword() not in bits:
            raise parser.expected(f"one of {', '.join(bits)}")
        return parser.keyword()

    found = 0
    for each in parser.separated(word):
        found |= bits[each]
    return found


def _print_bits(printer: Printer, bits: Mapping[str, int], left: int) -> None:
    words = []
    for word, mask in bits.items():
        if left & mask == mask:
            words.append(word)
            left &= ~mask
    if left:
        raise VerifyError("a flag has no word")
    printer.write(", ".join(words) or "none")


def synchronization_hint_parse(parser: Parser) -> int:
    return 0 if parser.accept("none") else _parse_bits(parser, _HINTS)


def synchronization_hint_print(printer: Printer, hint: int | None) -> None:
    _print_bits(printer, _HINTS, hint or 0)


def map_clause_parse(parser: Parser) -> omp.ClauseMapFlags:
    return omp.ClauseMapFlags(_parse_bits(parser, _MAP_BITS | dict.fromkeys(_NO_MAPPING, 0)))


def map_clause_print(printer: Printer, flags: omp.ClauseMapFlags) -> None:
    _print_bits(printer, _MAP_BITS, flags.value)


def nesting_suffix(loop: Operation) -> str:
    """From the outside in: `_s` counts among several ops with regions, `_r` among an op's
    regions, and `_d` among loops that each hold just the next."""
    settled, last, depth = "", "", 0  # a loop that holds just the next gives up its part
    for position, op in enumerate(_path_to(loop)):
        region = op.parent_block.parent
        if has_siblings := position > 0 and len(region.parent.regions) > 1:
            settled, last, depth = f"{settled}{last}_r{region.parent.regions.index(region)}", "", 0
        holders = [each for block in region.blocks for each in block.operations if each.regions]
        is_loop = isinstance(op, omp.CanonicalLoopOp)
        if len(holders) > 1:
            settled, last, depth = f"{settled}{last}_s{holders.index(op)}", "", 0
        elif is_loop and position > 0 and not has_siblings:
            last = f"_d{depth}" if depth else "_s0"
        depth += is_loop
    return settled + last


def _path_to(op: Operation) -> Sequence[Operation]:
    """The op and those around it that share its names, outermost first."""
    path = []
    while op.parent is not None:
        path.append(op)
        if (op := op.parent).has_trait("IsolatedFromAbove"):
            break
    return path[::-1]


def new_cli_op_result_names(op: omp.NewCliOp) -> tuple[str]:
    """A handle is named after the op that gives it its loop."""
    for user in op.result.users:
        if isinstance(user, omp.CanonicalLoopOp):
            return (f"canonloop{nesting_suffix(user)}",)
        if isinstance(user, omp.TileOp) and op.result in (made := list(user.generatees)):
            is_inner, number = divmod(made.index(op.result), max(len(made) // 2, 1))
            return (f"{'intratile' if is_inner else 'grid'}{number + 1}",)
    return ("cli",)
