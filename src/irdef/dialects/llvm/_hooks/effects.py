"""The effects that depend on an op's attributes."""

from irdef.dialects import llvm
from irdef.runtime import Effect, EffectKind

_ANY_MEMORY = Effect(EffectKind.WRITE), Effect(EffectKind.READ)


def load_op_effects(op: llvm.LoadOp) -> tuple[Effect, ...]:
    return _ANY_MEMORY if op.synchronizes else ()


def store_op_effects(op: llvm.StoreOp) -> tuple[Effect, ...]:
    return _ANY_MEMORY if op.synchronizes else ()


def inline_asm_op_effects(op: llvm.InlineAsmOp) -> tuple[Effect, ...]:
    return _ANY_MEMORY if op.has_side_effects else ()
