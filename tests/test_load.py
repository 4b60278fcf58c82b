import os
import subprocess
import sys
from pathlib import Path

import pytest

import irdef
from irdef.runtime import Context, IRError

BASE = "dialect base; type t { param n: int; require n > 0; }"
USER = "dialect user; import base; op use { operand x: !base.t; }"


def write(path, text):
    path.parent.mkdir(exist_ok=True)
    path.write_text(text)
    return path


def test_a_spec_is_one_module_however_it_is_reached(tmp_path):
    base = write(tmp_path / "lib/base.irdef", BASE)
    user = irdef.load(write(tmp_path / "user.irdef", USER), include=[tmp_path / "lib"])
    assert irdef.load(str(tmp_path / "lib/../lib/base.irdef")) is irdef.load(base)
    assert irdef.load(tmp_path / "user.irdef", [str(tmp_path / "lib")]) is user
    with Context(user) as context:
        assert context.parse_type(str(one := irdef.load(base).TType.get(1))) is one


def test_an_edit_gives_new_modules_up_the_imports(tmp_path):
    paths = write(tmp_path / "base.irdef", BASE), write(tmp_path / "user.irdef", USER)
    base, user = map(irdef.load, paths)
    write(paths[0], BASE + "op more {}")
    new_base, new_user = map(irdef.load, paths)
    assert new_user is not user
    assert hasattr(new_base, "MoreOp") and not hasattr(base, "MoreOp")


def test_hooks_import_the_module_and_its_imports_relatively(load_spec):
    user = load_spec(
        'dialect user { hooks ".hooks"; } import base; type u { hook fn peer() -> AnyType; }',
        files={
            "base.irdef": BASE,
            "hooks.py": """
                from . import base
                from .user import UType

                def u_type_peer(type_):
                    return base.TType.get(1 + isinstance(type_, UType))
            """,
        },
    )
    with Context(user):
        assert user.UType.get().peer().n == 2


def test_a_bundled_spec_is_the_bundled_module():
    from irdef.dialects import builtin

    assert irdef.load(Path(builtin.__file__).with_name("builtin.irdef")) is builtin


def test_errors_are_values_and_text(load_spec):
    with pytest.raises(irdef.SpecError, match=r"spec.irdef:1:30") as caught:
        load_spec("dialect d; op a { operand x: Nope; }")
    assert [each.code.value for each in caught.value.diagnostics] == ["unknown-name"]
    assert isinstance(caught.value, IRError)


def test_bad_arguments(tmp_path):
    with pytest.raises(FileNotFoundError):
        irdef.load(tmp_path / "absent.irdef")
    with pytest.raises(TypeError, match="list of folders"):
        irdef.load(write(tmp_path / "base.irdef", BASE), include="lib")


def test_a_traceback_shows_the_generated_source(tmp_path):
    write(tmp_path / "base.irdef", BASE)
    script = (
        "import irdef, irdef.runtime as rt; base = irdef.load('base.irdef');"
        "print(base.__file__); base.TType.get(0, context=rt.Context(base))"
    )
    done = subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True
    )
    file = done.stdout.strip()
    lines = done.stderr.splitlines()
    after_frames = [lines[i + 1] for i, line in enumerate(lines) if file in line]
    assert after_frames and all(line.startswith("    ") for line in after_frames)
    assert not Path(file).exists()


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_load_outlives_a_forked_child(tmp_path):
    for name in "abc":
        (tmp_path / f"{name}.irdef").write_text(f"dialect {name};")
    code = """
import inspect, irdef, os, sys
a = irdef.load("a.irdef")
if not os.fork():
    irdef.load("b.irdef")
    sys.exit()
assert os.wait()[1] == 0
assert "Dialect(" in inspect.getsource(a) and irdef.load("c.irdef")
"""
    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, check=True)
