"""The effects on operands that have no field of their own."""

from __future__ import annotations

from irdef.dialects import affine
from irdef.runtime import Effect, EffectKind


def affine_dma_start_op_effects(op: affine.AffineDmaStartOp) -> tuple[Effect, ...]:
    return (
        Effect(EffectKind.READ, op.src_memref),
        Effect(EffectKind.WRITE, op.dst_memref),
        Effect(EffectKind.READ, op.tag_memref),
    )
