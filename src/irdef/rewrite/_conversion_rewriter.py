"""The changes that a conversion pattern can make."""

from __future__ import annotations

from typing import Any

from irdef.runtime import Operation, Region, Value

from ._conversion_editor import ConversionEditor
from ._rewriter import Rewriter
from ._type_converter import TypeConverter


class ConversionRewriter(Rewriter):
    """A `Rewriter` whose replacements may have other types. `types` is the type converter."""

    _editor: ConversionEditor

    def __init__(self, types: TypeConverter | None) -> None:
        self._editor = ConversionEditor(types)
        self.types = self._editor.types

    def decline(self, reason: str) -> bool:
        """Give False, with a reason for the report if the op stays illegal."""
        self._editor.reason = reason
        return False

    def convert_value(self, value: Value[Any]) -> None:
        """Convert the type of a block argument or a result in place."""
        self._editor.set_type(value, self.types.convert(value.type))

    def convert_region(self, region: Region) -> None:
        """Convert the arguments of all the blocks of a region."""
        for block in region.blocks:
            for argument in block.arguments:
                self.convert_value(argument)

    def erase(self, op: Operation) -> None:
        for result in op.results if isinstance(op, Operation) else ():
            for user in result.users:
                if user in self._editor.casts and not user.results[0].has_uses:
                    super().erase(user)
        super().erase(op)
