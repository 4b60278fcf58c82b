"""Spellings of cf that do not print as themselves, and where it parts from MLIR on purpose."""

import pytest

from irdef.dialects import cf, func
from irdef.runtime import Context, IRError


def printed(argument_type, branch):
    text = f"func.func @f(%a: {argument_type}) {{ {branch} ^next: return }}"
    module = Context(cf, func).parse(text)
    assert str(Context(cf, func).parse(str(module))) == str(module)
    return str(module)


def switch(flag_type, case):
    return printed(flag_type, f"cf.switch %a : {flag_type}, [default: ^next, {case}: ^next]")


@pytest.mark.parametrize(
    ("flag_type", "case", "shown"),
    [
        ("i1", "true", 1),
        ("i8", "true", 255),
        ("i1", "false", 0),
        ("i1", -1, 1),
        ("i8", "0x10", 16),
        ("i8", -128, 128),
        ("si8", -1, 255),
        ("ui8", -1, 255),
        ("i64", -1, 2**64 - 1),
        ("i128", -1, -1),
        ("i128", 2**64, 2**64),
    ],
)
def test_a_case_keeps_its_bits(flag_type, case, shown):
    assert f" {shown}: ^bb1\n" in switch(flag_type, case)


@pytest.mark.parametrize("case", [256, -129])
def test_a_case_that_does_not_fit_is_refused(case):
    with pytest.raises(IRError, match="does not fit the flag's type, i8"):
        switch("i8", case)


@pytest.mark.parametrize("brackets", ["{%s}", "<{%s}>"])
def test_the_older_name_of_the_segment_sizes_is_read(brackets):
    sizes = brackets % "operand_segment_sizes = array<i32: 1, 0, 0>"
    branch = f'"cf.cond_br"(%a)[^next, ^next] {sizes} : (i1) -> ()'
    assert "cf.cond_br %arg0, ^bb1, ^bb1\n" in printed("i1", branch)
