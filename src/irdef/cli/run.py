"""`irdef run`: run a function of some IR, and print its results as attributes."""

from __future__ import annotations

import contextlib
import io
import os
import sys
from typing import TYPE_CHECKING

import irdef
from irdef import interpreter
from irdef.dialects import builtin
from irdef.interpreter._calling import find_function
from irdef.interpreter._writing import text_of
from irdef.runtime import Attribute, Context, IRError, Type

from .console import UsageError, output, write
from .opt import count, read_input
from .opt_dialects import Finder
from .opt_messages import messages_of, render

if TYPE_CHECKING:
    from argparse import ArgumentParser, Namespace


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="the IR; - for stdin")
    # With `*`, argparse would take none of those that come after an option.
    parser.add_argument(
        "arguments", nargs="+", default=[], metavar="ARG", help="if any: '3 : i32', or just 3"
    ).required = False
    parser.add_argument("--entry", "-e", default="main", metavar="NAME", help="default: main")
    parser.add_argument(
        "--spec", action="append", default=[], help="load this spec's dialect; repeatable"
    )
    parser.add_argument(
        "--allow-unregistered-dialect",
        action="store_true",
        help="keep ops, types and attributes of unknown dialects as written",
    )
    parser.add_argument("--max-steps", type=count, metavar="N", help="stop after entering N blocks")


class _Output(io.StringIO):
    def write(self, text: str) -> int:
        output(text.encode(errors="surrogateescape"))
        return len(text)


def run(args: Namespace) -> int:
    name = "<stdin>" if args.file == "-" else args.file
    try:
        source = read_input(args.file)
    except OSError as error:
        raise UsageError(f"cannot read {name}: {error.strerror}") from None
    folders = [*args.include, *args.config.hook_folders]
    specs = [irdef.load(path, include=folders) for path in args.spec]
    finder = Finder(args.include, args.config.hook_folders, is_alone=not specs)
    try:
        unknown = args.allow_unregistered_dialect
        with Context(*specs, allow_unregistered=unknown, loader=finder) as context:
            module = context.parse(source, name)
            type_ = find_function(module, args.entry)[1]
            given = [*map(_argument, args.arguments, type_.inputs)]
            given += args.arguments[len(given) :]  # too many, as `run` will say
            results = interpreter.run(
                module, args.entry, *given, output=_Output(), max_steps=args.max_steps
            )
            output("".join(f"{text}\n" for text in map(text_of, results, type_.results)))
    except IRError as error:
        lines = source.split("\n") if isinstance(source, str) else []
        write(sys.stderr, "".join([render(each, name, lines) for each in messages_of(error)]))
        return 1
    except ModuleNotFoundError as error:  # an extra, which the message names
        raise UsageError(str(error)) from None
    except Exception as error:
        notes = getattr(error, "__notes__", ())
        if not notes or isinstance(error, OSError) or os.environ.get("IRDEF_TRACEBACK"):
            raise
        message = f"a hook raised {error!r} {notes[-1]}; IRDEF_TRACEBACK=1 shows where"
        raise UsageError(message) from None
    return 0


def _argument(text: str, type_: Type) -> Attribute | float:
    """Its type may be left out."""
    if isinstance(type_, builtin.FloatType):
        with contextlib.suppress(ValueError):
            return float(text)
    with contextlib.suppress(IRError):
        return type_.context.parse_attribute(f"{text} : {type_}")
    try:
        return type_.context.parse_attribute(text)
    except IRError as error:
        raise UsageError(f"cannot read the argument {text!r} as {type_}: {error.message}") from None
