"""A name that the prelude or builtin has gained leaves a stored spec's meaning as it was."""

import pytest

import irdef


@pytest.mark.parametrize("name", ["Named", "Caches", "KeepsConstants", "Synonym", "Bytecode"])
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
