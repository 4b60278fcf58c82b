"""Compile a Toy program, and print its IR."""

import argparse
import sys

from irdef.rewrite import PassManager, canonicalize, cse, symbol_dce
from irdef.runtime import IRError

from .frontend import read
from .lowering import lower_toy

_SIMPLIFY = (canonicalize, cse, symbol_dce)
_STAGES = {"toy": (), "simplified": _SIMPLIFY, "lowered": (*_SIMPLIFY, lower_toy, *_SIMPLIFY)}

parser = argparse.ArgumentParser(prog="toy", description=__doc__)
parser.add_argument("file")
parser.add_argument("--emit", choices=_STAGES, default="lowered")
args = parser.parse_args()
try:
    with open(args.file, encoding="utf-8-sig") as file:
        module = read(file.read(), args.file)
    PassManager(*_STAGES[args.emit]).run(module)
except (IRError, OSError, UnicodeError) as error:
    sys.exit(str(error))
print(str(module).rstrip())
