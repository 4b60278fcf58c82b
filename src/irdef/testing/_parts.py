"""The parts of a draft as `Ref`s: its fields, its regions, its parent and its symbols."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from irdef.dialects import builtin, func
from irdef.model import kinds as k
from irdef.model.constraint import Arity
from irdef.model.definitions import PARTS, Field, Op, Role
from irdef.model.expr import Primitive

from . import _primitives, _refs
from ._drafts import Draft, DraftBlock, DraftRegion
from ._fields import Shape
from ._refs import Opaque, Ref, Undefined
from ._trace import Env, call, trace

if TYPE_CHECKING:
    from ._search import Search

_LISTS = {f"{role.value}s": role for role in PARTS}


class Parts:
    def __init__(self, search: Search) -> None:
        self._search = search

    def field(self, draft: Draft, field: Field, is_raw: bool = False) -> Ref:
        """What the field's accessor returns or, if raw, what is stored."""
        if field.role is Role.ARGUMENT:
            return self._argument(draft, field)
        if field not in draft.values:
            return self._derived(draft, field, is_raw)
        stored = Ref(draft.values[field], lambda new: self._search.fields.store(draft, field, new))
        if field.role is Role.ATTRIBUTE and not is_raw:
            return self._viewed(stored, field)
        return Ref(draft.flat(field)) if is_raw and field.arity is Arity.MIXED else stored

    def _derived(self, draft: Draft, field: Field, is_raw: bool) -> Ref:
        if is_raw:
            raise Opaque
        operand = next(each for each in draft.model.fields if each.companion is field)
        source = self.field(draft, operand)

        def write(numbers: Sequence[int]) -> bool:
            if operand.arity is Arity.MIXED:
                return source.put(numbers)
            kind = k.ListKind(k.ANY_VALUE)
            return source.put(tuple(self._search.resized((), size, kind) for size in numbers))

        return Ref(draft.derived()[field], write)

    def _viewed(self, stored: Ref, field: Field) -> Ref:
        search, view = self._search, field.constraint.view
        if field.arity is Arity.FLAG:
            unit = builtin.UnitAttr.get(context=search.catalog.context)
            return Ref(stored.value is not None, lambda new: stored.put(unit if new else None))
        if stored.value is None:
            plain = Ref(trace(field.default, Env(search)).value if field.default else None)
        else:
            plain = trace(view.unwrap, Env(search, subject=stored)) if view else stored

        def write(new: object) -> bool:
            if new is None or view is None:
                return stored.put(new)
            if view.wrap:
                attribute = search.wrapped(new, view.wrap)
                return attribute is not None and stored.put(attribute)
            return plain.put(new) or stored.put(search.draw(field.constraint))

        return Ref(plain.value, write)

    def _argument(self, draft: Draft, field: Field) -> Ref:
        declared = [f for f in draft.model.having(Role.ARGUMENT) if f.companion is field.companion]
        assert field.companion
        actual = self._arguments(draft.values[field.companion])
        before = declared.index(field)
        after = len(declared) - before - 1
        if len(actual.value) < sum(each.arity is Arity.ONE for each in declared):
            raise Undefined(lambda: actual.put((*actual.value, self._search.of_kind(k.ANY_VALUE))))
        if sum(each.arity is not Arity.ONE for each in declared) > 1:
            return self._among_lists(draft, declared, before, actual)
        if field.arity is not Arity.ONE:
            return _refs.run(actual, before, len(actual.value) - after)
        is_late = any(each.arity is not Arity.ONE for each in declared[:before])
        return _refs.item(actual, len(actual.value) - after - 1 if is_late else before)

    def _among_lists(
        self, draft: Draft, declared: Sequence[Field], position: int, actual: Ref
    ) -> Ref:
        """Each list but the last is as long as the list of its types."""
        assert isinstance(draft.model, Op)
        last = [each for each in declared if each.arity is not Arity.ONE][-1]
        env, counts = Env(self._search, draft), draft.model.argument_counts
        sizes = {
            f: 1 if f.arity is Arity.ONE else trace(counts[f], env).value
            for f in declared
            if f is not last
        }
        if (rest := len(actual.value) - sum(sizes.values())) < 0:
            raise Undefined(lambda: actual.put((*actual.value, self._search.of_kind(k.ANY_VALUE))))
        start, field = (
            sum(sizes.get(each, rest) for each in declared[:position]),
            declared[position],
        )
        if field.arity is Arity.ONE:
            return _refs.item(actual, start)
        return _refs.run(actual, start, start + sizes.get(field, rest))

    def _arguments(self, region: DraftRegion) -> Ref:
        if region.blocks:
            return _refs.slot(region.blocks[0], "arguments")
        return Ref((), lambda _: self._search.fields.set_blocks(region, 1))

    def flat(self, draft: Draft, field: Field) -> Ref:
        stored = self.field(draft, field, is_raw=True)
        match field.arity:
            case Arity.ONE | Arity.OPTIONAL:
                return _primitives.listed(stored)
            case Arity.GROUPS:
                return _primitives.flattened(stored, self._search)
        return stored

    def member(self, base: Ref, name: str, arguments: Sequence[Ref]) -> Ref:
        owner, search = base.value, self._search
        if isinstance(owner, DraftRegion):
            return self._arguments(owner)
        if isinstance(owner, DraftBlock):
            return _last(owner) if name == "last" else _refs.slot(owner, name)
        if name == "name":
            return Ref(owner.name if owner else "", lambda new: self._become(base, new))
        if owner is None:
            raise Undefined(lambda: base.put(search.of_kind(k.ANY_OP)))
        for field in owner.model.fields:
            if field.python_name == name:
                return self.field(owner, field)
        if name in _LISTS:
            parts = [
                (self.field(owner, f), False)
                if f.arity is Arity.ONE
                else (self.flat(owner, f), True)
                for f in owner.model.having(_LISTS[name])
            ]
            return _primitives.joined(parts, search)
        method = search.catalog.method(owner, name)
        if method is None:
            raise Opaque
        return call(method, arguments, Env(search, owner))

    def _become(self, op: Ref, name: str) -> bool:
        model = self._search.catalog.op(name)
        return model is not None and op.put(self._search.fields.helper(model))

    def primitive(self, primitive: Primitive, base: Ref, key: Any = None) -> Ref:
        owner, search = base.value, self._search
        if primitive is Primitive.HAS_TRAIT:
            ops = search.catalog.concrete(k.ANY_OP.classes[0])
            able = [op.ref.name for op in ops if isinstance(op, Op) and key in op.traits]
            return Ref(
                owner.has_trait(key) if owner else key in func.FuncOp.TRAITS,
                lambda new: new and bool(able) and self._become(base, search.random.choice(able)),
            )
        if owner is None:
            raise Undefined(lambda: base.put(search.of_kind(k.ANY_OP)))
        match primitive:
            case Primitive.BLOCKS:
                return Ref(owner.blocks, lambda new: search.fields.set_blocks(owner, len(new)))
            case Primitive.OPERATIONS:
                return Ref(owner.operations, lambda new: _set_operations(owner, new))
            case Primitive.TERMINATOR:
                return _last(owner)
            case Primitive.PARENT:
                return Ref(owner.parent, lambda new: self._adopt(owner, new))
            case Primitive.ANCESTORS:
                return self._ancestors(owner)
            case Primitive.LOOKUP:
                name = (
                    key if isinstance(key, str) else key.root if hasattr(key, "root") else key.value
                )
                return Ref(owner.symbols.get(name), lambda new: self._define(owner, name, new))
            case Primitive.ATTRIBUTE:
                field = owner.field(key)
                return self.field(owner, field, is_raw=True) if field else Ref(None)
            case Primitive.ATTRIBUTE_NAMES:
                return Ref(tuple(f.name for f in owner.present() if f.role is Role.ATTRIBUTE))
        raise Opaque

    def _ancestors(self, op: Draft) -> Ref:
        """The last is None: whatever the outermost draft is put in, by default a function."""
        chain = [op.parent]
        while chain[-1]:
            chain.append(chain[-1].parent)
        return Ref(tuple(chain), lambda new: bool(new) and self._adopt(op.root(), new[-1]))

    def _adopt(self, child: Draft, parent: Draft | None) -> bool:
        if parent is None or child.parent:
            return False
        if child.user:  # a symbol is found only from inside its own table
            if parent.has_trait("SymbolTable") and self._adopt(child.user.root(), parent):
                child.parent = parent
            return child.parent is parent
        if not child.is_needed:
            return False
        if parent.implied() and not child.has_trait("Terminator"):
            return False
        search, regions = self._search, parent.every(Role.REGION)
        for field in () if regions else parent.model.having(Role.REGION):
            search.fields.redraw(parent, field, Shape.TYPICAL)
        if not (regions := parent.every(Role.REGION)):
            return False
        region = search.random.choice(regions)
        search.fields.set_blocks(region, len(region.blocks) or 1)
        region.blocks[0].add(child)
        parent.is_needed = True
        return True

    def _define(self, user: Draft, name: str, symbol: Draft | None) -> bool:
        field = symbol.field("sym_name") if symbol else None
        if symbol is None or field is None:
            return False
        symbol.values[field] = builtin.StringAttr.get(name, context=self._search.catalog.context)
        symbol.parent = symbol.user = user
        while symbol.parent and not symbol.parent.has_trait("SymbolTable"):
            symbol.parent = symbol.parent.parent
        user.symbols[name] = symbol
        return True


def _last(block: DraftBlock) -> Ref:
    last = block.operations[-1] if block.operations else None
    body = block.operations[:-1] if block.terminator else block.operations
    return Ref(last, lambda new: _set_operations(block, (*body, new)))


def _set_operations(block: DraftBlock, operations: Sequence[Draft]) -> bool:
    if not all(operations):
        return False
    if any(op.is_needed and op not in operations for op in block.operations):
        return False
    block.operations = tuple(dict.fromkeys(operations))
    for op in operations:
        op.parent = block.owner
    return True
