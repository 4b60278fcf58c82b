"""Prints the StableHLO that JAX emits for the gradient of a transformer of 48 layers."""

import sys

import jax
import jax.numpy as jnp
import numpy as np
from jax import lax


def weights(*shape):
    return (np.random.default_rng(shape).standard_normal(shape) * 0.1).astype(np.float32)


def block(p, x):
    def normed(x):
        centred = x - x.mean(-1, keepdims=True)
        return centred * lax.rsqrt((centred**2).mean(-1, keepdims=True) + 1e-5)

    batch, steps, _ = x.shape
    q, k, v = ((normed(x) @ p[name]).reshape(batch, steps, 4, -1) for name in "qkv")
    scores = jnp.einsum("bthd,bshd->bhts", q, k) / 4
    scores = jax.nn.softmax(jnp.where(jnp.tril(jnp.ones((steps, steps), bool)), scores, -1e9))
    x = x + jnp.einsum("bhts,bshd->bthd", scores, v).reshape(x.shape) @ p["out"]
    return x + jax.nn.gelu(normed(x) @ p["up"]) @ p["down"]


def layer():
    return {name: weights(64, 64) for name in ("q", "k", "v", "out")} | {
        "up": weights(64, 256),
        "down": weights(256, 64),
    }


def transformer(depth):
    def loss(layers, table, tokens):
        x = table[tokens]
        for p in layers:
            x = block(p, x)
        return (x**2).mean()

    tokens = np.arange(16, dtype=np.int32).reshape(2, 8)
    return jax.value_and_grad(loss, (0, 1)), ([layer()] * depth, weights(100, 64), tokens)


if __name__ == "__main__":
    function, arguments = transformer(48)
    module = jax.jit(function, keep_unused=True).lower(*arguments).compiler_ir("stablehlo")
    is_generic = "--generic" in sys.argv
    print(module.operation.get_asm(enable_debug_info=True, print_generic_op_form=is_generic))
