"""Has LLVM's own TableGen evaluate `.td` files."""

from __future__ import annotations

import functools
import json
import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from .records import Dump


class MissingTool(Exception):
    """There is no `llvm-tblgen` to run."""


class InvalidInput(Exception):
    """A file cannot be imported. The text says why."""


def find_tool(named: str | None = None) -> Path:
    """The program that the user named, or else the newest on PATH: it reads older files too."""
    versioned = (
        path.name
        for folder in os.get_exec_path()
        for path in Path(folder).glob("llvm-tblgen-*")
        if re.fullmatch(r"llvm-tblgen-\d+", path.name)
    )
    names = [named] if named else ["llvm-tblgen", *sorted(set(versioned))]
    if found := [Path(each) for each in map(shutil.which, names) if each]:
        return max(found, key=_version)
    raise MissingTool(
        f"cannot find {named or 'llvm-tblgen on PATH'}; install LLVM and MLIR's .td files "
        "(`apt install llvm-22 libmlir-22-dev`, or `brew install llvm`), name the program with "
        "--tblgen, or import the output of `llvm-tblgen --dump-json`"
    )


def installed_folder(tool: Path) -> Path:
    return tool.resolve().parents[1] / "include"


def _version(tool: Path) -> int:
    found = re.search(
        rb"version (\d+)", subprocess.run([tool, "--version"], capture_output=True).stdout
    )
    return int(found[1]) if found else 0


def read_dumps(paths: Sequence[Path], include: Sequence[Path], tool: str | None) -> Iterator[Dump]:
    """A dump for each file, and then for the files that hold their dialects' other definitions."""
    companions: dict[Path, str] = {}
    program = functools.cache(lambda: find_tool(tool))

    def read(path: Path) -> tuple[Dump, dict[Path, str]]:
        if path.suffix == ".json":
            return _parse(path, path.read_bytes()), {}
        dump, included = _evaluate(path, include, program())
        return dump, dict(_companions(dump, {path.resolve(), *included}))

    def read_companion(path: Path) -> Dump:
        try:
            return Dump(path.name, _evaluate(path, include, program())[0].data, is_companion=True)
        except InvalidInput:
            unread_for = companions[path]
            return Dump(path.name, {"!instanceof": {}}, is_companion=True, unread_for=unread_for)

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for dump, found in pool.map(read, paths):
            companions |= found
            yield dump
        yield from pool.map(read_companion, companions)


def _evaluate(path: Path, include: Sequence[Path], tool: Path) -> tuple[Dump, list[Path]]:
    path.stat()  # a missing file is wrong usage, not invalid TableGen
    folders = [f"-I={folder}" for folder in (*include, path.parent, installed_folder(tool))]
    with tempfile.TemporaryDirectory() as scratch:
        output, listing = Path(scratch, "dump"), Path(scratch, "included")
        command = [f"{tool}", "--dump-json", *folders, f"-o={output}", f"-d={listing}", f"{path}"]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace")
        if done.returncode:
            hint = "\nname the folder that holds it with -I" * ("include file" in done.stderr)
            raise InvalidInput(f"{tool.name} cannot read {path}:\n{done.stderr.rstrip()}{hint}")
        names = os.fsdecode(listing.read_bytes()).removeprefix(f"{output}:")
        included = [Path(name).resolve() for name in re.findall(r" (.+?\.td)(?=\s|$)", names)]
        return _parse(path, output.read_bytes()), included


def _parse(path: Path, content: bytes) -> Dump:
    try:
        data = json.loads(content)
    except (ValueError, RecursionError) as error:
        raise InvalidInput(f"{path} is not JSON: {error}") from None
    listed = data.get("!instanceof") if isinstance(data, dict) else None
    if not isinstance(listed, dict) or any(name not in data for name in listed.get("Op", ())):
        raise InvalidInput(f"{path} is not the output of `llvm-tblgen --dump-json`")
    if any("!locs" not in data[name] for name in listed.get("Dialect", ()) if name in data):
        raise InvalidInput(
            f"the llvm-tblgen that evaluated {path} is too old to say where its records are "
            "defined (`!locs`); use a newer one, such as llvm-tblgen-22"
        )
    return Dump(path.name, data)


def _companions(dump: Dump, included: set[Path]) -> Iterator[tuple[Path, str]]:
    """Ops may name a type by its C++ class alone, and never include the file that defines it."""
    for dialect in dump.instances("Dialect"):
        if dialect.text("name") == "builtin":
            continue
        defines = re.compile(rf"\b(Type|Attr)Def<\s*{re.escape(dialect.name)}\b".encode())
        for folder in sorted({path.parent for path in included if path.name == dialect.place[0]}):
            for path in sorted(set(folder.glob("*.td")) - included):
                if path.is_file() and defines.search(path.read_bytes()):
                    yield path, dialect.text("name")
