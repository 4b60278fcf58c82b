"""Special functions of arrays, in double precision."""

from __future__ import annotations

import math
from collections.abc import Callable
from statistics import NormalDist

from irdef.interpreter.arrays import Array, np

_BERNOULLI = (1 / 6, -1 / 30, 1 / 42, -1 / 30, 5 / 66, -691 / 2730, 7 / 6)  # the even ones
_SHIFT = 16  # terms that are added one by one, so that an asymptotic series can do the rest


def _each(function: Callable[[float], float]) -> Callable[[Array], Array]:
    def mapped(x: Array) -> Array:
        return np.fromiter(map(function, np.ravel(x).tolist()), float).reshape(np.shape(x))

    return mapped


erf, erfc = _each(math.erf), _each(math.erfc)


def _is_pole(x: Array) -> Array:
    return (x <= 0) & (x == np.floor(x))


def lgamma(x: Array) -> Array:
    is_infinite = _is_pole(x) | (x > 1e305)
    return np.where(is_infinite, np.inf, _each(math.lgamma)(np.where(is_infinite, 1, x)))


def erf_inv(x: Array) -> Array:
    size = abs(np.float64(x))
    y = -_each(NormalDist().inv_cdf)(np.where(size < 1, (1 - size) / 2, 0.5)) / math.sqrt(2)
    # Near 0, `1 - size` has lost digits, which a step of Newton's method brings back.
    y = np.where(size < 0.5, y - (erf(y) - size) * np.exp(y * y) * math.sqrt(math.pi) / 2, y)
    return np.copysign(np.where(size < 1, y, np.where(size == 1, np.inf, np.nan)), x)


def digamma(x: Array) -> Array:
    x = np.float64(x)
    y = np.where(x < 0.5, 1 - x, x)
    far = y + _SHIFT
    series = sum(b / (2 * k * far ** (2 * k)) for k, b in enumerate(_BERNOULLI, 1))
    value = np.log(far) - 0.5 / far - series - sum(1 / (y + k) for k in range(_SHIFT))
    value = np.where(x < 0.5, value - math.pi / np.tan(math.pi * (x - np.rint(x))), value)
    return np.where(_is_pole(x), np.nan, value)


def zeta(s: Array, q: Array) -> Array:
    """Hurwitz's, by the Euler-Maclaurin formula."""
    s, q = np.float64(s), np.float64(q)
    shift = _SHIFT - int(np.clip(np.min(q, initial=0, where=np.isfinite(q)), -1000, 0))
    far = q + shift
    value = sum((q + k) ** -s for k in range(shift)) + far**-s * (far / (s - 1) + 0.5)
    term = s * far ** (-s - 1) / 2
    for k, b in enumerate(_BERNOULLI, 1):
        value = value + b * term
        term = term * (s + 2 * k - 1) * (s + 2 * k) / ((2 * k + 1) * (2 * k + 2) * far**2)
    value = np.where(_is_pole(q), np.where(s % 2 == 0, np.inf, np.nan), value)
    return np.where(s == 1, np.inf, np.where((s < 1) | (far < 1), np.nan, value))


def polygamma(n: Array, x: Array) -> Array:
    n = np.float64(n)
    value = np.where(n % 2 == 1, 1, -1) * np.exp(lgamma(n + 1)) * zeta(n + 1, x)
    return np.where((n < 0) | (n != np.floor(n)), np.nan, np.where(n == 0, digamma(x), value))


def bessel_i1e(x: Array) -> Array:
    """By its power series, and past 20 by its asymptotic one."""
    size = abs(np.float64(x))
    near = term = size / 2 * np.exp(-size)
    for k in range(1, 50):
        term = term * size**2 / (4 * k * (k + 1))
        near = near + term
    far = term = 1 / np.sqrt(2 * math.pi * size)
    for k in range(1, 25):
        term = term * ((2 * k - 1) ** 2 - 4) / (8 * k * size)
        far = far + term
    return np.copysign(np.where(size < 20, near, far), x)
