"""`irdef prove`: show that each pattern of some specs is right, or give a counterexample."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from irdef.diagnostics import Code, Diagnostic, Label, Severity
from irdef.diagnostics.phrases import counted
from irdef.model import Dialect
from irdef.model.patterns import Pattern
from irdef.resolver import BUILTIN

from .console import UsageError, write
from .findings import add_report_arguments, report
from .opt import count
from .specs import find_specs, resolve_all

if TYPE_CHECKING:
    from irdef.prove import Proof

LIMIT = 5_000_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths", metavar="SPEC", type=Path, nargs="*", help="a spec, or a folder of them"
    )
    add_report_arguments(parser)
    parser.add_argument(
        "--pattern", metavar="NAME", action="append", help="prove only this pattern; repeatable"
    )
    parser.add_argument(
        "--types", metavar="TYPE,...", help="the scalar types to prove for, such as i8,i128,f32"
    )
    parser.add_argument(
        "--limit",
        metavar="N",
        type=count,
        default=LIMIT,
        help=f"how many steps the solver may take for one case (default: {LIMIT})",
    )


def run(args: argparse.Namespace) -> int:
    try:
        from irdef import prove
    except ModuleNotFoundError as error:  # an extra, which the message names
        raise UsageError(str(error)) from None
    specs = find_specs(args.paths or args.config.specs, "prove")
    dialects, findings = resolve_all(dict.fromkeys(specs), args.include)
    findings = [each for each in findings if each.severity is Severity.ERROR]
    names = {each.name for dialect in dialects for each in dialect.patterns}
    if not findings and (unknown := set(args.pattern or ()) - names):
        raise UsageError(f"there is no pattern named `{min(unknown)}`")
    [builtin], _ = resolve_all([BUILTIN], ())
    types = [x.strip() for x in args.types.split(",")] if args.types else prove.DEFAULT_TYPES
    proved = total = 0
    for dialect in dialects:
        try:
            prover = prove.Prover(dialect, builtin, types, args.limit)
        except ValueError as error:
            raise UsageError(str(error)) from None
        for pattern in dialect.patterns:
            if args.pattern and pattern.name not in args.pattern:
                continue
            proof, total = prover.prove(pattern), total + 1
            findings += _findings(
                dialect, pattern, proof, [*args.include, *args.config.hook_folders]
            )
            if proof.types:
                proved += 1
                write(
                    sys.stderr,
                    f"proved {dialect.name}.{pattern.name} for {', '.join(proof.types)}\n",
                )
    status = report(findings, args)
    write(sys.stderr, f"proved {proved} of {counted(total, 'pattern')}\n")
    return status


def _findings(
    dialect: Dialect, pattern: Pattern, proof: Proof, folders: Sequence[Path]
) -> list[Diagnostic]:
    name, place, obstacle = f"the pattern `{pattern.name}`", Label(pattern.span), proof.obstacle
    if proof.example:
        from .prove_examples import UnconfirmedError, confirmed

        try:
            fault, *lines = confirmed(dialect, pattern, proof.example, folders)
        except UnconfirmedError as error:
            obstacle = f"the solver finds it wrong, but {error}"
        else:
            message = "\n  ".join([f"{name} has a counterexample: {fault}", *lines])
            return [Diagnostic(Code.COUNTEREXAMPLE, message, place)]
    if obstacle:
        return [Diagnostic(Code.UNPROVED, f"{name} is unproved: {obstacle}", place)]
    if proof.too_wide:
        message = (
            f"{name} multiplies or divides, so its proof covers {', '.join(proof.types)} "
            f"and leaves out {', '.join(proof.too_wide)}"
        )
        return [Diagnostic(Code.NARROW_PROOF, message, place, severity=Severity.WARNING)]
    return []
