"""Seeded programs that print what they compute, and do nothing undefined."""

import random
import struct

WIDTHS = {"i1": 1, "i8": 8, "i13": 13, "i32": 32, "i64": 64, "index": 64}
FLOATS = {"f32": "f", "f64": "d"}
TYPES = [*WIDTHS, *FLOATS]
INTEGER_OPS = [
    "addi",
    "addi",
    "subi",
    "subi",
    "muli",
    "andi",
    "ori",
    "xori",
    "maxsi",
    "maxui",
    "minsi",
    "minui",
]
DIVISIONS = ["divsi", "divui", "ceildivui", "floordivsi", "remsi", "remui"]
INDEX_OPS = ["add", "sub", "mul", "and", "or", "xor", "maxs", "maxu", "mins", "minu"]
INDEX_DIVISIONS = ["divs", "divu", "ceildivu", "rems", "remu"]
FLOAT_OPS = ["addf", "subf", "mulf", "divf", "remf", "maximumf", "minimumf", "maxnumf", "minnumf"]
ORDERS = ["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"]
FLOAT_ORDERS = [
    "false",
    "oeq",
    "ogt",
    "oge",
    "olt",
    "ole",
    "one",
    "ord",
    "ueq",
    "ugt",
    "uge",
    "ult",
    "ule",
    "une",
    "uno",
    "true",
]
EDGES = [0.0, 1.0, 0.1, 3.0, 2.5, 1e-45, 1e-38, 2.0**24, 2.0**31, 3.4e38, float("inf")]

PRELUDE = """
func.func private @printI64(i64)
func.func private @printNewline()
func.func @show(%x: i64) {
  call @printI64(%x) : (i64) -> ()
  call @printNewline() : () -> ()
  return
}
"""


class Program:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.lines, self.scope, self.names, self.depth = [], [], 0, 0
        self.may_branch = True

    def choose(self, items):
        return self.random.choice(items)

    def name(self, sigil="%"):
        self.names += 1
        return f"{sigil}v{self.names}"

    def op(self, text):
        self.lines.append(f"{(name := self.name())} = {text}")
        return name

    def number(self, number, type_):
        if type_ in FLOATS:
            number = "0x" + struct.pack(f">{FLOATS[type_]}", number).hex()
        return self.op(f"arith.constant {number} : {type_}")

    def constant(self, type_):
        if type_ in FLOATS:
            size = self.choose([*EDGES, float("nan"), self.random.uniform(0, 100)])
            return self.number(size * self.choose([1, -1]), type_)
        half = 1 << WIDTHS[type_] - 1
        edges = [0, 0, 1, 1, -1, -1, 2, 7, -3, half, half - 1, 1 << 31, 1 << 32]
        number = self.choose([*edges, self.random.getrandbits(64)])
        return self.number((number + half) % (2 * half) - half, type_)

    def pick(self, type_):
        visible = [name for name, each in self.scope if each == type_]
        if self.random.random() < 0.4:
            return self.constant(type_)
        return self.choose(visible[-self.choose([1, 2, 6]) :])

    def select(self, condition, a, b, type_):
        return self.op(f"arith.select {condition}, {a}, {b} : {type_}")

    def integer(self, type_):
        a, b, kind = self.pick(type_), self.pick(type_), self.random.randrange(8)
        names = INTEGER_OPS, INDEX_OPS
        if kind == 0 and type_ != "i1":  # by neither 0 nor -1
            one, two = self.number(1, type_), self.number(2, type_)
            shifted = self.op(f"arith.addi {b}, {one} : {type_}")
            b = self.select(self.op(f"arith.cmpi ult, {shifted}, {two} : {type_}"), one, b, type_)
            names = DIVISIONS, INDEX_DIVISIONS
        elif kind == 1:
            b = self.op(f"arith.remui {b}, {self.number(WIDTHS[type_], type_)} : {type_}")
            names = ["shli", "shrsi", "shrui"], ["shl", "shrs", "shru"]
        elif kind == 2 and type_ != "index":
            name = self.choose(["mulsi", "mului", "addui"])
            pair = self.name()
            carry = ", i1" * (name == "addui")
            self.lines.append(f"{pair}:2 = arith.{name}_extended {a}, {b} : {type_}{carry}")
            self.keep(f"{pair}#1", "i1" if carry else type_)
            return f"{pair}#0"
        if type_ == "index" and self.choose([True, False]):
            return self.op(f"index.{self.choose(names[1])} {a}, {b}")
        return self.op(f"arith.{self.choose(names[0])} {a}, {b} : {type_}")

    def real(self, type_):
        name = self.choose([*FLOAT_OPS, "negf", "negf"])
        operands = [self.pick(type_) for _ in range(1 if name == "negf" else 2)]
        value = self.op(f"arith.{name} {', '.join(operands)} : {type_}")
        if "num" in name:  # which may give either zero
            return self.op(f"arith.addf {value}, {self.number(0.0, type_)} : {type_}")
        return value

    def comparison(self):
        type_ = self.choose(TYPES)
        a, b = self.pick(type_), self.pick(type_)
        if type_ in FLOATS:
            return self.op(f"arith.cmpf {self.choose(FLOAT_ORDERS)}, {a}, {b} : {type_}")
        if type_ == "index" and self.choose([True, False]):
            return self.op(f"index.cmp {self.choose(ORDERS)}({a}, {b})")
        return self.op(f"arith.cmpi {self.choose(ORDERS)}, {a}, {b} : {type_}")

    def cast(self, value, source, target):
        if source == target:
            return value
        if "index" in (source, target):
            if source in FLOATS or target in FLOATS:
                return self.cast(self.cast(value, source, "i64"), "i64", target)
            names = ["arith.index_cast", "arith.index_castui", "index.casts", "index.castu"]
            return self.op(f"{self.choose(names)} {value} : {source} to {target}")
        if source in FLOATS and target in FLOATS:
            name = "extf" if target == "f64" else "truncf"
        elif target in FLOATS:
            name = self.choose(["sitofp", "uitofp"])
        elif source in FLOATS:
            name, half = self.choose(["fptosi", "fptoui"]), 2.0 ** (WIDTHS[target] - 1)
            for order, bound in (("oge", -half if name == "fptosi" else -0.9), ("olt", half)):
                test = f"arith.cmpf {order}, {value}, {self.number(bound, source)} : {source}"
                value = self.select(self.op(test), value, self.number(0.5, source), source)
        else:
            name = self.choose(["extsi", "extui"]) if WIDTHS[source] < WIDTHS[target] else "trunci"
        return self.op(f"arith.{name} {value} : {source} to {target}")

    def keep(self, value, type_):
        """Print most values, so that they stay alive. A NaN's bits are not defined."""
        self.scope.append((value, type_))
        if self.random.random() < 0.4:
            return
        if type_ in FLOATS:
            value = self.cast(value, type_, "f64")
            is_nan = self.op(f"arith.cmpf uno, {value}, {value} : f64")
            value = self.select(is_nan, self.number(12345.0, "f64"), value, "f64")
            value, type_ = self.op(f"arith.bitcast {value} : f64 to i64"), "i64"
        self.lines.append(f"func.call @show({self.cast(value, type_, 'i64')}) : (i64) -> ()")

    def body(self, types, arguments=(), *, may_branch=False):
        """A few statements in a scope of their own, and a value of each type."""
        outer = self.scope, self.may_branch
        self.scope, self.may_branch = [*self.scope, *arguments], may_branch
        self.depth += 1
        for _ in range(self.random.randrange(3)):
            self.statement()
        values = ", ".join(self.pick(type_) for type_ in types)
        self.depth -= 1
        self.scope, self.may_branch = outer
        return f"{values} : {', '.join(types)}"

    def region(self, head, types, arguments=()):
        self.lines.append(f"{head} {{")
        self.lines.append(f"scf.yield {self.body(types, arguments)} }}")

    def small(self, type_):
        return self.op(f"arith.remsi {self.pick(type_)}, {self.number(3, type_)} : {type_}")

    def structured(self, types):
        results, listed = self.name(), ", ".join(types)
        head, kind = f"{results}:{len(types)} =", self.random.randrange(5)
        carried = [(self.name(), type_) for type_ in types]
        inits = ", ".join(f"{name} = {self.pick(type_)}" for name, type_ in carried)
        if kind < 2:
            self.region(f"{head} scf.if {self.pick('i1')} -> ({listed})", types)
            self.region("else", types)
        elif kind == 2:
            self.lines.append(f"{head} scf.index_switch {self.small('index')} -> {listed}")
            for label in ("case 0", "case -1", "default"):
                self.region(label, types)
        else:
            counter, type_ = self.name(), self.choose(["index", "i8"])
            low, high = self.small(type_), self.small(type_)
            step = self.number(self.choose([1, 2]), type_)
            loop = f"scf.for {counter} = {low} to {high} step {step} iter_args({inits})"
            arguments = [(counter, type_), *carried]
            self.region(f"{head} {loop} -> ({listed}) : {type_}", types, arguments)
        return [f"{results}#{index}" for index in range(len(types))]

    def branching(self, types):
        results = [(self.name(), type_) for type_ in types]
        signature = ", ".join(f"{name}: {type_}" for name, type_ in results)
        left, right, join = (self.name("^") for _ in range(3))
        kind = self.random.randrange(3)
        if kind == 0:
            self.lines.append(f"cf.cond_br {self.pick('i1')}, {left}, {right}")
        else:
            cases = f"default: {left}, 0: {right}, -1: {left}, 2: {self.choose([left, right])}"
            self.lines.append(f"cf.switch {self.small('i8')} : i8, [{cases}]")
        self.lines.append(f"{left}:")
        if kind == 2:
            self.counted_loop()
        self.lines.append(f"cf.br {join}({self.body(types, may_branch=True)})\n{right}:")
        self.lines.append(f"cf.br {join}({self.body(types, may_branch=True)})")
        self.lines.append(f"{join}({signature}):")
        return [name for name, _ in results]

    def counted_loop(self):
        counter, head, end = self.name(), self.name("^"), self.name("^")
        self.lines.append(f"cf.br {head}({self.small('i8')} : i8)\n{head}({counter}: i8):")
        self.body(["i8"], [(counter, "i8")], may_branch=True)
        following = self.op(f"arith.addi {counter}, {self.number(1, 'i8')} : i8")
        again = self.op(f"arith.cmpi slt, {following}, {self.small('i8')} : i8")
        self.lines.append(f"cf.cond_br {again}, {head}({following} : i8), {end}\n{end}:")

    def statement(self):
        type_, kind = self.choose(TYPES), self.random.randrange(16 if self.depth < 3 else 13)
        if kind >= 13:
            types = [type_, self.choose(TYPES)]
            values = (self.branching if kind == 15 and self.may_branch else self.structured)(types)
            for pair in zip(values, types, strict=True):
                self.keep(*pair)
        elif kind < 2:
            self.keep(self.comparison(), "i1")
        elif kind < 4:
            source = self.choose(TYPES)
            self.keep(self.cast(self.pick(source), source, type_), type_)
        elif kind < 6:
            self.keep(self.select(*map(self.pick, ["i1", type_, type_]), type_), type_)
        else:
            for _ in range(self.choose([1, 1, 3])):
                self.keep((self.real if type_ in FLOATS else self.integer)(type_), type_)

    def text(self, functions, statements):
        for index in range(functions):
            self.scope = [(self.name(), type_) for type_ in TYPES]
            parameters = ", ".join(f"{name}: {type_}" for name, type_ in self.scope)
            self.lines.append(f"func.func @f{index}({parameters}) {{")
            for _ in range(statements):
                self.statement()
            self.lines.append("return }")
        self.lines.append("func.func @main() {")
        for index in [*range(functions)] * 3:
            arguments = ", ".join(map(self.constant, TYPES))
            self.lines.append(f"call @f{index}({arguments}) : ({', '.join(TYPES)}) -> ()")
        return PRELUDE + "\n".join(self.lines) + "\nreturn }\n"
