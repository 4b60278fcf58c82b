"""Reading a pipeline in MLIR's text: `builtin.module(func.func(cse), canonicalize{a=1})`."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ._errors import PipelineError
from ._pass import Pass

_TOKEN = re.compile(r"[\w.$-]+|\S")
_PIECE = re.compile(r""""[^"]*"|'[^']*'|.""", re.DOTALL)
_TRUTHS = {"": True, "true": True, "1": True, "false": False, "0": False}


class Step(NamedTuple):
    """A pass, and the names of the ops that lead from the root down to those that it runs on."""

    anchors: tuple[str, ...]
    pass_: Pass


def parse_pipeline(text: str, passes: Mapping[str, Pass]) -> list[Step]:
    tokens = ["", *reversed(_tokens(text))]
    anchors: list[str] = []
    steps = []
    while tokens[-1]:
        name = tokens.pop()
        if not (name[0].isalnum() or name[0] == "_"):
            raise _unexpected(name, "the name of a pass or an op")
        if tokens[-1] == "(":
            tokens.pop()
            anchors.append(name)
            if tokens[-1] != ")":
                continue
        elif name not in passes:
            known = ", ".join(sorted(passes))
            raise PipelineError(f"there is no pass named '{name}'; there are: {known}")
        else:
            options = tokens.pop()[1:-1] if tokens[-1].startswith("{") else ""
            steps.append(Step(tuple(anchors) or ("any",), _configured(passes[name], options)))
        while tokens[-1] == ")" and anchors:
            tokens.pop()
            anchors.pop()
        if tokens[-1] and (separator := tokens.pop()) != ",":
            raise _unexpected(separator, "`,` or `)`" if anchors else "`,`")
    if anchors:
        raise PipelineError(f"the pipeline lacks the `)` of '{anchors[-1]}('")
    return steps


def _tokens(text: str) -> list[str]:
    """Names and punctuation, with the options between a pair of braces as one token."""
    tokens, end = [], 0
    while found := _TOKEN.search(text, end):
        end = _piece_end(text, found.start()) if found[0] == "{" else found.end()
        tokens.append(text[found.start() : end])
    return tokens


def _piece_end(text: str, start: int) -> int:
    """The end of the quotes or the braces that open at `start`, or else of that one character."""
    depth = 0
    for piece in _PIECE.finditer(text, start):
        depth += (piece[0] == "{") - (piece[0] == "}")
        if depth <= 0:
            return piece.end()
    raise PipelineError("the pipeline lacks the `}` that ends a pass's options")


def _options(text: str) -> Iterator[tuple[str, str]]:
    """Names and values. A space ends a value, except between quotes or braces."""
    start = end = 0
    while start < len(text):
        while end < len(text) and not text[end].isspace():
            end = _piece_end(text, end)
        key, _, value = text[start:end].partition("=")
        if len(value) > 1 and _piece_end(value, 0) == len(value):
            value = value[1:-1].strip() if value[0] == "{" else value[1:-1]
        if end > start:
            yield key, value
        start = end = end + 1


def _unexpected(token: str, wanted: str) -> PipelineError:
    return PipelineError(f"expected {wanted} in the pipeline, but found `{token}`")


def _configured(pass_: Pass, text: str) -> Pass:
    options: dict[str, object] = {}
    for key, value in _options(text):
        name = key.replace("-", "_")
        if name not in pass_.options:
            known = ", ".join(pass_.options).replace("_", "-") or "none"
            raise PipelineError(f"'{pass_.name}' has no option '{key}'; it has: {known}")
        kind: type = type(pass_.options.get(name))
        try:
            if kind is bool:
                options[name] = _TRUTHS[value.lower()]
            elif kind is int:
                options[name] = int(value, 0 if value.lstrip("-")[1:2].isalpha() else 10)
            else:
                options[name] = float(value) if kind is float else value
        except (KeyError, ValueError):
            message = f"the option '{key}' of '{pass_.name}' takes {kind.__name__} values"
            raise PipelineError(f"{message}, not '{value}'") from None
    return pass_.with_options(**options)
