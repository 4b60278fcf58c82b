"""Seeded programs with any control flow, memory and many equal ops. They are not meant to run."""

import random
import re

ARITHMETIC = ["arith.addi", "arith.muli", "arith.subi", "arith.xori", "arith.divsi"]
SIGNATURE = "%a: i32, %b: i32, %c: i1, %i: index, %m: memref<4xi32>, %n: memref<4xi32>"


class Program:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.names = 0

    def name(self):
        self.names += 1
        return f"%v{self.names}"

    def pick(self, scope):
        return self.random.choice(scope[:2] + scope[-3:])

    def body(self, scope, depth, end="scf.yield {} : i32"):
        scope = list(scope)
        return f"{{\n{self.ops(scope, depth + 1)}{end.format(self.pick(scope))}\n}}"

    def op(self, scope, depth):
        """The text of an op, with `@` for the name of its result if it has one."""
        choose, x, y = self.random.choice, self.pick(scope), self.pick(scope)
        cell, name = choose(["%m[%i]", "%n[%i]"]), self.name()
        simple = [
            f"@ = {choose(ARITHMETIC)} {x}, {y} : i32",
            f"@ = {choose(ARITHMETIC)} {y}, {x} {choose(['', '{p, q}', '{q, p}', '{q}'])} : i32",
            f"@ = arith.constant {choose([-1, 0, 1, 2])} : i32",
            f"{name} = arith.cmpi slt, {x}, {y} : i32\n@ = arith.select {name}, {x}, {y} : i32",
            f"@, {name} = arith.mului_extended {x}, {y} : i32",
            f"@ = memref.load {cell} : memref<4xi32>",
        ]
        effectful = [
            f"memref.store {x}, {cell} : memref<4xi32>",
            f"{name} = memref.alloc() : memref<i32>\n@ = memref.load {name}[] : memref<i32>",
            f'@ = "my.unknown"({x}) : (i32) -> i32',
        ]
        roll = self.random.randrange(20 if depth < 3 else 16)
        if roll < 16:
            return choose(simple if roll < 14 else effectful)
        if roll < 18:
            return f"@ = scf.if %c -> i32 {self.body(scope, depth)} else {self.body(scope, depth)}"
        if roll == 18:
            head = f"scf.for {self.name()} = %i to %i step %i iter_args({name} = {x}) -> i32"
            return f"@ = {head} {self.body([*scope, name], depth)}"
        return f"@ = scf.execute_region -> i32 {self.blocks(scope, depth + 1, 'scf.yield')}"

    def ops(self, scope, depth):
        text = ""
        for _ in range(self.random.randrange(7 - depth)):
            op = self.op(scope, depth)
            for _ in range(self.random.choice([1, 1, 2])):
                copy, result = self.renamed(op, scope), self.name()
                text += copy.replace("@", result) + "\n"
                scope += [result] * ("@" in op)
        return text

    def renamed(self, text, scope):
        """The same ops, with new names for what they define."""
        suffix = f"_{self.name()[1:]}"
        return re.sub(r"%v\w+", lambda m: m[0] if m[0] in scope else m[0] + suffix, text)

    def blocks(self, scope, depth, end):
        """Edges go anywhere, or only forward. A block uses the values of its dominators."""
        count, has_loops = self.random.randint(1, 7 - depth), self.random.random() < 0.5
        edges = []
        for block in range(count):
            targets = range(1 if has_loops else block + 1, count)
            edges.append(
                self.random.choices(targets, k=self.random.randint(1, 2))
                if block < count - 1
                else []
            )
        scopes, texts = {}, {}
        above = dominators(edges)
        for block in sorted(above, key=lambda each: len(above[each])):
            arguments = [self.name()] * bool(block)
            inner = [*max((scopes[b] for b in above[block]), key=len, default=scope), *arguments]
            text = f"^bb{block}({arguments[0]}: i32):\n" if block else ""
            text += self.ops(inner, depth)
            jumps = ", ".join(f"^bb{each}({self.pick(inner)} : i32)" for each in edges[block])
            last = [f"{end} {self.pick(inner)} : i32", f"cf.br {jumps}", f"cf.cond_br %c, {jumps}"]
            scopes[block], texts[block] = inner, f"{text}{last[len(edges[block])]}\n"
        return f"{{\n{''.join(texts[block] for block in sorted(texts))}}}"


def dominators(edges):
    """For each reachable block, the others without which it is out of reach."""

    def reached(without):
        found = [0] * (without != 0)
        for block in found:
            found += {each for each in edges[block] if each != without and each not in found}
        return found

    blocks = reached(None)
    return {
        b: [other for other in blocks if other != b and b not in reached(other)] for b in blocks
    }


def program(seed):
    body = Program(seed).blocks(["%a", "%b"], 0, "func.return")
    return f"func.func @f{seed}({SIGNATURE}) -> i32 {body}\n"
