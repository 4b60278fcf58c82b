"""MLIR's own dialects: where their files are, and the completions that irdef has for them."""

from __future__ import annotations

import csv
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from irdef import parser
from irdef.diagnostics import render_text
from irdef.model.naming import module_name
from irdef.parser import tree
from irdef.resolver import bundled_spec, extension_path

from .draft import Definition, Line, one_line
from .notes import Gap, Note
from .records import Dump
from .tablegen import InvalidInput, MissingTool, find_tool, installed_folder, read_dumps

COMPLETIONS = Path(__file__).parents[1] / "completions"


def roots() -> dict[str, list[str]]:
    """For each dialect, the files with its ops."""
    found = defaultdict(list)
    with (COMPLETIONS / "roots.tsv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            found[row["dialect"]].append(row["root"])
    return dict(found)


def unbundled() -> list[str]:
    return [name for name in roots() if not bundled_spec(name).is_file()]


class Installation:
    """The `.td` files of an MLIR, of any version."""

    def __init__(self, include: Sequence[Path], tool: str | None) -> None:
        self._tool = find_tool(tool)
        self._folders = [*include, installed_folder(self._tool)]
        folder = next(
            (each for each in self._folders if (each / "mlir/IR/OpBase.td").exists()), None
        )
        if folder is None:
            raise MissingTool(
                f"cannot find MLIR's .td files in {', '.join(map(str, self._folders))}; install "
                "them (`apt install libmlir-22-dev`), or name their `include` folder with -I"
            )
        self.folder = folder
        self.files = {
            name: [folder / root for root in files if (folder / root).is_file()]
            for name, files in roots().items()
        }

    def dumps(self, dialects: Sequence[str]) -> Iterator[Dump]:
        """Of these dialects, and of each unbundled one that they or their completions use."""
        done, available = set(dialects), set(unbundled())
        while files := [file for name in dialects for file in self.files[name]]:
            seen = {other for name in dialects for other in completion(name)[0]}
            for dump in read_dumps(files, self._folders, str(self._tool)):
                seen |= {each["dialect"].text("name") for each in dump.instances("AttrOrTypeDef")}
                yield dump
            dialects = sorted(seen & available - done)
            done |= seen


def completion(dialect: str) -> tuple[list[str], list[Definition]]:
    """What its completion imports, and each other declaration, which may be left out."""
    path = extension_path(COMPLETIONS / f"{dialect}.irdef")
    if not path.is_file():
        return [], []
    spec, findings = parser.read(path)
    if findings:
        raise InvalidInput(render_text(findings))
    imports, parts, start = [], [], 0
    for node in spec.declarations:
        text, start = spec.source.text[start : node.span.end].strip(), node.span.end
        if isinstance(node, tree.Simple) and node.keyword == "import":
            imports.append(node.name.text)
        else:
            parts.append(_part(text, node))
    return imports, parts


def _part(text: str, node: tree.Declaration) -> Definition:
    title = one_line(node.span.text.partition("{")[0].partition("=")[0])[:60]

    def left_out(reason: str) -> Line:
        return Line(note=Note(Gap.COMPLETION, f"`{title}` is left out: {reason}"))

    return Definition(title, Line(text, fallback=left_out))


def completion_hooks(dialect: str) -> str:
    path = COMPLETIONS / f"{module_name(dialect)}_completion.py"
    return path.read_text(encoding="utf-8") if path.is_file() else ""
