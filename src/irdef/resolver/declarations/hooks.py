"""The hooks that a spec declares: behaviour that lives in the author's Python module."""

from __future__ import annotations

import keyword

from irdef.diagnostics import Code, Label, Span
from irdef.diagnostics.phrases import article, listing, one_line, suggest
from irdef.model.naming import hook_name, snake_case
from irdef.parser import tree

from .. import bodies
from ..scope import Scope
from ..symbols import Module

_OF_ITEMS = ("verify", "canonical", "syntax", "alias")
_KNOWN = {
    "op": (
        "verify",
        "verify_regions",
        "verify_symbols",
        "syntax",
        "result_names",
        "effects",
        "fold",
        "run",
    ),
    "type": _OF_ITEMS,
    "attr": _OF_ITEMS,
    "dialect": ("materialize_constant", "canonical_patterns", "verify_attribute"),
}


def claim(function: str, span: Span, scope: Scope, module: Module) -> None:
    """Note that the hooks module must define a function."""
    site = scope.expanding[0][1] if scope.expanding else span
    is_own = any(site.source is spec.source for spec in module.specs)
    place = site if is_own and span.source is not site.source else span
    first = module.hook_names.setdefault(function, place)
    if first != place:
        message = f"two hooks would both be the Python function `{function}`"
        scope.error(Code.PYTHON_NAME, message, span, see=[Label(first, "the other one")])


def declared_hooks(body: bodies.Body, owner: str | None, module: Module) -> frozenset[str]:
    known, found = _KNOWN[body.owner], set()
    for node, scope in body.listed("hook"):
        name = "run" if _shared_run(node) else one_line(node.span)
        if name not in known:
            scope.offer(node.span, "hook", known)
            scope.error(
                Code.UNKNOWN_NAME,
                f"{article(body.owner)} has no hook named `{name}`",
                node.span,
                help=f"it can have {listing(known)}; a method of your own is `hook fn {name}()`",
                fix=suggest(node.span, name, known),
            )
        elif name == "run":
            found.add(name)  # `run_hook` claims its function
        elif name not in found:
            found.add(name)
            for function in ("parse", "print") if name == "syntax" else (name,):
                claim(hook_name(owner, function) if owner else function, node.span, scope, module)
    return frozenset(found)


def _shared_run(node: tree.Expr) -> str | None:
    """The function that `hook run<function>` names."""
    match node:
        case tree.Apply(head=tree.Name(text="run"), arguments=(tree.Name(text=function),)):
            return function
    return None


def run_hook(body: bodies.Body, owner: str, module: Module) -> str | None:
    """The function that runs an op. Its own hook replaces a template's, and so does a later one."""
    given = [e for e in body.listed("hook") if _shared_run(e[0]) or one_line(e[0].span) == "run"]
    if not given:
        return None
    node, scope = min(reversed(given), key=lambda entry: len(entry[1].expanding))
    shared = _shared_run(node)
    if shared is None:
        claim(hook_name(owner, "run"), node.span, scope, module)
        return hook_name(owner, "run")
    if "." in shared or shared != snake_case(shared) or shared.endswith("_op"):
        message = "name a shared hook in lower case, as in `run<binary>`, and not `..._op`"
        scope.error(Code.PYTHON_NAME, message, node.span)
    module.hook_names.setdefault(f"{shared}_run", node.span)
    return f"{shared}_run"


def hooks_module(header: bodies.Body, module: Module) -> str | None:
    scope = Scope(module)
    setting = header.setting("hooks")
    if setting is None:
        if module.hook_names and header.is_whole:
            first = next(iter(module.hook_names.values()))
            start = "dialect" if first.source is module.spec.source else "extend dialect"
            scope.error(
                Code.MISSING_HOOKS,
                "this hook needs a Python module to live in",
                first,
                help=f"name one: `{start} {module.home.name} {{ "
                f'hooks ".{module.home.module_name}_hooks"; }}`',
            )
        return None
    node = setting[0].value
    path = node.value if isinstance(node, tree.Constant) else None
    parts = path.lstrip(".").split(".") if isinstance(path, str) else [""]
    if not all(
        part.isidentifier() and part.isascii() and not keyword.iskeyword(part) for part in parts
    ):
        message = 'this must be a Python module\'s name in quotes, such as ".toy_hooks"'
        scope.error(Code.INVALID_VALUE, message, node.span)
    elif path == f".{module.home.module_name}":
        message = "the hooks cannot live in the generated module itself"
        scope.error(Code.INVALID_VALUE, message, node.span)
    return str(path)
