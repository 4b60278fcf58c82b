"""A bar for each peer of each row: its cost as a multiple of irdef's, on a log scale."""

from __future__ import annotations

import math
from collections.abc import Sequence
from html import escape

from .harness import IRDEF, MLIR, XDSL, Result
from .rows import Row

_COLOURS = {XDSL: "#2b6cb0", MLIR: "#c05621"}
_LEFT, _PLOT, _RIGHT, _TOP, _LINE = 290, 420, 100, 50, 22


def _text(x: float, y: float, words: str, anchor: str = "start") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}">{escape(words)}</text>'


def chart(results: Sequence[tuple[Row, Result]]) -> str:
    bars = [
        (row.title.replace("`", ""), peer, result[peer] / result[IRDEF])
        for row, result in results
        for peer in _COLOURS
        if peer in result
    ]
    powers = [0, *(math.log10(ratio) for _, _, ratio in bars)]
    low, high = math.floor(min(powers)), max(1, math.ceil(max(powers)))
    width, height = _LEFT + _PLOT + _RIGHT, _TOP + _LINE * len(bars) + 10

    def x_of(ratio: float) -> float:
        return _LEFT + _PLOT * (math.log10(ratio) - low) / (high - low)

    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" '
        'font-family="sans-serif" font-size="12" fill="#222">',
        f'<rect width="{width}" height="{height}" fill="#fff"/>',
        _text(_LEFT, 18, "A peer's cost as a multiple of irdef's. Right of 1x, irdef is ahead."),
    ]
    for tick in (10.0**power for power in range(low, high + 1)):
        colour = "#222" if tick == 1 else "#ddd"
        parts.append(f'<path d="M{x_of(tick):.0f} {_TOP - 4}V{height - 10}" stroke="{colour}"/>')
        parts.append(_text(x_of(tick), _TOP - 10, f"{tick:g}x", "middle"))
    for position, (title, peer, ratio) in enumerate(bars):
        y = _TOP + position * _LINE
        start, end = sorted((x_of(1), x_of(ratio)))
        parts += (
            _text(_LEFT - 10, y + 12, title, "end"),
            f'<rect x="{start:.0f}" y="{y}" width="{end - start:.0f}" height="16" '
            f'fill="{_COLOURS[peer]}"/>',
            _text(end + 6, y + 12, f"{peer} {ratio:.3g}x"),
        )
    return "\n".join([*parts, "</svg>\n"])
