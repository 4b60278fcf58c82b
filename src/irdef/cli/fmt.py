"""`irdef fmt`: give specs the one layout."""

from __future__ import annotations

import argparse
from pathlib import Path

from irdef import parser as spec_parser
from irdef.fmt import UnreadableSpec, format_spec

from .console import complain, progress
from .files import write_file
from .findings import show
from .specs import find_specs


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths", metavar="PATH", type=Path, nargs="*", help="a spec, or a folder of them"
    )
    parser.add_argument(
        "--check", action="store_true", help="write nothing; fail if a spec would change"
    )


def run(args: argparse.Namespace) -> int:
    paths = find_specs(args.paths or args.config.specs, "format")
    texts = {path: path.read_bytes() for path in paths}  # a missing file stops us before any change
    passed = [_format(path, data, args.check) for path, data in texts.items()]
    return 0 if all(passed) else 1


def _format(path: Path, data: bytes, is_check: bool) -> bool:
    try:
        formatted = format_spec(data.decode(), path).encode()
    except (UnicodeDecodeError, UnreadableSpec):
        show(spec_parser.read(path)[1])
        return False
    if formatted == data:
        return True
    if is_check:
        complain(f"{path} is not formatted; run this command without --check")
        return False
    write_file(path, formatted)
    progress(f"formatted {path}")
    return True
