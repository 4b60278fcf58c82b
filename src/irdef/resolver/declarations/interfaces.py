"""Interfaces, and whether what implements one gives all that it asks for."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping

from irdef.diagnostics import Code, Label, Span
from irdef.model import kinds as k
from irdef.model.definitions import Field, Function, Interface
from irdef.model.kinds import ClassRef

from ..index import Index
from ..scope import Scope
from ..symbols import Sort, Symbol
from . import classes, functions, rules

_Member = Field | Function


def interface_of(symbol: Symbol) -> Interface:
    ask = symbol.ask
    body = ask.body(symbol)
    inherited = {
        name: field for base in body.interfaces for name, field in ask.fields(base).items()
    }
    rules.resolve_rules(body, lambda scope: with_fields(scope.inside(symbol), inherited))
    interface = Interface(
        ask.ref(symbol),
        tuple(ask.fields(symbol).values()),
        base_classes(symbol),
        functions.methods_of(symbol, "fn"),
        symbol.name.span,
        symbol.declaration.doc,
    )
    check_conformance(symbol, (*interface.fields, *interface.methods))
    return interface


def with_fields(scope: Scope, inherited: Mapping[str, Field]) -> Scope:
    return scope.but(fields={**inherited, **scope.fields})


def base_classes(symbol: Symbol) -> tuple[ClassRef, ...]:
    """The interfaces that no other one brings, in one fixed order so that Python can merge them."""
    every = symbol.ask.ref(symbol).interfaces
    direct = (ref for ref in every if not any(ref in other.interfaces for other in every))
    return tuple(sorted(direct, key=lambda ref: (-len(ref.interfaces), ref.name)))


def demanded(owner: Symbol) -> frozenset[str]:
    members = (each for base in classes.interfaces_of(owner) for each in members_of(base))
    return frozenset(each.python_name for each in members)


def check_conformance(owner: Symbol, members: Iterable[_Member]) -> None:
    body = owner.ask.body(owner)
    places = {
        each: body.interfaces.get(each, owner.name.span) for each in classes.interfaces_of(owner)
    }
    if owner.sort is not Sort.OP:
        _check_order(owner, body.interfaces)
    if body.is_whole:
        is_concrete = owner.sort is not Sort.INTERFACE
        check_members(owner.name.text, members, places, is_concrete, Scope(owner.module))


def _check_order(owner: Symbol, interfaces: Mapping[Symbol, Span]) -> None:
    """Each of two modules that import each other makes these classes before it loads the other."""
    module = owner.module
    for interface, span in interfaces.items():
        if interface.module is not module and module in interface.module.with_imports():
            name, ref = interface.full_name, owner.ask.ref(owner)
            message = f"`{ref}` cannot derive from `{name}`, since their dialects import each other"
            hint = f"move `{interface.name.text}` into a dialect of its own"
            if owner.sort is not Sort.INTERFACE and owner.ask.ref(interface).is_open:
                hint = f"write `implement {name} for {ref} {{ ... }}` outside it"
            Scope(module).error(Code.CYCLE, message, span, help=hint)


def members_of(interface: Symbol) -> list[_Member]:
    return [*interface.ask.fields(interface).values(), *functions.methods_of(interface, "fn")]


def check_members(
    owner: str,
    members: Iterable[_Member],
    places: Mapping[Symbol, Span],
    is_concrete: bool,
    scope: Scope,
) -> None:
    own = {member.python_name: member for member in members}
    asked = [(interface, member) for interface in places for member in members_of(interface)]
    given: dict[str, tuple[Symbol, _Member]] = {}
    for interface, member in sorted(
        asked, key=lambda pair: -len(scope.ask.ref(pair[0]).interfaces)
    ):
        source, nearest = given.setdefault(member.python_name, (interface, member))
        actual = own.get(member.python_name, nearest)
        if scope.world.index:
            _tie(actual, member, scope.world.index)
        is_demand = isinstance(actual, Field) or not (actual.body or actual.is_hook)
        see = [Label(member.span, f"`{interface.name.text}` declares it here")]
        if member.python_name not in own and is_demand and is_concrete:
            message = f"`{owner}` lacks `{member.name}`, which `{interface.name.text}` asks for"
            hint = f"add `{_signature(member)}`"
            scope.error(Code.INTERFACE_MISMATCH, message, places[interface], see=see, help=hint)
        elif not _can_stand_for(actual, member):
            where = actual.span if member.python_name in own else places[source]
            message = f"`{actual.name}` of `{owner}` does not match `{interface.name.text}`"
            scope.error(
                Code.INTERFACE_MISMATCH,
                message,
                where,
                see=see,
                help=f"it must be `{_signature(member)}`",
            )


def _tie(actual: _Member, wanted: _Member, index: Index) -> None:
    """A member has the name that its interface gives it, and so have its parameters."""
    pairs: list[tuple[Hashable, Hashable]] = [(actual, wanted)]
    if isinstance(actual, Function):
        pairs += (((actual, each.name), (wanted, each.name)) for each in actual.parameters)
    for own, asked in pairs:
        if name := index.name_of(own):
            index.refer(name, asked)


def _can_stand_for(actual: _Member, wanted: _Member) -> bool:
    if isinstance(wanted, Field):
        return isinstance(actual, Field) and k.fits(actual.kind, wanted.kind)
    if isinstance(actual, Field):
        return wanted.is_property and k.fits(actual.kind, wanted.returns)
    is_alike = (actual.is_property, actual.parameters) == (wanted.is_property, wanted.parameters)
    return is_alike and k.fits(actual.returns, wanted.returns)


def _signature(member: _Member) -> str:
    if isinstance(member, Field):
        return f"param {member.name}: {member.kind}"
    parameters = ", ".join(f"{each.name}: {each.kind}" for each in member.parameters)
    return f"fn {member.name}{'' if member.is_property else f'({parameters})'} -> {member.returns}"
