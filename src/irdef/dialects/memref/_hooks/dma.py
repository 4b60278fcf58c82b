"""`memref.dma_start`, whose one list of operands is divided by the ranks of its memrefs."""

from __future__ import annotations

from irdef.dialects import memref
from irdef.runtime import Effect, EffectKind


def dma_start_op_effects(op: memref.DmaStartOp) -> tuple[Effect, ...]:
    return (
        Effect(EffectKind.READ, op.operands[0]),
        Effect(EffectKind.WRITE, op.operands[op.target_at]),
        Effect(EffectKind.READ, op.operands[op.tag_at]),
    )
