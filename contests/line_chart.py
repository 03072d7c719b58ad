"""Lines drawn as SVG, each named at its end, so that nobody has to tell colours apart.

Only the lines stretch with the page. Text is placed by percentages, and keeps its size on a phone.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from html import escape
from itertools import pairwise

from django.utils.safestring import SafeString, mark_safe

_LABEL_GAP = 6.4
"""Percent of the height that one name needs."""
_LONGEST_LABEL = 14
_ACROSS, _DOWN = 6, 3
"""Units of a path to one percent: about a pixel each, since finer would only add bytes."""


@dataclass(frozen=True)
class Series:
    label: str
    points: Sequence[tuple[float, float]]
    style: str = "seat-0"
    """CSS classes: `seat-0` to `seat-11` give colour and dashes; add `bold`, `faint` or `dots`."""
    figure: str = ""
    """Shown after the label."""


def line_chart(
    series: Sequence[Series],
    *,
    title: str,
    x_ticks: Sequence[tuple[float, str]],
    y_range: tuple[float, float] | None = None,
    y_ticks: Sequence[float] = (),
    y_scale: Callable[[float], float] = float,
    y_text: Callable[[float], str] = "{:g}".format,
) -> SafeString:
    """The chart as HTML. The x axis runs from the first of `x_ticks` to the last."""
    values = [y for line in series for _, y in line.points] or [0]
    ticks = y_ticks or _ticks(*(y_range or (min(0, *values), max(0, *values))))
    bottom, top = y_scale(ticks[0]), y_scale(ticks[-1])
    left, right = x_ticks[0][0], x_ticks[-1][0]

    def across(x: float) -> float:
        return 100 * (x - left) / ((right - left) or 1)

    def down(y: float) -> float:
        return 100 * (top - y_scale(y)) / (top - bottom)

    lines = [line for line in series if line.points]
    ends = _spread([down(line.points[-1][1]) for line in lines])
    grid = "".join(
        f'<line x2="100%" y1="{down(y):.1f}%" y2="{down(y):.1f}%"/>'
        f'<text class="y" x="-7" y="{down(y):.1f}%">{escape(y_text(y))}</text>'
        for y in ticks
    ) + "".join(
        f'<text class="x" x="{across(x):.1f}%" y="100%" dy="1.4em">{escape(text)}</text>'
        for x, text in x_ticks
        if text
    )
    # The names stand where the lines have got to, and nothing is drawn in the time still to come.
    reached = max((across(line.points[-1][0]) for line in lines), default=0)
    paths, labels = [], []
    for line, end in zip(lines, ends, strict=True):
        points = [(round(across(x) * _ACROSS), round(down(y) * _DOWN)) for x, y in line.points]
        marked = points if "dots" in line.style else points[-1:]
        dots = "".join(f"M{x} {y}h0" for x, y in marked)
        paths.append(
            f'<g class="{line.style}"><path d="{_path(points)}"/><path class="dot" d="{dots}"/></g>'
        )
        name = line.label[: _LONGEST_LABEL - 1] + "…" if line.label[_LONGEST_LABEL:] else line.label
        labels.append(
            f'<text class="name {line.style}" x="8" y="{end:.1f}%">'
            f"{escape(name)} <tspan>{escape(line.figure)}</tspan></text>"
        )
    return mark_safe(
        f'<div class="line-chart"><svg role="img" aria-label="{escape(title)}">{grid}'
        f'<svg viewBox="0 0 {100 * _ACROSS} {100 * _DOWN}" preserveAspectRatio="none">'
        f'{"".join(reversed(paths))}</svg><svg x="{reached:.0f}%">{"".join(labels)}</svg>'
        "</svg></div>"
    )


def _path(points: Sequence[tuple[int, int]]) -> str:
    """Each point is given as a step from the last, which takes half the characters."""
    steps = " ".join(f"{x - was_x} {y - was_y}" for (was_x, was_y), (x, y) in pairwise(points))
    return f"m{points[0][0]} {points[0][1]} {steps}".strip().replace(" -", "-")


def round_up(value: float) -> float:
    power = 10.0 ** math.floor(math.log10(value))
    return next(n * power for n in (1, 2, 2.5, 5, 10) if n * power >= value)


def _ticks(low: float, high: float) -> list[float]:
    """Round values that take in the range, in about four steps."""
    high = high if high > low else low + 1
    step = round_up((high - low) / 5)
    return [n * step for n in range(math.floor(low / step), math.ceil(high / step) + 1)]


def _spread(heights: Sequence[float]) -> list[float]:
    """The same heights, moved apart until the names do not touch."""
    order = sorted(range(len(heights)), key=heights.__getitem__)
    moved = list(heights)
    floor = 0.0
    for index in order:
        moved[index] = max(moved[index], floor)
        floor = moved[index] + _LABEL_GAP
    ceiling = 100.0
    for index in reversed(order):
        moved[index] = min(moved[index], ceiling)
        ceiling = moved[index] - _LABEL_GAP
    return moved
