"""A name that the prelude or builtin has gained leaves a stored spec's meaning as it was."""

import re
from importlib import resources
from pathlib import Path

import pytest

import irdef
from irdef.runtime import Context

FIRST_NAMES = Path(__file__).with_name("standard_names.txt").read_text().split()


def later_names(keywords):
    specs = ("resolver/prelude.irdef", "dialects/builtin/builtin.irdef")
    text = "".join(resources.files(irdef).joinpath(each).read_text("utf-8") for each in specs)
    names = re.findall(rf"^(?:hook )?(?:{keywords}) (\w+)", text, re.MULTILINE)
    return sorted(set(names).difference(FIRST_NAMES))


@pytest.mark.parametrize("name", later_names("fn"))
def test_an_imported_function_comes_first(tmp_path, name):
    (tmp_path / "base.irdef").write_text(f"dialect base; fn {name}() -> int = 7;")
    (tmp_path / "top.irdef").write_text(
        f"dialect top; import base; op a {{ fn n -> int = {name}(); }}"
    )
    top = irdef.load(tmp_path / "top.irdef")
    assert top.AOp(context=Context(top)).n == 7


@pytest.mark.parametrize("name", later_names(r"trait|constraint|class|enum|template|interface \w+"))
def test_an_imported_trait_comes_first(tmp_path, name):
    (tmp_path / "base.irdef").write_text(f"dialect base; trait {name};")
    (tmp_path / "top.irdef").write_text(f"dialect top; import base; op a {{ traits {name}; }}")
    assert f"base.{name}" in irdef.load(tmp_path / "top.irdef").AOp.TRAITS


def test_an_imported_interface_comes_first(tmp_path):
    name = "LoopLikeOpInterface"
    (tmp_path / "base.irdef").write_text(f"dialect base; interface op {name} {{ fn n -> int; }}")
    spec = f"dialect top; import base; op a {{ implements {name}; fn n -> int = 1; }}"
    (tmp_path / "top.irdef").write_text(spec)
    assert irdef.load(tmp_path / "top.irdef").AOp.__bases__[1].__module__.endswith("base")
