"""The cases of the bundled dialects, in cases/. Each file is split at `// -----` lines.

NAME.valid.mlir: a chunk prints as itself, less its comment lines. Every op of NAME appears.
NAME.invalid.mlir: a chunk is refused at the line that ends in `// error`. With `// error: words`,
our message has those words, which shows that the intended rule refused it.
"""

import re
from pathlib import Path
from typing import NamedTuple

import pytest

from irdef import dialects
from irdef.runtime import Context, IRError

CASES = Path(__file__).parent / "cases"
SEPARATOR = "// -----\n"
JAXLIB_ONLY = "stablehlo", "chlo"  # mlir-opt does not have these
ORACLE_FLAGS = "--split-input-file", "--allow-unregistered-dialect"


class Chunk(NamedTuple):
    path: Path
    first_line: int
    text: str

    def __str__(self):
        return f"{self.path.name}:{self.first_line}"

    def parse(self):
        return parse(self.text)

    def printed(self):
        return re.sub(r"(?m)^ *//.*\n", "", self.text).strip()

    def expected_error(self):
        [mark] = re.finditer(r"(?m)// error(?:: (.*))?$", self.text)
        return self.text.count("\n", 0, mark.start()) + 1, mark[1] or ""


def parse(text):
    return Context(allow_unregistered=True, loader=dialects.find).parse(text, "case")


def chunks_of(path):
    line = 1
    for text in path.read_text(encoding="utf-8").split(SEPARATOR):
        yield Chunk(path, line, text)
        line += text.count("\n") + 1


def each_file(kind, of_jaxlib=None):
    paths = sorted(CASES.glob(f"*.{kind}.mlir"))
    paths = [path for path in paths if of_jaxlib in (None, path.name.split(".")[0] in JAXLIB_ONLY)]
    return pytest.mark.parametrize("path", paths, ids=lambda path: path.name)


def each_chunk(kind):
    chunks = [chunk for path in sorted(CASES.glob(f"*.{kind}.mlir")) for chunk in chunks_of(path)]
    return pytest.mark.parametrize("chunk", chunks, ids=str)


@each_chunk("valid")
def test_prints_as_itself_also_by_way_of_the_generic_form(chunk):
    module = chunk.parse()
    assert module.to_text().strip() == chunk.printed()
    assert parse(module.to_text(generic=True)).to_text().strip() == chunk.printed()


@each_file("valid")
def test_every_op_has_a_valid_case(path):
    dialect = dialects.find(path.name.split(".")[0])
    used = {op.name for chunk in chunks_of(path) for op in chunk.parse().walk()}
    assert {op.NAME for op in dialect.ops} - used == set()


@each_chunk("invalid")
def test_is_refused_at_the_marked_line(chunk):
    line, words = chunk.expected_error()
    with pytest.raises(IRError, match=rf"^case:{line}:.*{re.escape(words)}"):
        chunk.parse()


@each_file("valid", of_jaxlib=False)
def test_mlir_prints_the_same_in_both_forms(path, mlir_opt):
    def printed(*flags):
        run = mlir_opt(path.read_text(encoding="utf-8"), *ORACLE_FLAGS, *flags)
        assert run.returncode == 0, run.stderr
        return [text.strip() for text in run.stdout.split(SEPARATOR)]

    chunks = list(chunks_of(path))
    assert printed() == [chunk.printed() for chunk in chunks]
    generic = [chunk.parse().to_text(generic=True).strip() for chunk in chunks]
    assert printed("--mlir-print-op-generic") == generic


@each_file("invalid", of_jaxlib=False)
def test_mlir_refuses_at_the_same_lines(path, mlir_opt):
    messages = mlir_opt(path.read_text(encoding="utf-8"), *ORACLE_FLAGS).stderr
    chunks = list(chunks_of(path))
    first_errors = {}
    for line in map(int, re.findall(r"(?m)^<stdin>:(\d+):\d+: error:", messages)):
        chunk = [chunk for chunk in chunks if chunk.first_line <= line][-1]
        first_errors.setdefault(str(chunk), line - chunk.first_line + 1)
    assert first_errors == {str(chunk): chunk.expected_error()[0] for chunk in chunks}


@each_file("valid", of_jaxlib=True)
def test_jaxlib_prints_the_same_in_both_forms(path, jaxlib):
    for chunk in chunks_of(path):
        assert jaxlib(chunk.text) == chunk.printed()
        assert jaxlib(chunk.text, generic=True) == chunk.parse().to_text(generic=True).strip()


@each_file("invalid", of_jaxlib=True)
def test_jaxlib_refuses_the_same(path, jaxlib):
    assert [str(chunk) for chunk in chunks_of(path) if jaxlib(chunk.text) is not None] == []
