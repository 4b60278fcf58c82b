"""Whether the Python that has a say in what IR is read and valid is still the same."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from pathlib import Path

from irdef.model import Dialect

from .stored import HARMLESS_HOOKS


def changed_hooks(old: Dialect, new: Dialect) -> Iterator[str]:
    """Hooks are never run, so any change to their code counts, but none to comments or layout."""
    owners = (*old.types, *old.attributes, *old.ops)
    functions = (*old.functions, *(each for o in (*owners, *old.interfaces) for each in o.methods))
    have_a_say = (
        old.directives
        or any(each.hooks - HARMLESS_HOOKS or "syntax" in each.hooks for each in owners)
        or any(each.is_hook for each in functions)
    )
    if not have_a_say:
        return
    before, after = _files(old), _files(new)
    if after and (not before or before[0].samefile(after[0])):
        yield f"there is no old copy of `{after[0].name}` beside OLD, so irdef cannot tell"
    elif after and [*map(_code, before)] != [*map(_code, after)]:
        yield f"the code of the hooks in `{new.hooks_module}` has changed"


def _files(dialect: Dialect) -> list[Path]:
    """The module or the package of its hooks, if that lies beside the spec."""
    if not dialect.hooks_module:
        return []
    stem = dialect.path.parent.joinpath(*dialect.hooks_module.split("."))
    module = stem.with_name(f"{stem.name}.py")
    return [module] if module.is_file() else sorted(stem.glob("**/*.py"))


def _code(path: Path) -> str | bytes:
    source = path.read_bytes()
    try:
        tree = ast.parse(source)
    except (SyntaxError, ValueError):
        return source
    for node in ast.walk(tree):
        if isinstance(node, ast.Module | ast.FunctionDef | ast.ClassDef) and ast.get_docstring(
            node
        ):
            del node.body[0]
    return ast.dump(tree)
