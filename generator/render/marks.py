"""Drawing a panel's marks. Each role has its own marker and dashes, for grey copies."""

from dataclasses import dataclass
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike

from ..charts.chart import Heat, Mark, Span
from ..maths.amounts import Floats
from .pen import SMALL, Box, Ink, Pen

_DASHED, _DOTTED, _DASH_DOT = (4, 2), (1, 1.6), (6, 1.5, 1, 1.5)
_STYLES: dict[str, tuple[str, tuple[float, ...], str, bool]] = {  # colour, dashes, marker, filled
    "prior": ("prior", _DASHED, "s", True),
    "likelihood": ("likelihood", _DASH_DOT, "^", True),
    "likelihood_solid": ("likelihood", (), "s", True),
    "posterior": ("posterior", (), "o", True),
    "posterior_hollow": ("posterior", (), "o", False),
    "ink_solid": ("ink", (), "o", True),
    "second": ("second", _DASHED, "D", False),
    "third": ("third", _DOTTED, "v", True),
    "fourth": ("fourth", _DASH_DOT, "P", True),
    "fifth": ("fifth", (2, 2), "X", True),
    "muted": ("muted", (), "o", False),
    "ink": ("ink", _DASHED, "o", True),
}
_FILLED = ("area", "shade", "ridge", "bars")
_LINES = ("stems", "curve", "stroke", "rule")
_MARKED = ("stems", "trace", "dots")
_BAR = 0.22  # half its thickness, in rows
Values = TypeVar("Values", float, Floats)


@dataclass(frozen=True)
class Frame:
    """Where a panel is, and the values at its edges."""

    box: Box
    x: Span
    y: Span

    def across(self, x: Values) -> Values:
        (low, high), (left, _, right, _) = self.x, self.box
        return left + (x - low) / (high - low) * (right - left)

    def up(self, y: Values) -> Values:
        (low, high), (_, bottom, _, top) = self.y, self.box
        return bottom + (y - low) / (high - low) * (top - bottom)

    def place(self, x: ArrayLike, y: ArrayLike) -> Floats:
        with np.errstate(over="ignore"):
            return np.array([self.across(np.array(x, float)), self.up(np.array(y, float))]).T


def draw_heat(pen: Pen, frame: Frame, heat: Heat, colour: str) -> None:
    left, bottom, right, top = frame.place(heat.x, heat.y).ravel().tolist()
    pen.tint(np.array(heat.values), colour, (left, bottom, right, top))


def draw_shapes(pen: Pen, frame: Frame, marks: tuple[Mark, ...]) -> None:
    """What goes under the axes, and is cut off at the panel's edge."""
    for kinds in (_FILLED, _LINES):
        for mark in marks:
            if mark.kind in kinds and mark.x:
                for x, y in _outlines(mark, frame):
                    pen.shape(frame.place(x, y), _ink(mark), frame.box)


def draw_points(pen: Pen, frame: Frame, marks: tuple[Mark, ...]) -> None:
    """What goes over the axes, and may stand out of the panel."""
    for mark in marks:
        if mark.kind in _MARKED and mark.x:
            points = frame.place(mark.x, mark.y)
            if mark.kind == "trace":
                pen.shape(points, _ink(mark))
            _draw_markers(pen, mark, points)
        elif mark.kind == "text":
            x, y = frame.across(mark.x[0]), frame.up(mark.y[0])
            pen.write(x, y - SMALL / 4, mark.label, mark.align, SMALL, _STYLES[mark.role][0])


def draw_sample(pen: Pen, mark: Mark, box: Box) -> None:
    """What stands for the mark in a legend."""
    left, bottom, right, top = box
    middle = (bottom + top) / 2
    if mark.kind in _FILLED:
        corners = [(left, bottom), (right, bottom), (right, top), (left, top), (left, bottom)]
        pen.shape(corners, _ink(mark))
    elif mark.kind not in ("stems", "dots"):
        pen.shape([(left, middle), (right, middle)], _ink(mark))
    if mark.kind in _MARKED:
        _draw_markers(pen, mark, [((left + right) / 2, middle)])


def _outlines(mark: Mark, frame: Frame) -> list[tuple[ArrayLike, ArrayLike]]:
    x, y = mark.x, mark.y
    match mark.kind:
        case "stems":
            return [(np.repeat(x, 3), [end for height in y for end in (0, height, np.nan)])]
        case "rule":
            return [((x[0], x[0]), frame.y)]
        case "area" | "shade":
            return [((x[0], *x, x[-1]), (0, *y, 0))]
        case "bars":
            return [
                ((0, length, length, 0), (row - _BAR, row - _BAR, row + _BAR, row + _BAR))
                for length, row in zip(x, y, strict=True)
            ]
        case _:
            return [(x, y)]


def _ink(mark: Mark) -> Ink:
    colour, dashes, _, filled = _STYLES[mark.role]
    match mark.kind:
        case "stems":
            return Ink(colour, 1.5 if filled else 0.8)
        case "stroke":
            return Ink(colour, 2.4)
        case "area" | "shade":
            return Ink(fill=colour, opacity=0.42 if mark.kind == "shade" else 0.13)
        case "bars":
            return Ink(fill=colour, opacity=0.4 if colour == "muted" else 1)
        case "ridge":
            return Ink(colour, 1, join="miter", fill="wash")
        case "trace":
            width = 1.1
        case _:
            width = 0.9 if mark.kind == "rule" or colour == "ink" else 1.6
    return Ink(colour, width, dashes, "butt" if dashes else "projecting")


def _draw_markers(pen: Pen, mark: Mark, points: ArrayLike) -> None:
    colour, _, marker, filled = _STYLES[mark.role]
    if mark.kind == "dots":
        size = 1.2 if colour == "muted" else 5
    else:
        size = 4.6 if len(mark.x) <= 25 else 3.2
    pen.markers(points, marker, size, colour, colour if filled else "paper")
