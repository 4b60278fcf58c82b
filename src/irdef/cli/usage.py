"""The examples that each command's `--help` ends with."""

EXAMPLES = {
    "init": ["init quantum"],
    "gen": ["gen toy.irdef -o pkg", "gen toy.irdef -o pkg --check", "gen toy.irdef -o pkg --watch"],
    "lint": ["lint specs --strict", "lint toy.irdef --fix", "lint specs --format github"],
    "fmt": ["fmt specs", "fmt specs --check"],
    "doc": ["doc toy.irdef > toy.md"],
    "sample": ["sample toy.irdef --count 3 --seed 1"],
    "explain": ["explain not-buildable"],
    "breaking": ["breaking old/toy.irdef toy.irdef"],
    "import": ["import ToyOps.td -I include -o specs"],
    "export": ["export toy.irdef --to ods > toy.td", "export toy.irdef --to irdl > toy.irdl.mlir"],
    "opt": [
        "opt input.mlir --spec toy.irdef --mlir-print-op-generic",
        "opt input.mlir --canonicalize --cse -o output.mlir",
        "opt cases.mlir --split-input-file --verify-diagnostics",
    ],
    "run": ["run program.mlir", "run program.mlir --entry gcd '12 : i32' '18 : i32'"],
    "prove": ["prove toy.irdef", "prove specs --pattern AddZero --types i8,i128"],
    "lsp": ["lsp -I vendor/specs"],
}


def epilog(command: str) -> str:
    return "examples:" + "".join(f"\n  irdef {example}" for example in EXAMPLES[command])
