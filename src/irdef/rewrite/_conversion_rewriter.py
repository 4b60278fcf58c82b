"""The rewriter of a conversion. Wherever a value changes its type, a cast keeps the users valid."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from irdef.dialects.builtin import UnrealizedConversionCastOp as Cast
from irdef.runtime import Block, InsertionPoint, Operation

from ._rewriter import Rewriter
from ._type_converter import TypeConverter

if TYPE_CHECKING:
    from collections.abc import Sequence

    from irdef.runtime import OpResult, Region, Type, Value


class ConversionRewriter(Rewriter):
    """A `Rewriter` whose replacements may have other types. `types` is the type converter."""

    def __init__(self, types: TypeConverter | None) -> None:
        super().__init__()
        self.types = types or TypeConverter()
        self._has_types = types is not None
        self._casts: dict[Cast, None] = {}
        self._history: list[Operation] = []  # the ops that were made and have left `_made`
        self._old_types: dict[Value[Any], Type] = {}
        self._reason = ""

    def decline(self, reason: str) -> bool:
        """Give False, with a reason for the report if the op stays illegal."""
        self._reason = reason
        return False

    def convert_value(self, value: Value[Any]) -> None:
        """Convert the type of a block argument or a result in place."""
        self._set_type(value, self.types.convert(value._type))

    def convert_region(self, region: Region) -> None:
        """Convert the arguments of all the blocks of a region."""
        for block in region.blocks:
            for argument in block._arguments:
                self.convert_value(argument)

    def erase(self, op: Operation) -> None:
        for result in op._results if isinstance(op, Operation) else ():
            for user in result._users():
                if user in self._casts and user._results[0]._uses is None:
                    super().erase(user)
        super().erase(op)

    def _set_type(self, value: Value[Any], new: Type) -> None:
        old = value._type
        if new is not old:
            value.set_type(new)
            self._old_types.setdefault(value, old)
            self._changed = True
            self._cast_uses(value, value, old)

    def _old_type(self, value: Value[Any]) -> Type:
        return self._old_types.get(value, value._type)

    def _redirect(self, old: Value[Any], new: Value[Any]) -> None:
        if old._type is new._type:
            super()._redirect(old, new)
        else:
            self._cast_uses(old, new, old._type)

    def _cast_uses(self, old: Value[Any], new: Value[Any], type_: Type) -> None:
        """Have the users of `old` use `new` as a `type_`."""
        owner = new.owner
        if isinstance(owner, Operation) and (owner.successors or owner.has_trait("Terminator")):
            for user in old.users:  # since nothing may follow the owner
                cast = self._cast_for(user, new, type_)
                user.operands = [cast if each is old else each for each in user.operands]
                self._changed = True
        elif old.has_uses:
            cast = self._cast(new, type_, _after(new))
            super()._redirect(old, cast)
            cast.owner.set_operand(0, new)

    def _converted_operands(self, op: Operation) -> tuple[Value[Any], ...]:
        converted = {value: self._converted(value, op) for value in dict.fromkeys(op._operands)}
        return tuple([converted[value] for value in op._operands])

    def _converted(self, value: Value[Any], user: Operation) -> Value[Any]:
        wanted = self.types.convert(value._type)
        while isinstance(cast := value._owner, Cast) and cast in self._casts:
            if self._has_types and value._type is wanted:
                break
            value = cast._operands[0]
        return self._cast_for(user, value, wanted) if self._has_types else value

    def _cast_for(self, user: Operation, value: Value[Any], type_: Type) -> Value[Any]:
        if value._type is type_:
            return value
        return self._cast(value, type_, InsertionPoint.before(user))

    def _cast(self, value: Value[Any], type_: Type, point: InsertionPoint) -> OpResult[Any]:
        with point:
            cast = Cast([value], outputs_types=[type_])
        if isinstance(origin := self._point._before, Operation):
            cast._location, cast._offset = origin._location, origin._offset
        del self._made[cast]
        self._history.append(cast)
        self._casts[cast] = None
        return cast._results[0]

    def _adopt_made(self, origin: Operation) -> None:
        self._history += self._made
        super()._adopt_made(origin)

    def _discard_made(self) -> bool:
        self._history += self._made
        return super()._discard_made()

    def _live_casts(self) -> Sequence[Cast]:
        return [cast for cast in self._casts if not cast._erased]


def _after(value: Value[Any]) -> InsertionPoint:
    owner = value._owner
    if isinstance(owner, Block):
        return InsertionPoint.at_start(owner)
    return InsertionPoint.after(owner)
