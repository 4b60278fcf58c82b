"""Reading a pipeline in MLIR's text: `builtin.module(func.func(cse), canonicalize{a=1})`."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, NamedTuple

from ._errors import PipelineError

if TYPE_CHECKING:
    from collections.abc import Mapping

    from ._pass import Pass

_TOKEN = re.compile(r"""[\w.$-]+|\{(?:"[^"]*"|'[^']*'|[^{}"'])*\}|\S""")
_OPTION = re.compile(r"""([^\s=]+)(?:=("[^"]*"|'[^']*'|\S*))?""")
_TRUTHS = {"": True, "true": True, "1": True, "false": False, "0": False}


class Step(NamedTuple):
    """A pass, and the names of the ops that lead from the root down to those that it runs on."""

    anchors: tuple[str, ...]
    pass_: Pass


def parse_pipeline(text: str, passes: Mapping[str, Pass]) -> list[Step]:
    tokens = ["", *reversed(_TOKEN.findall(text))]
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
            options = tokens.pop()[1:-1] if len(tokens[-1]) > 1 and tokens[-1][0] == "{" else ""
            steps.append(Step(tuple(anchors) or ("any",), _configured(passes[name], options)))
        while tokens[-1] == ")" and anchors:
            tokens.pop()
            anchors.pop()
        if tokens[-1] and (separator := tokens.pop()) != ",":
            raise _unexpected(separator, "`,` or `)`" if anchors else "`,`")
    if anchors:
        raise PipelineError(f"the pipeline lacks the `)` of '{anchors[-1]}('")
    return steps


def _unexpected(token: str, wanted: str) -> PipelineError:
    return PipelineError(f"expected {wanted} in the pipeline, but found `{token}`")


def _configured(pass_: Pass, text: str) -> Pass:
    options: dict[str, object] = {}
    for key, written in _OPTION.findall(text):
        name = key.replace("-", "_")
        if name not in pass_.options:
            known = ", ".join(pass_.options).replace("_", "-") or "none"
            raise PipelineError(f"'{pass_.name}' has no option '{key}'; it has: {known}")
        value = written[1:-1] if written[:1] in ("'", '"') else written
        kind: type = type(pass_.options.get(name))
        try:
            if kind is bool:
                options[name] = _TRUTHS[value.lower()]
            else:
                options[name] = kind(value) if kind in (int, float) else value
        except (KeyError, ValueError):
            message = f"the option '{key}' of '{pass_.name}' takes {kind.__name__} values"
            raise PipelineError(f"{message}, not '{value}'") from None
    return pass_.with_options(**options)
