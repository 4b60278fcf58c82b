"""`irdef doc`: a dialect's reference, in Markdown."""

from __future__ import annotations

import argparse
import sys
from pathlib import Path

from irdef import SpecError
from irdef.reference import reference
from irdef.testing import SampleError, Sampler

from .console import output, write
from .sample import open_sampler
from .specs import resolve_all


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("spec", metavar="SPEC", type=Path)
    parser.add_argument(
        "--no-examples", action="store_true", help="sample nothing, and so import no hooks"
    )


def run(args: argparse.Namespace) -> int:
    dialects, findings = resolve_all([args.spec], args.include)
    if not dialects:
        raise SpecError(findings)
    examples = {} if args.no_examples else _examples(open_sampler(args))
    output(reference(dialects[0], examples))
    return 0


def _examples(sampler: Sampler) -> dict[str, str]:
    examples = {}
    for name in (*sampler.op_names, *sampler.item_names):
        try:
            samples = sampler.items(name) if name[0] in "!#" else sampler.modules(name)
            examples[name] = str(samples[0])
        except SampleError as error:
            write(sys.stderr, f"irdef: warning: {error.message}\n")
    return examples
