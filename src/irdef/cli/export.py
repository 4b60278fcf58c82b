"""`irdef export`: a spec as ODS or as IRDL."""

from __future__ import annotations

import argparse
from pathlib import Path

from irdef.interop.exporting import InexpressibleError, to_irdl, to_ods

from .console import complain, output
from .findings import show
from .specs import resolve_all

_TARGETS = {"ods": to_ods, "irdl": to_irdl}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("spec", metavar="SPEC", type=Path)
    parser.add_argument(
        "--to",
        choices=_TARGETS,
        required=True,
        help="TableGen for mlir-tblgen, or IRDL for mlir-opt --irdl-file",
    )


def run(args: argparse.Namespace) -> int:
    dialects, findings = resolve_all([args.spec], args.include)
    show(findings)
    if not dialects:
        return 1
    try:
        export = _TARGETS[args.to](dialects[0])
    except InexpressibleError as error:
        complain(str(error))
        return 1
    show(export.warnings)
    output(export.text)
    return 0
