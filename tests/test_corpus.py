"""The conformance corpus: public MLIR inputs, each with what mlir-opt 22 does with it."""

import re

import pytest

from irdef import dialects
from irdef.runtime import Context, IRError


def dialects_of(case):
    """The corpus lists those of ops. File metadata may name others, such as MLIR's own `test`."""
    return [*case.get("dialects", ()), *re.findall(r"dialect_resources: {\s*(\w+)", case["input"])]


@pytest.fixture
def failures(corpus):
    """`failures(name, passes)` lists the failing cases among those whose dialects are bundled."""

    def run(name, passes):
        cases = [case for case in corpus(name) if all(map(dialects.find, dialects_of(case)))]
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

    assert failures("invalid", passes) == []
