"""Flags as `mlir-opt` has them: with one dash or two, and with a value only after `=`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from argparse import ArgumentParser
    from collections.abc import Iterable

_TRUTHS = {"": True, "true": True, "1": True, "false": False, "0": False}


def add_flag(parser: ArgumentParser, name: str, text: str, **options: Any) -> None:
    """One whose value may be left out. It is then empty."""
    flags = f"--{name}", f"-{name}"
    parser.add_argument(*flags, nargs="?", help=text, **options)
    parser.set_defaults(bare_flags={*flags, *(parser.get_default("bare_flags") or ())})


def add_switch(parser: ArgumentParser, name: str, text: str, default: bool = False) -> None:
    add_flag(parser, name, text, type=boolean, default=default, metavar="=BOOL")


def boolean(text: str) -> bool:
    """argparse shows this function's name in its error."""
    if text.lower() not in _TRUTHS:
        raise ValueError(text)
    return _TRUTHS[text.lower()]


def with_values(parser: ArgumentParser, arguments: Iterable[str]) -> list[str]:
    """Otherwise argparse would take the file's name for the value of the flag before it."""
    bare = parser.get_default("bare_flags")
    return [f"{each}=" if each in bare else each for each in arguments]
