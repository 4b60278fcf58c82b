"""Whole programs print under irdef what they print under mlir-runner."""

import random
from pathlib import Path

import pytest

PROGRAMS = sorted(Path(__file__).with_name("programs").glob("*.mlir"))
each_program = pytest.mark.parametrize("path", PROGRAMS, ids=lambda path: path.stem)


@each_program
def test_a_program_prints_what_is_expected(path, printed):
    assert printed(path.read_text()) == path.with_suffix(".out").read_text()


@each_program
def test_what_is_expected_is_what_mlir_prints(path, printed_by_mlir, update_goldens):
    output = printed_by_mlir(path.read_text())
    if update_goldens:
        path.with_suffix(".out").write_text(output)
    assert output == path.with_suffix(".out").read_text()


class RandomProgram:
    """Arithmetic in loops, branches, calls, memory and tensors, with no undefined behaviour."""

    WIDTHS = {"i1": 1, "i8": 8, "i13": 13, "i32": 32, "i64": 64}
    TYPES = [*WIDTHS, "f32", "f64"]

    def __init__(self, seed):
        self.draw = random.Random(seed)
        self.lines, self.count, self.functions = [], 0, []
        self.values = {type_: [] for type_ in self.TYPES}

    def text(self):
        for number in range(2):
            type_, x = self.draw.choice(self.TYPES), self.name()
            self.lines.append(f"func.func @f{number}({x}: {type_}) -> {type_} {{")
            self.block(1, "func.return", type_, {x: type_})
            self.functions.append((f"@f{number}", type_))
        self.lines.append("func.func @main() {")
        for _ in range(25):
            self.statement(0)
        return "\n".join([*self.lines, "return", "}"])

    def name(self):
        self.count += 1
        return f"%v{self.count}"

    def op(self, text, type_=None):
        self.lines.append(f"{(name := self.name())} = {text}")
        self.values.get(type_, []).append(name)
        return name

    def constant(self, number, type_):
        return self.op(f"arith.constant {number} : {type_}")

    def value(self, type_):
        if self.values[type_] and self.draw.random() < 0.8:
            return self.draw.choice(self.values[type_][-6:])
        if type_ not in self.WIDTHS:
            return self.constant(f"{self.draw.choice([0, 1, self.draw.gauss(0, 9)]):e}", type_)
        width = self.WIDTHS[type_]
        numbers = [0, 1, 2**width - 1, 2 ** (width - 1), self.draw.getrandbits(width)]
        return self.constant(self.draw.choice(numbers), type_)

    def index(self, size):
        wide = self.op(f"index.castu {self.value('i8')} : i8 to index")
        return self.op(f"index.remu {wide}, {self.constant(size, 'index')}")

    def block(self, depth, terminator, type_, arguments=()):
        outer = {key: list(names) for key, names in self.values.items()}
        for name in arguments:
            self.values[arguments[name]].append(name)
        for _ in range(self.draw.randint(1, 4)):
            self.statement(depth + 1, self.draw.choice([type_, None]))
        self.lines += [f"{terminator} {self.value(type_)} : {type_}", "}"]
        self.values = outer

    def statement(self, depth, type_=None):
        type_ = type_ or self.draw.choice(self.TYPES)
        makers = [self.arithmetic] * 4 + [self.cast, self.select, self.memory, self.tensor]
        makers += [self.loop, self.branch, self.graph, self.call] if depth < 3 else []
        result = self.draw.choice(makers)(type_, depth)
        self.values[type_].append(result)
        self.lines.append(f"vector.print {result} : {type_}")

    def arithmetic(self, type_, depth):
        a, b = self.value(type_), self.value(type_)
        if type_ not in self.WIDTHS:
            if self.draw.random() < 0.3:
                name = self.draw.choice(["absf", "ceil", "floor", "round", "roundeven", "trunc"])
                return self.op(f"math.{name} {a} : {type_}")
            name = self.draw.choice(
                ["addf", "subf", "mulf", "divf", "remf", "minimumf", "maximumf"]
            )
            x = self.op(f"arith.{name} {a}, {b} : {type_}")
            is_nan = self.op(f"arith.cmpf uno, {x}, {x} : {type_}")  # whose sign is not specified
            return self.op(f"arith.select {is_nan}, {a}, {x} : {type_}")
        total = ["addi", "subi", "muli", "andi", "ori", "xori", "minsi", "maxsi", "minui", "maxui"]
        partial = [
            "divsi",
            "divui",
            "remsi",
            "remui",
            "ceildivsi",
            "ceildivui",
            "floordivsi",
            "shli",
            "shrsi",
            "shrui",
        ]
        name = self.draw.choice(total + partial * (type_ != "i1"))
        if name in partial:
            b = self.op(f"arith.andi {b}, {self.constant(7, type_)} : {type_}")
            b = self.op(f"arith.ori {b}, {self.constant(1, type_)} : {type_}")
        return self.op(f"arith.{name} {a}, {b} : {type_}")

    def cast(self, type_, depth):
        source = self.draw.choice([each for each in self.WIDTHS if each != type_])
        names = ["sitofp", "uitofp"]
        if type_ in self.WIDTHS:
            names = ["trunci"] if self.WIDTHS[source] > self.WIDTHS[type_] else ["extsi", "extui"]
        name = self.draw.choice(names)
        return self.op(f"arith.{name} {self.value(source)} : {source} to {type_}")

    def condition(self):
        type_ = self.draw.choice(self.TYPES)
        tests = "cmpi eq,cmpi slt,cmpi uge" if type_ in self.WIDTHS else "cmpf olt,cmpf une"
        test = self.draw.choice(tests.split(","))
        return self.op(f"arith.{test}, {self.value(type_)}, {self.value(type_)} : {type_}", "i1")

    def select(self, type_, depth):
        operands = self.condition(), self.value(type_), self.value(type_)
        return self.op(f"arith.select {', '.join(operands)} : {type_}")

    def memory(self, type_, depth):
        kind = f"memref<3x{type_}>"
        memory = self.op(f"memref.alloc() : {kind}")
        for at in [*(self.constant(i, "index") for i in range(3)), self.index(3)]:
            self.lines.append(f"memref.store {self.value(type_)}, {memory}[{at}] : {kind}")
        result = self.op(f"memref.load {memory}[{self.index(3)}] : {kind}")
        self.lines.append(f"memref.dealloc {memory} : {kind}")
        return result

    def tensor(self, type_, depth):
        kind, items = f"tensor<2x2x{type_}>", ", ".join(self.value(type_) for _ in range(4))
        a = self.op(f"tensor.from_elements {items} : {kind}")
        x, i, j = self.value(type_), self.index(2), self.index(2)
        b = self.op(f"tensor.insert {x} into {a}[{i}, {j}] : {kind}")
        c = self.op(f"arith.{'subi' if type_ in self.WIDTHS else 'maximumf'} {a}, {b} : {kind}")
        return self.op(f"tensor.extract {c}[{self.index(2)}, {j}] : {kind}")

    def loop(self, type_, depth):
        bounds = self.index(3), self.index(6), self.constant(self.draw.randint(1, 3), "index")
        i, carried, first = self.name(), self.name(), self.value(type_)
        head = "scf.for {} = {} to {} step {}".format(i, *bounds)
        result = self.op(f"{head} iter_args({carried} = {first}) -> {type_} {{")
        count = self.op(f"arith.index_cast {i} : index to i32")
        self.block(depth, "scf.yield", type_, {carried: type_, count: "i32"})
        return result

    def branch(self, type_, depth):
        result = self.op(f"scf.if {self.condition()} -> {type_} {{")
        self.block(depth, "scf.yield", type_)
        self.lines.append("else {")
        self.block(depth, "scf.yield", type_)
        return result

    def graph(self, type_, depth):
        test, a, b, x = self.condition(), self.value(type_), self.value(type_), self.name()
        result = self.op(f"scf.execute_region -> {type_} {{")
        self.lines += [
            f"cf.cond_br {test}, ^join({a} : {type_}), ^other",
            f"^other: cf.br ^join({b} : {type_})",
            f"^join({x}: {type_}):",
        ]
        self.block(depth, "scf.yield", type_, {x: type_})
        return result

    def call(self, type_, depth):
        names = [name for name, each in self.functions if each == type_]
        if not names:
            return self.value(type_)
        return self.op(f"func.call {names[-1]}({self.value(type_)}) : ({type_}) -> {type_}")


@pytest.mark.parametrize("seed", range(8))
def test_a_random_program_prints_as_under_mlir(seed, printed, printed_by_mlir):
    text = RandomProgram(seed).text()
    assert printed(text) == printed_by_mlir(text)
