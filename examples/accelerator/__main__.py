"""Offload a JAX model, run the result in XLA, and compare its numbers with JAX's."""

import sys

import jax
import jax.extend
import numpy as np

from irdef import dialects
from irdef.rewrite import PassManager
from irdef.runtime import Context

from .passes import lower_accel, offload

TOLERANCE = 0.03  # of the largest output

random = np.random.default_rng(0)
w1, b1, w2, b2, x = (
    random.standard_normal(shape, np.float32)
    for shape in [(64, 128), (128,), (128, 10), (10,), (32, 64)]
)


@jax.jit
def model(x: jax.Array) -> jax.Array:
    return jax.nn.relu(x @ w1 + b1) @ w2 + b2


module = Context(loader=dialects.find).parse(model.lower(x).as_text(debug_info=True))
PassManager(offload).run(module)
print(module.to_text(large_elements_limit=8))
PassManager(lower_accel).run(module)

backend = jax.extend.backend.get_backend("cpu")
program = backend.compile_and_load(str(module), backend.devices()[:1])
[quantized] = program.execute([jax.numpy.asarray(x)])
exact = model(x)
error = float(abs(quantized - exact).max() / abs(exact).max())
print(f"The largest error is {error:.1%} of the largest output.")
sys.exit(0 if error < TOLERANCE else f"That is more than {TOLERANCE:.0%}.")
