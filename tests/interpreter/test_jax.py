"""Programs from JAX give XLA's numbers."""

import numpy as np
import pytest

from irdef.interpreter import run

jax = pytest.importorskip("jax", reason="JAX is not installed")
jnp, lax = jax.numpy, jax.lax


def numbers(*shape):
    return np.random.default_rng(shape).standard_normal(shape).astype(np.float32)


def attention(x):
    return jax.grad(lambda q: (jax.nn.dot_product_attention(q, x, x, is_causal=True) ** 2).sum())(x)


def convolution(x):
    def loss(image, kernel):
        layout = ("NHWC", "HWIO", "NHWC")
        y = lax.conv_general_dilated(image, kernel, (2, 1), "SAME", None, (1, 2), layout, 2)
        y = lax.reduce_window(y, -np.inf, lax.max, (1, 2, 2, 1), (1, 1, 2, 1), "SAME")
        return jax.nn.gelu(y, approximate=False).sum()

    return jax.grad(loss, (0, 1))(x, numbers(3, 2, 2, 6))


def indexing(x):
    at = jnp.argsort(x[0, 0])[:, :2] * 2
    picked = jax.vmap(lambda rows, i: rows[i])(x[0, :3], at)
    return picked, x.at[:, at].add(1), x.at[1, at[0]].set(0), lax.top_k(x, 2), x.argmax(1)


def control(x):
    def step(carry, row):
        carry = lax.cond(row.sum() > 0, jnp.sin, jnp.cos, carry + row)
        return carry, jnp.cumsum(carry, 1)

    halved = lax.while_loop(lambda y: abs(y).max() > 0.1, lambda y: y / 2, x)
    return lax.scan(step, x[0, 0], x[1]), halved


def random_numbers(x):
    first, second = jax.random.split(jax.random.key(x.argmax()))
    return jax.random.normal(first, (7,)), jax.random.permutation(second, 9)


@pytest.mark.parametrize("model", [attention, convolution, indexing, control, random_numbers])
def test_a_model(model, parse):
    x = numbers(2, 5, 3, 4)
    lowered = jax.jit(model).lower(x)
    results = run(parse(lowered.as_text()), "main", x)
    for result, expected in zip(results, jax.tree.leaves(lowered.compile()(x)), strict=True):
        assert result.dtype == expected.dtype
        np.testing.assert_allclose(result, expected, rtol=1e-4, atol=1e-5)
