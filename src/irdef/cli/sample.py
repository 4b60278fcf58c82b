"""`irdef sample`: valid IR for each op of a spec."""

from __future__ import annotations

import argparse
from pathlib import Path

from irdef import SpecError
from irdef.runtime import IRError
from irdef.testing import SampleError, Sampler

from .console import UsageError, complain, output, progress


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("spec", metavar="SPEC", type=Path)
    parser.add_argument(
        "--count", metavar="N", type=int, default=1, help="samples of each op (default: 1)"
    )
    parser.add_argument(
        "--seed", metavar="S", type=int, default=0, help="another gives other samples (default: 0)"
    )
    parser.add_argument(
        "--op", metavar="NAME", action="append", help="sample only this op; may be repeated"
    )
    parser.add_argument(
        "--mlir-print-op-generic", action="store_true", help="print the generic form"
    )


def open_sampler(args: argparse.Namespace) -> Sampler:
    try:
        return Sampler(args.spec, include=[*args.include, *args.config.hook_folders])
    except SpecError:
        raise
    except IRError as error:
        raise UsageError(error.message) from None


def run(args: argparse.Namespace) -> int:
    if args.count < 1:
        raise UsageError("--count must be at least 1")
    sampler = open_sampler(args)
    names = args.op or sampler.op_names
    if unknown := set(names).difference(sampler.op_names):
        raise UsageError(
            f"{args.spec} has no op '{min(unknown)}'; write its name in full, as in IR"
        )
    separator, sampled = "", 0
    for name in names:
        try:
            modules = sampler.modules(name, args.count, args.seed)
        except SampleError as error:
            complain(error.message)
            continue
        sampled += 1
        for module in modules:
            text = module.to_text(generic=args.mlir_print_op_generic).rstrip()
            output(f"{separator}// {name}\n{text}\n")
            separator = "// -----\n"
    progress(f"sampled {sampled} of {len(names)} ops")
    return int(sampled < len(names))
