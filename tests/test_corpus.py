"""The conformance corpus: public MLIR inputs, each with what mlir-opt 22 does with it."""

import pytest

from irdef import dialects
from irdef.resolver import bundled_specs
from irdef.runtime import Context, IRError

MARKER = "// -----\n"
# These give resources to MLIR's own `test` dialect; see "File metadata" in docs/differences.md.
REFUSED_A_LINE_EARLIER = ["invalid-a0b2044521", "invalid-9c4cd58e3f"]
# MLIR refuses this only for a dialect that it does not know; see "Dialects that are not loaded".
ACCEPTED = ["invalid-c147191323"]
# jaxlib prints a `while` that it cannot read back; see "`stablehlo` and `chlo`".
LOSSY_IN_JAXLIB = ["stablehlo-4d1e46d31e"]


@pytest.fixture
def failures(corpus):
    """`failures(name, passes)` lists the failing cases."""

    def run(name, passes):
        cases = corpus(name)
        assert cases
        return [case["id"] for case in cases if not passes(case)]

    return run


def parse(case):
    return Context(allow_unregistered=True, loader=dialects.find).parse(case["input"], case["id"])


def test_generic_cases_print_as_in_mlir(failures):
    def passes(case):
        return parse(case).to_text(generic=True) + "\n" == case["expected"]

    assert failures("generic", passes) == []


def test_core_cases_print_as_in_mlir_in_both_forms(failures):
    def passes(case):
        module = parse(case)
        texts = module.to_text() + "\n", module.to_text(generic=True) + "\n"
        return texts == (case["expected"], case["expected_generic"])

    assert failures("core", passes) == []


def test_invalid_cases_are_refused_at_the_same_line(failures):
    def passes(case):
        try:
            parse(case)
        except IRError as error:
            return str(error).startswith(f"{case['id']}:{case['line']}:")
        return False

    assert failures("invalid", passes) == ACCEPTED + REFUSED_A_LINE_EARLIER


def test_stablehlo_cases_are_refused_if_jaxlib_refuses_them(failures):
    def passes(case):
        try:
            Context(loader=dialects.find).parse(case["input"])
        except IRError:
            return not case["valid"]
        return case["valid"]

    assert failures("stablehlo", passes) == []


def test_stablehlo_cases_print_as_in_jaxlib_in_both_forms(failures, jaxlib):
    def passes(case):
        return not case["valid"] or all(
            parse(case).to_text(generic=generic).strip() == jaxlib(case["input"], generic)
            for generic in (False, True)
        )

    assert failures("stablehlo", passes) == LOSSY_IN_JAXLIB


def test_cases_in_the_bundled_dialects_print_as_in_mlir(corpus, mlir_opt, run_irdef):
    def differing(cases, flag):
        text = f"\n{MARKER}".join(case["input"] for case in cases)
        flags = flag, "--allow-unregistered-dialect", "--split-input-file"
        ours = run_irdef("opt", *flags, stdin=text).stdout.split(MARKER)
        theirs = mlir_opt(text, *flags).stdout.split(MARKER)
        return [(case, a) for case, a, b in zip(cases, ours, theirs, strict=True) if a != b]

    bundled = {spec.stem for spec in bundled_specs()}
    cases = [case for case in corpus("upstream") if bundled.issuperset(case["dialects"])]
    found = differing(cases[::2], "--cse") + differing(cases[1::2], "--mlir-print-op-generic")
    # MLIR drops a property of these, and irdef refuses them; see "`llvm`" in docs/differences.md.
    assert [("llvm" in case["dialects"], printed) for case, printed in found] == [(True, "")] * 12
