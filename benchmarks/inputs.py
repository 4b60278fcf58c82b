"""The texts that the rows feed to the tools."""

from __future__ import annotations

import random
from collections.abc import Iterable

from .workload import Generator


def workload(size: int) -> str:
    """Made-up functions. They repeat themselves, so they serve only to measure growth."""
    return Generator(False, straight=False).module(size)


def _function(name: str, lines: Iterable[str], result: str = "%v0") -> str:
    body = "\n".join(lines)
    return f"func.func @{name}(%v0: i32) -> i32 {{\n{body}\nreturn {result} : i32\n}}\n"


def built(rounds: int) -> str:
    """What each tool's `build` makes."""
    lines = (
        f"%c{n} = arith.constant {n % 100} : i32\n"
        f"%s{n} = arith.addi %v{n}, %c{n} : i32\n"
        f"%v{n + 1} = arith.muli %s{n}, %v{n} : i32"
        for n in range(rounds)
    )
    return _function("built", lines, f"%v{rounds}")


def weights(digits: int) -> str:
    data = random.Random(0).randbytes(digits // 2).hex().upper()
    return f'%0 = arith.constant dense<"0x{data}"> : tensor<{digits // 8}xf32>\n'


def many_blocks(size: int) -> str:
    lines = (f"cf.br ^b{n}(%v{n} : i32)\n^b{n}(%v{n + 1}: i32):" for n in range(size))
    return _function("blocks", lines)


def many_uses(size: int) -> str:
    return _function("uses", (f"%u{n} = arith.addi %v0, %v0 : i32" for n in range(size)))


def many_types(size: int) -> str:
    cast = "builtin.unrealized_conversion_cast %v0 : i32"
    return _function("types", (f"%t{n} = {cast} to tensor<{n}xf32>" for n in range(size)))


def large_spec(ops: int) -> str:
    """A spec whose ops have a few different shapes."""
    shapes = (
        """traits Pure, SameOperandsAndResultType;
        operand lhs: !window; operand rhs: !window; result result: !window;
        format "$lhs `,` $rhs attr-dict `:` type($result)";""",
        """operand input: Like<AnyFloat>; attr limit: Optional<I64Attr>; result result: Like<i1>;
        require result.type == with_element(input.type, i1);
        format "$input (`below` $limit^)? attr-dict `:` type($input)";""",
        """operand values: Variadic<AnyType>; operand offsets: Variadic<index>;
        require len(values) == len(offsets);
        format "`(` $values `)` `[` $offsets `]` attr-dict `:` `(` type($values) `)`";""",
    )
    head = 'dialect large;\ntype window { param cell: AnyType; format "`<` $cell `>`"; }\n'
    return head + "".join(f"op op{n} {{ {shapes[n % len(shapes)]} }}\n" for n in range(ops))


_ARGUMENTS = "%i: index, %f: f32, %t: tensor<4xf32>, %m: memref<4xf32>"
ONE_OP = {
    "affine": "%0 = affine.load %m[%i] : memref<4xf32>",
    "arith": "%0 = arith.addf %f, %f : f32",
    "bufferization": "%0 = bufferization.alloc_tensor() : tensor<4xf32>",
    "cf": "cf.br ^next\n^next:",
    "chlo": '%0 = "chlo.tan"(%t) : (tensor<4xf32>) -> tensor<4xf32>',
    "complex": "%0 = complex.create %f, %f : complex<f32>",
    "func": "",
    "gpu": "%0 = gpu.thread_id x",
    "index": "%0 = index.add %i, %i",
    "linalg": "linalg.fill ins(%f : f32) outs(%m : memref<4xf32>)",
    "llvm": "%0 = llvm.fadd %f, %f : f32",
    "math": "%0 = math.exp %f : f32",
    "memref": "%0 = memref.load %m[%i] : memref<4xf32>",
    "quant": "%0 = quant.qcast %f : f32 to !quant.uniform<i8:f32, 2.0>",
    "scf": "scf.for %n = %i to %i step %i {}",
    "stablehlo": '%0 = "stablehlo.tan"(%t) : (tensor<4xf32>) -> tensor<4xf32>',
    "tensor": "%0 = tensor.extract %t[%i] : tensor<4xf32>",
    "tosa": "%0 = tosa.exp %t : (tensor<4xf32>) -> tensor<4xf32>",
    "ub": "%0 = ub.poison : f32",
    "vector": "%0 = vector.broadcast %f : f32 to vector<4xf32>",
}
"""For each bundled dialect with ops. Those that `mlir-opt` lacks are in the generic form."""


def three_ops(dialect: str) -> str:
    return f"func.func @f({_ARGUMENTS}) {{\n{ONE_OP[dialect]}\nreturn\n}}\n"
