"""The verifier's verdicts and the lines of its errors, alone and against `mlir-opt`."""

import random
import re

import pytest

from irdef.runtime import Block, Context, InsertionPoint, Operation, Region, VerifyError

from .handmade import STAND_INS, CallOp, GroupOp, hand

SHORTHAND = [
    (r"func @(\w+) \{", r'"func.func"() <{function_type = () -> (), sym_name = "\1"}> ({'),
    (r"^module \{", '"builtin.module"() ({'),
    (r"^execute \{", '"scf.execute_region"() ({'),
    (r"^unknown \{", '"x.unknown"() ({'),
    (r"^\}$", "}) : () -> ()"),
    (r"^return$", '"func.return"() : () -> ()'),
    (r"^yield$", '"scf.yield"() : () -> ()'),
    (r"^call (@\w+)", r'"func.call"() <{callee = \1}> : () -> ()'),
    (r"^def (%\w+)", r'\1 = "x.def"() : () -> i1'),
    (r"^use (%\w+)", r'"x.use"(\1) : (i1) -> ()'),
    (r"^br (.*)", r'"x.br"()[\1] : () -> ()'),
]


def expand(case):
    """The IR for a case, one line for each step, and the line of the step that starts with `!`."""
    steps = [step.strip() for step in case.split(";")]
    marked = next((n for n, step in enumerate(steps, 1) if step.startswith("!")), None)
    text = "\n".join(step.removeprefix("!") for step in steps)
    for pattern, replacement in SHORTHAND:
        text = re.sub(pattern, replacement, text, flags=re.MULTILINE)
    return text, marked


CASES = [
    # Terminators and blocks
    "func @f {; return; }",
    "func @f {; def %a; }",
    "func @f {; !return; return; }",
    "func @f {; !call @f; }",
    "!func @f {; ^a:; }",
    "!func @f {; return; ^a:; }",
    "unknown {; ^a:; }",
    "!unknown {; br ^a; ^a:; }",
    "unknown {; func @f {; return; }; }",
    "func @f {; return; !br ^a; return; ^a:; return; }",
    "!func @f {; ^a:; br ^a; }",
    "!module {; br ^a; ^a:; def %a; }",
    # Dominance
    "use %a; def %a",
    "unknown {; use %a; def %a; }",
    "unknown {; !use %a; def %a; br ^b; ^b:; def %b; }",
    "func @f {; !use %a; def %a; return; }",
    'func @f {; !%a = "x.self"(%a) : (i1) -> i1; return; }',
    'func @f {; %a = "x.self"() ({; !use %a; }) : () -> i1; return; }',
    "func @f {; execute {; !use %a; yield; }; def %a; return; }",
    "execute {; use %a; yield; }; def %a",
    "func @f {; !use %a; execute {; def %a; yield; }; return; }",
    "unknown {; !use %a; }, {; def %a; }",
    "func @f {; br ^b; ^a:; use %a; return; ^b:; def %a; br ^a; }",
    "func @f {; br ^a, ^b; ^a:; def %a; br ^b; ^b:; !use %a; return; }",
    "func @f {; br ^a, ^b; ^a(%a: i1):; br ^b; ^b:; !use %a; return; }",
    "func @f {; return; ^dead:; use %a; def %a; return; }",
    "func @f {; return; ^dead:; execute {; !use %a; yield; }; def %a; return; }",
    "func @f {; br ^b; ^dead:; def %a; br ^b; ^b:; !use %a; return; }",
    # Isolation
    "def %a; func @f {; !use %a; return; }",
    "def %a; module {; unknown {; !use %a; }; }",
    "def %a; func @f {; return; ^dead:; !use %a; return; }",
    # Symbols
    "func @f {; call @g; return; }; func @g {; call @f; return; }",
    "func @f {; !call @g; return; }",
    "func @f {; return; }; !func @f {; return; }",
    'func @f {; return; }; !"x.a"() {sym_name = "f"} : () -> ()',
    'func @f {; return; }; !"x.a"() <{sym_name = "f"}> : () -> ()',
    'func @f {; return; }; "x.a"() {sym_name = @f} : () -> ()',
    "func @f {; return; }; module {; !call @f; }",
    "func @f {; unknown {; !call @f; }; return; }",
    "func @f {; unknown {; call @f; }, {; }; return; }",
    "func @f {; !func @g {; return; }; return; }",
    "func @f {; module {; def %a; }; return; }",
    "!module {; }",
    # Which of two faults is reported
    "func @f {; call @x; return; }; func @g {; !call @x; return; }",
    "func @f {; !use %a; def %a; return; }; func @g {; use %a; def %a; return; }",
    "func @f {; return; return; }; execute {; !yield; yield; }",
    "func @f {; use %a; def %a; !return; return; }",
    "func @f {; execute {; use %a; yield; }; !use %a; def %a; return; }",
    "func @f {; execute {; use %a; yield; }; execute {; !use %a; yield; }; def %a; return; }",
    "def %a; func @f {; unknown {; use %a; }, {; !use %a; }; return; }",
    "func @f {; unknown {; !use %a; }, {; use %a; }; def %a; return; }",
]


def error_line(text):
    try:
        Context(*STAND_INS, allow_unregistered=True).parse(text)
    except VerifyError as error:
        return error.location.line
    return None


@pytest.mark.parametrize("case", CASES)
def test_verdict_and_line(case):
    text, line = expand(case)
    assert error_line(text) == line


def random_function(rng):
    """A random graph of blocks, some dead, in which values are used at random."""
    count = rng.randint(2, 12)
    steps = ["func @f {"]
    users = rng.sample(range(count), 2)
    for block in range(count):
        steps += [f"^b{block}:", f"def %v{block}"]
        if block in users:
            use = f"use %v{rng.randrange(count)}"
            steps += rng.choice([[use], ["execute {", use, "yield", "}"]])
        targets = [f"^b{rng.randrange(1, count)}" for _ in range(rng.choice([1, 1, 2, 3]))]
        steps.append(f"br {', '.join(targets)}")
    return ";".join([*steps, "}"])


def random_nest(rng):
    """Random nested ops, which often have several faults."""
    values = iter(range(1000))

    def body(depth, end):
        steps = []
        for _ in range(rng.randint(1, 3)):
            kind = rng.choice(["use", "use", "call", "nest", "nest", "nest"][: 6 if depth else 3])
            if kind == "nest":
                name = f"func @{rng.choice('fghijk')} {{"
                head, tail = rng.choice(
                    [(name, "return"), ("module {", ""), ("execute {", "yield"), ("unknown {", "")]
                )
                steps += [head, *body(depth - 1, tail), "}"]
            elif kind == "call":
                steps.append(f"call @{rng.choice('fg')}" if rng.random() < 0.3 else "")
            else:
                value = f"%v{next(values)}"
                steps.append(f"use {value}")
                steps.insert(0 if rng.random() < 0.8 else len(steps), f"def {value}")
        if rng.random() < 0.05:
            steps.append("use %top")
        return [*steps, f"def %v{next(values)}", end if rng.random() < 0.97 else "call @f"]

    return ";".join(["def %top", *body(3, ""), "func @f {", "return", "}"])


def oracle_error_lines(mlir_opt, texts):
    flags = ["--allow-unregistered-dialect", "--split-input-file", "--mlir-disable-threading"]
    done = mlir_opt("\n// -----\n".join(texts), *flags)
    assert done.returncode in (0, 1), done.stderr
    errors = [int(line) for line in re.findall(r"^<stdin>:(\d+):\d+: error", done.stderr, re.M)]
    start = 0
    for text in texts:
        end = start + text.count("\n") + 2
        yield next((line - start for line in errors if start < line <= end), None)
        start = end


def test_agrees_with_mlir(mlir_opt):
    rng = random.Random(1)
    cases = CASES + [make(rng) for make in (random_function, random_nest) for _ in range(300)]
    texts = [expand(case)[0] for case in cases]
    expected = dict(zip(cases, oracle_error_lines(mlir_opt, texts), strict=True))
    assert 0.2 < list(expected.values()).count(None) / len(expected) < 0.8
    assert {case: error_line(text) for case, text in zip(cases, texts, strict=True)} == expected


def test_errors_name_the_op_and_keep_a_place_of_their_own():
    ctx = Context(hand, allow_unregistered=True)
    with pytest.raises(VerifyError, match=r"^f:2:2: error: 'hand\.make' op needs one result$"):
        ctx.parse('\n "hand.make"() : () -> ()', "f")
    with pytest.raises(VerifyError, match=r"^f:2:1: error: 'hand\.group' op ends badly$"):
        ctx.parse('"hand.group"() ({\n"x.a"() {bad} : () -> ()\n}) : () -> ()', "f")


def test_an_op_that_does_not_verify_prints_in_generic_form():
    module = Context(hand).parse('"hand.make"() : () -> ()', verify=False)
    assert str(module).startswith('"builtin.module"()')


def test_a_nested_op_checks_its_symbols_only_inside_a_table():
    text, _ = expand("func @f {; call @g; return; }")
    module = Context(*STAND_INS).parse(text, verify=False)
    (call,) = module.walk(CallOp)
    for op in (call, call.parent):
        with pytest.raises(VerifyError, match="calls no function"):
            op.verify()
    call.parent.detach()
    call.parent.verify()


def test_faults_that_only_building_can_make():
    with Context(hand, allow_unregistered=True) as ctx:
        group = Operation.create(GroupOp, regions=[Region(Block())])
        loose = Operation.create("x.def", result_types=[ctx.parse_type("i1")])
        with InsertionPoint(group.regions[0].entry):
            user = Operation.create("x.use", loose.results)
    with pytest.raises(VerifyError, match="op that is in no block"):
        group.verify()
    loose.move_before(user)
    user.successors = [Block()]
    with pytest.raises(VerifyError, match="not a block of the same region"):
        group.verify()


def test_twenty_thousand_blocks_that_all_leave_early():
    with Context(hand, allow_unregistered=True) as ctx:
        i1 = ctx.parse_type("i1")
        blocks = [Block(i1) for _ in range(20_000)]
        for before, block, after in zip([blocks[0], *blocks], blocks, blocks[1:], strict=False):
            block.append(Operation.create("x.br", before.arguments, successors=[after, blocks[-1]]))
        end = blocks[-1].append(Operation.create("x.end", blocks[0].arguments))
        group = Operation.create(GroupOp, regions=[Region(*blocks)])
    group.verify()
    end.operands = blocks[1].arguments
    with pytest.raises(VerifyError, match="some path"):
        group.verify()
