import textwrap

import pytest

from irdef.lint import lint, select


@pytest.fixture
def findings(tmp_path):
    """`findings(text, enable=[], **imports)` lints the body of a dialect `d`, from line 2."""

    def run(text, enable=(), **imports):
        for name, body in {**imports, "d": text}.items():
            header = f"dialect {name};\n" if "dialect " not in body else ""
            (tmp_path / f"{name}.irdef").write_text(header + textwrap.dedent(body).lstrip("\n"))
        return lint([tmp_path / "d.irdef"], rules=select(enable))

    return run


@pytest.fixture
def codes(findings):
    return lambda *args, **kwargs: [each.code.value for each in findings(*args, **kwargs)]
