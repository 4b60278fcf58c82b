"""Big and awkward files: each prints what MLIR prints, or is refused with its cause."""

import gc
import sys
import tracemalloc

import pytest

from irdef.runtime import Block, Context, IRError, Operation, ParseError


def holding(attribute):
    return f'"x.a"() {{a = {attribute}}} : () -> ()'


def in_module(*lines):
    return "module {\n" + "".join(f"  {line}\n" for line in lines) + "}\n"


def nested_regions(depth):
    opening = ["  " * level + '"x.a"() ({' for level in range(depth)]
    closing = ["  " * level + "}) : () -> ()" for level in reversed(range(depth))]
    return opening + closing


def chain_of_blocks(count):
    lines = ['"x.f"() ({']
    for index in range(1, count):
        lines += [f'  "x.b"()[^bb{index}] : () -> ()', f"^bb{index}:  // pred: ^bb{index - 1}"]
    return [*lines, '  "x.r"() : () -> ()', "}) : () -> ()"]


def uses_before_definitions(count):
    names, types = ", ".join(f"%{i}" for i in range(count)), ", ".join(["i1"] * count)
    definitions = [f'%{index} = "x.v"() : () -> i1' for index in range(count)]
    return [f'"x.u"({names}) : ({types}) -> ()', *definitions]


def doubling(sigil, first, twice):
    aliases = [f"{sigil}a{n + 1} = {twice.replace('_', f'{sigil}a{n}')}" for n in range(40)]
    return "\n".join([f"{sigil}a0 = {first}", *aliases, holding(f"{sigil}a40")])


# Each is already in the form that it prints in.
PRINTED = {
    "regions": lambda: nested_regions(256),
    "tuples": lambda: [holding("tuple<" * 256 + ">" * 256)],
    "arrays": lambda: [holding("[" * 256 + "]" * 256)],
    "arrays near the limit": lambda: [holding("[" * 990 + "]" * 990)],
    "10 MB": lambda: [holding(f'dense<"0x{"01020304A0B0C0D0" * 625_000}"> : tensor<1250000xi32>')],
    "splat": lambda: [holding("dense<7> : tensor<100000x100000xi32>")],
    "blocks": lambda: chain_of_blocks(20_000),
    "forward references": lambda: uses_before_definitions(5_000),
    "5,000 digits": lambda: [holding(f"-{'1234567890' * 500} : i20000")],
    "escapes": lambda: [holding('"' + "\\FF\\\\n" * 50_000 + '"')],
}
REFUSED = {
    "regions": ('"x.a"() ({\n' * 50_000, "nesting limit of 1,000"),
    "modules": ("module {" * 50_000, "nesting limit of 1,000"),
    "tuples": (holding("tuple<" * 50_000), "nesting limit of 1,000"),
    "function types": (holding("(" * 50_000), "nesting limit of 1,000"),
    "arrays": (holding("[" * 50_000), "nesting limit of 1,000"),
    "dictionaries": (holding("{a = " * 50_000), "nesting limit of 1,000"),
    "locations": (holding("loc(" + '"a"(' * 50_000), "nesting limit of 1,000"),
    "doubling arrays": (doubling("#", "1", "[_, _]"), "size limit"),
    "doubling tuples": (doubling("!", "i1", "tuple<_, _>"), "size limit"),
    "doubling locations": (doubling("#", 'loc("a")', "loc(callsite(_ at _))"), "size limit"),
    "cut off": ('"x.a"() ({\n  %0 = "x.b"(', "the input ends here"),
    "bytecode": ("ML\udcefR\r\0", "MLIR bytecode"),
}


def reprint(text):
    return str(Context(allow_unregistered=True).parse(text))


@pytest.mark.parametrize("name", PRINTED)
def test_prints_back(name):
    text = in_module(*PRINTED[name]())
    is_same = reprint(text) == text  # a failure must not make pytest compare megabytes
    assert is_same


@pytest.mark.parametrize("name", PRINTED)
def test_mlir_prints_the_same(mlir_opt, name):
    text = in_module(*PRINTED[name]())
    is_same = mlir_opt(text, "--allow-unregistered-dialect").stdout == text + "\n"
    assert is_same


@pytest.mark.parametrize("name", REFUSED)
def test_is_refused_and_leaves_the_interpreter_as_it_was(name):
    text, cause = REFUSED[name]
    settings = sys.getrecursionlimit(), gc.isenabled()
    with pytest.raises(ParseError, match=rf"<string>:\d+:\d+: error: .*{cause}"):
        reprint(text)
    assert (sys.getrecursionlimit(), gc.isenabled()) == settings


@pytest.mark.parametrize(
    "text",
    [
        '\ufeff"x.a"() {a = "\\FF\\C3\\A9"} : () -> ()',
        '// note\r\n"x.a"()\r\n\t{a = "\\ff\\c3\\a9"} : () -> ()\r\n',
        '"x.a"() {a = "\udcffé"} : () -> () // \udcfe',
    ],
    ids=["BOM", "CRLF", "not UTF-8"],
)
def test_reads_as_a_clean_file(text):
    assert reprint(text) == in_module(holding('"\\FF\\C3\\A9"'))


def test_regions_print_up_to_the_limit_and_no_further():
    context = Context(allow_unregistered=True)
    module = context.parse('"x.a"() ({^b:' * 1_000 + "}) : () -> ()" * 1_000, verify=False)
    assert module.to_text(generic=True).count('"x.a"') == 1_000
    outer = Operation.create("x.a", regions=1, context=context)
    outer.regions[0].append(Block()).append(module)
    with pytest.raises(IRError, match="nesting limit of 1,000"):
        outer.to_text(generic=True)


@pytest.mark.parametrize("text", ["", "\n", "// only a comment", "\ufeff"])
def test_an_empty_file_is_an_empty_module(text):
    assert reprint(text) == "module {\n}\n"


@pytest.mark.parametrize("place", ["%s", "#far.blob<%s>", "dense<%s> : tensor<1x!far.s>", "@%s"])
def test_a_binary_string_takes_a_few_times_its_size(place):
    ctx = Context(allow_unregistered=True)
    str(ctx.parse(holding(place % '"a"')))  # imports are no part of it
    text = holding(place % ('"' + r"\FFa" * 100_000 + '"'))
    tracemalloc.start()
    try:
        assert text in str(ctx.parse(text))
        assert tracemalloc.get_traced_memory()[1] < 10 * len(text)
    finally:
        tracemalloc.stop()
