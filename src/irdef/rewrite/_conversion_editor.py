"""The editor of a conversion. Wherever a value changes its type, a cast keeps the users valid."""

from __future__ import annotations

from typing import Any

from irdef.dialects.builtin import UnrealizedConversionCastOp as Cast
from irdef.runtime import Block, InsertionPoint, Operation, OpResult, Type, Value
from irdef.runtime._making import inherit_location

from ._editor import Editor
from ._type_converter import TypeConverter


class ConversionEditor(Editor):
    def __init__(self, types: TypeConverter | None) -> None:
        super().__init__()
        self.types = types or TypeConverter()
        self.casts: dict[Cast, None] = {}
        self.adopted: list[Operation] = []  # what the last pattern that applied has made
        self.reason = ""  # why the pattern declined
        self._has_types = types is not None
        self._old_types: dict[Value[Any], Type] = {}

    def set_type(self, value: Value[Any], new: Type) -> None:
        old = value.type
        if new is not old:
            value.set_type(new)
            self._old_types.setdefault(value, old)
            self.has_changed = True
            self._cast_uses(value, value, old)

    def old_type(self, value: Value[Any]) -> Type:
        return self._old_types.get(value, value.type)

    def redirect(self, old: Value[Any], new: Value[Any]) -> None:
        if old.type is new.type:
            super().redirect(old, new)
        else:
            self._cast_uses(old, new, old.type)

    def adopt_made(self, origin: Operation) -> None:
        self.adopted = list(self.made)
        super().adopt_made(origin)

    def converted_operands(self, op: Operation) -> tuple[Value[Any], ...]:
        converted = {value: self._converted(value, op) for value in dict.fromkeys(op.operands)}
        return tuple([converted[value] for value in op.operands])

    def cast_for(self, user: Operation, value: Value[Any], type_: Type) -> Value[Any]:
        if value.type is type_:
            return value
        return self._cast(value, type_, InsertionPoint.before(user))

    def _cast_uses(self, old: Value[Any], new: Value[Any], type_: Type) -> None:
        """Have the users of `old` use `new` as a `type_`."""
        owner = new.owner
        if isinstance(owner, Operation) and (owner.successors or owner.has_trait("Terminator")):
            for user in old.users:  # since nothing may follow the owner
                cast = self.cast_for(user, new, type_)
                user.operands = [cast if each is old else each for each in user.operands]
                self.has_changed = True
        elif old.has_uses:
            cast = self._cast(new, type_, _after(new))
            super().redirect(old, cast)
            cast.owner.set_operand(0, new)

    def _converted(self, value: Value[Any], user: Operation) -> Value[Any]:
        wanted = self.types.convert(value.type)
        while isinstance(cast := value.owner, Cast) and cast in self.casts:
            if self._has_types and value.type is wanted:
                break
            value = cast.operands[0]
        return self.cast_for(user, value, wanted) if self._has_types else value

    def _cast(self, value: Value[Any], type_: Type, point: InsertionPoint) -> OpResult[Any]:
        with point:
            cast = Cast([value], outputs_types=[type_])
        if self.cursor.anchor is not None:
            inherit_location(cast, self.cursor.anchor)
        del self.made[cast]
        self.casts[cast] = None
        return cast.results[0]


def _after(value: Value[Any]) -> InsertionPoint:
    owner = value.owner
    if isinstance(owner, Block):
        return InsertionPoint.at_start(owner)
    return InsertionPoint.after(owner)
