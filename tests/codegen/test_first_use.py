"""What is put off until it is needed, or remembered afterwards, changes no answer."""

import subprocess
import sys

import attrs
import pytest

import irdef
from irdef.codegen import generate_package
from irdef.resolver import Resolver
from irdef.runtime import Context, VerifyError

USES_TWO_OPS = """
import sys
from irdef import dialects
from irdef.runtime import Context

dialects.__path__.append(sys.argv[1])
from irdef.dialects import wide

def parts():
    return [name for name in sys.modules if name.startswith("irdef.dialects.wide.")]

assert not parts() and len(wide.__all__) == 101 and "O99Op" in dir(wide)
text = '%0 = "x.y"() : () -> i32\\nwide.o0 %0\\nwide.o99 %0'
module = Context(wide, allow_unregistered=True).parse(text)
assert "wide.o99 %0" in str(module) and len(parts()) == 2
assert [op.NAME for op in wide.dialect.ops] == [f"wide.o{i}" for i in range(100)]
assert wide.dialect.ops[50] is wide.O50Op and len(parts()) > 2
assert not hasattr(wide, "O100Op")
"""


def test_a_large_bundled_dialect_imports_only_the_parts_that_are_used(tmp_path):
    ops = (f'op o{i} {{ operand a{i}: i32; format "$a{i} attr-dict"; }}' for i in range(100))
    spec = tmp_path / "wide" / "wide.irdef"
    spec.parent.mkdir()
    spec.write_text("dialect wide;\n" + "\n".join(ops))
    dialect = Resolver().resolve(spec).dialect
    bundled = attrs.evolve(dialect, home=attrs.evolve(dialect.home, is_bundled=True))
    for name, code in generate_package(bundled).items():
        spec.with_name(name).write_text(code)
    command = [sys.executable, "-c", USES_TWO_OPS, tmp_path]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("rule", ["a != b", "distinct([a, b])", "not (a in [b])", "differ(a, b)"])
def test_a_rule_about_values_is_checked_for_each_op_of_the_same_types(tmp_path, rule):
    (tmp_path / "two.irdef").write_text(f"""
        dialect two;
        fn differ(x: Value, y: Value) -> bool = x != y;
        op of {{ operand a: i32; operand b: i32; require {rule}; format "$a $b attr-dict"; }}
    """)
    context = Context(irdef.load(tmp_path / "two.irdef"), allow_unregistered=True)
    text = '%0:2 = "x.y"() : () -> (i32, i32)\ntwo.of %0#0 %0#1\n'
    context.parse(text)
    with pytest.raises(VerifyError, match="does not hold"):
        context.parse(text + "two.of %0#0 %0#0")
