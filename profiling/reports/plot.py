"""A pair of axes in inline SVG, and the marks that go on them. Colours and type are left to the style sheet."""

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from lxml.html.builder import E

Element = Any
Points = Iterable[tuple[float, float]]

LEFT, RIGHT, TOP, BOTTOM = 46, 20, 22, 38  # margins, in the drawing's own units


@dataclass(frozen=True)
class Axis:
    """It runs from its first tick to `end`, or to its last. `warp` makes it other than linear."""

    title: str
    ticks: Mapping[float, str]
    end: float | None = None
    warp: Callable[[float], float] = float

    def share(self, value: float) -> float:
        """How far along a value lies, from 0 to 1. One beyond an end is held there."""
        start, end = min(self.ticks), max(self.ticks) if self.end is None else self.end
        held = min(max(value, start), end)
        return (self.warp(held) - self.warp(start)) / (self.warp(end) - self.warp(start))


def linear_axis(title: str, most: float, tight: bool = False) -> Axis:
    """From 0, with round ticks. It ends at `most` if it is `tight`, and else at the next tick."""
    power = 10 ** math.floor(math.log10(most / 5))
    step = next(power * multiple for multiple in (1, 2, 5, 10) if most / (power * multiple) <= 6)
    steps = math.floor(most / step) if tight else math.ceil(most / step)
    return Axis(
        title, {index * step: f"{index * step:,g}" for index in range(steps + 1)}, most if tight else None
    )


def logarithmic_axis(title: str, least: float, most: float) -> Axis:
    """With ticks at 1 and 3 times the powers of ten."""
    powers = range(math.floor(math.log10(least)), math.ceil(math.log10(most)) + 2)
    ticks = [multiple * 10.0**power for power in powers for multiple in (1, 3)]
    first, last = max(tick for tick in ticks if tick <= least), min(tick for tick in ticks if tick > most)
    return Axis(title, {tick: f"{tick:,g}" for tick in ticks if first <= tick <= last}, warp=math.log)


def svg(tag: str, *children: Any, **attributes: object) -> Element:
    """An element. `kind` is its class, and underscores in other attributes' names are hyphens."""
    named = {
        "class" if name == "kind" else name.replace("_", "-"): value for name, value in attributes.items()
    }
    return E(
        tag,
        *children,
        {name: f"{value:.1f}" if isinstance(value, float) else str(value) for name, value in named.items()},
    )


class Plot:
    """Marks are given in the axes' own quantities, and later ones lie on top."""

    def __init__(self, description: str, across: Axis, up: Axis, width: int = 400, height: int = 250) -> None:
        self._across, self._up, self._width, self._height = across, up, width, height
        self.element = svg("svg", viewBox=f"0 0 {width} {height}", role="img", aria_label=description)
        add, floor = self.element.append, height - BOTTOM
        for value, label in up.ticks.items():
            y = self._place(0, value)[1]
            add(svg("line", x1=LEFT, x2=width - RIGHT, y1=y, y2=y, kind="grid"))
            add(svg("text", label, x=LEFT - 7, y=y + 4, text_anchor="end"))
        for value, label in across.ticks.items():
            x = self._place(value, 0)[0]
            add(svg("line", x1=x, x2=x, y1=floor, y2=floor + 4, kind="grid"))
            add(svg("text", label, x=x, y=floor + 17, text_anchor="middle"))
        add(svg("text", up.title, x=LEFT - 7, y=TOP - 13, text_anchor="end"))
        add(svg("text", across.title, x=(LEFT + width - RIGHT) / 2, y=height - 4, text_anchor="middle"))

    def line(self, points: Points, kind: str) -> None:
        """Join the points."""
        self.element.append(svg("polyline", points=self._path(points), kind=kind))

    def area(self, outline: Points, colour: str, tip: str) -> None:
        """Fill a polygon. `tip` shows under the pointer."""
        self.element.append(svg("polygon", svg("title", tip), points=self._path(outline), fill=colour))

    def dot(self, across: float, up: float, tip: str, kind: str = "dot") -> None:
        """Mark a point."""
        x, y = self._place(across, up)
        self.element.append(svg("circle", svg("title", tip), cx=x, cy=y, r=3.5, kind=kind))

    def label(self, across: float, up: float, text: str, kind: str = "value") -> None:
        """Write just above a point, keeping clear of the plot's sides."""
        (x, y), share = self._place(across, up), self._across.share(across)
        anchor = "start" if share < 0.05 else "end" if share > 0.95 else "middle"
        self.element.append(svg("text", text, x=x, y=y - 8, text_anchor=anchor, kind=kind))

    def _place(self, across: float, up: float) -> tuple[float, float]:
        x = LEFT + self._across.share(across) * (self._width - LEFT - RIGHT)
        return x, self._height - BOTTOM - self._up.share(up) * (self._height - TOP - BOTTOM)

    def _path(self, points: Points) -> str:
        return " ".join("{:.1f},{:.1f}".format(*self._place(*point)) for point in points)
