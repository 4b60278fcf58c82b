"""What the playground's worker asks of irdef. It runs on Pyodide."""

from __future__ import annotations

import contextlib
import functools
import io
import json
import re
from collections.abc import Iterator
from pathlib import Path

from irdef.cli import main
from irdef.codegen import generate_module
from irdef.diagnostics import Diagnostic, render_text
from irdef.lint import select
from irdef.lint.run import check
from irdef.resolver import Resolver

SPEC, IR = Path("spec.irdef"), Path("input.mlir")
FLAGS = ("inline", "canonicalize", "cse", "mlir-print-op-generic")
# A spec's `hooks` may name any module, such as `os`, and the spec may come from a stranger's link.
HAS_HOOKS = "A spec with hooks is not loaded here, since hooks are Python. Install irdef to run it."
HAS_ERRORS = "Mend the errors in the spec first."
_ERROR = re.compile(rf"^{IR}:(\d+):(\d+): error: (.*)", re.MULTILINE)


def results(request: str) -> Iterator[str]:
    """What each pane is to show, as JSON, the quickest first."""
    state = json.loads(request)
    findings, python, refusal = _compile(state["spec"])
    marks = [_spec_mark(each) for each in findings if each.primary.span.source.path == SPEC]
    yield _pane("findings", render_text(findings), marks=marks)
    yield _pane("python", python)

    IR.write_bytes(state["ir"].encode(errors="replace"))
    flags = [f"--{each}" for each in FLAGS if each in state["flags"]]
    printed, errors = ("", refusal) if refusal else _command("opt", IR, "--spec", SPEC, *flags)
    marks = [_ir_mark(state["ir"], each) for each in _ERROR.finditer(errors)]
    yield _pane("printed", printed, errors=errors, marks=marks)
    yield _pane("samples", f"// {refusal}" if refusal else _samples(state["spec"]))


def _pane(name: str, text: str, **more: object) -> str:
    return json.dumps({"pane": name, "text": text, **more})


@functools.lru_cache(maxsize=1)
def _compile(spec: str) -> tuple[list[Diagnostic], str, str]:
    """Its findings, its module, and why that cannot be loaded."""
    SPEC.write_bytes(spec.encode(errors="replace"))
    resolved = Resolver().resolve(SPEC)
    findings, dialect = check([resolved], select([], [])), resolved.dialect
    if dialect is None:
        return findings, f"# {HAS_ERRORS}", HAS_ERRORS
    return findings, generate_module(dialect), "" if dialect.hooks_module is None else HAS_HOOKS


@functools.lru_cache(maxsize=1)
def _samples(spec: str) -> str:
    samples, errors = _command("sample", SPEC)
    return "".join(f"// {line}\n" for line in errors.splitlines()) + samples


def _command(*arguments: object) -> tuple[str, str]:
    buffers = io.BytesIO(), io.BytesIO()
    out, err = (io.TextIOWrapper(each, "utf-8", write_through=True) for each in buffers)
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        main(list(map(str, arguments)))
    return buffers[0].getvalue().decode(errors="replace"), buffers[1].getvalue().decode()


def _spec_mark(finding: Diagnostic) -> dict[str, object]:
    span = finding.primary.span
    start, end = (_length(span.source.text[:offset]) for offset in (span.start, span.end))
    message = "\n".join(filter(None, [finding.message, finding.help]))
    return {"from": start, "to": end, "severity": finding.severity.value, "message": message}


def _ir_mark(text: str, error: re.Match[str]) -> dict[str, object]:
    """From the error's column, which counts bytes, to the end of its line."""
    *above, line = text.split("\n")[: max(int(error[1]), 1)]
    before = line.encode(errors="replace")[: int(error[2]) - 1].decode(errors="ignore")
    start = sum(_length(each) + 1 for each in above)
    place = {"from": start + _length(before), "to": start + _length(line)}
    return {**place, "severity": "error", "message": error[3]}


def _length(text: str) -> int:
    """As JavaScript counts it."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2
