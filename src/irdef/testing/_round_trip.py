"""Checks that whatever a dialect prints, it parses back to the same IR."""

from __future__ import annotations

import textwrap
from collections.abc import Iterable, Iterator
from types import ModuleType

from irdef.dialects import builtin
from irdef.runtime import (
    Attribute,
    Block,
    InsertionPoint,
    IRError,
    Operation,
    Type,
    equivalent,
)

from ._sampler import SampleError, Sampler, StrPath


def assert_round_trips(
    spec: StrPath,
    module: ModuleType | None = None,
    *,
    count: int = 10,
    seed: int = 0,
    include: Iterable[StrPath] = (),
    skip: Iterable[str] = (),
) -> None:
    """Print and parse `count` samples of each op, type and attribute, other than those in `skip`.

    The `AssertionError` lists each one that comes back changed, or that cannot be sampled.
    """
    __tracebackhide__ = True
    sampler, skipped = Sampler(spec, module, include=include), set(skip)
    names = (*sampler.item_names, *sampler.op_names)
    if count < 1:
        raise ValueError("`count` must be at least 1")
    if unknown := sorted(skipped.difference(names)):
        raise ValueError(f"`skip` names what the spec does not define: {', '.join(unknown)}")
    faults = [
        fault
        for name in names
        if name not in skipped and (fault := next(_faults(sampler, name, count, seed), None))
    ]
    if faults:
        raise AssertionError("\n\n".join(faults))


def _faults(sampler: Sampler, name: str, count: int, seed: int) -> Iterator[str]:
    try:
        if name[0] in "!#":
            for item in sampler.items(name, count, seed):
                yield from _item_faults(name, item)
            return
        for module in sampler.modules(name, count, seed):
            yield from _op_faults(name, module, generic=True)
            yield from _op_faults(name, module, generic=False)
            for variant in _variants(name, module):
                yield from _op_faults(name, variant, generic=False)
    except SampleError as error:
        yield f"{error.message}\nAdd an `mlir` code block to its doc comment, or name it in `skip`."


def _report(name: str, problem: str, *texts: str) -> str:
    shown = (textwrap.indent(text.rstrip(), "    ") for text in texts)
    return f"'{name}' {problem}:\n" + "\n  became\n".join(shown)


def _item_faults(name: str, item: Type | Attribute) -> Iterator[str]:
    context, text = item.context, str(item)
    try:
        again = (
            context.parse_type(text) if isinstance(item, Type) else context.parse_attribute(text)
        )
    except IRError as error:
        yield _report(name, f"prints what it cannot parse ({error.message})", text)
    else:
        parameters = [repr(each.parameters) for each in (item, again)]
        if again is not getattr(item, "synonym_of", item) and not _differ_in_identity(*parameters):
            yield _report(name, f"changes when `{text}` is parsed", *parameters)


def _op_faults(name: str, module: Operation, generic: bool) -> Iterator[str]:
    text = module.to_text(generic=generic)
    try:
        again = module.context.parse(text, verify=False)  # which leaves retired ops as they are
        again.verify()
    except IRError as error:
        yield _report(name, f"prints what it cannot parse ({error.message})", text)
    else:
        if not equivalent(again, module):
            problem = _report(name, "changes when this is parsed", text)
            forms = [each.to_text(generic=True) for each in (module, again)]
            if not _differ_in_identity(*forms):
                yield f"{problem}\n{_report(name, 'in the generic form', *forms)}"


def _differ_in_identity(before: str, after: str) -> bool:
    """Each parse makes its own distinct attributes, so with those only the text can be equal."""
    return before == after and "distinct[" in before


def _variants(name: str, module: Operation) -> Iterator[Operation]:
    """The sample with an attribute that the op does not declare, and with other ops after it.

    An op may start with a value's name or with its own, and a format may swallow either.
    """
    for change in (_annotate, _follow_with_value, _follow_with_keyword):
        variant = module.clone()
        ops = [op for op in variant.walk() if op.name == name and op.parent]
        with module.context:
            for op in ops[-1:]:
                change(op)
        try:
            variant.verify()
        except IRError:
            continue
        yield variant


def _annotate(op: Operation) -> None:
    op.attributes["test.note"] = 1


def _follow_with_value(op: Operation) -> None:
    cast = Operation.create(builtin.UnrealizedConversionCastOp, (), [builtin.IndexType.get()])
    _follow(op, cast)


def _follow_with_keyword(op: Operation) -> None:
    _follow(op, builtin.ModuleOp())


def _follow(op: Operation, follower: Operation) -> None:
    """What can follow a terminator is another block."""
    region = op.parent_block.parent if op.parent_block else None
    if region and op.has_trait("Terminator"):
        if not any(operand.owner is not region.entry for operand in op.operands):
            region.append(Block()).append(op.clone())
    else:
        InsertionPoint.after(op).insert(follower)
