"""A panel's limits, its ticks and its title, and the lines and words that show them."""

import math
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache

from matplotlib.ticker import Locator, MaxNLocator

from ..charts.chart import Chart, Span, Ticks, clipped
from ..maths.printing import spelled
from .marks import Frame
from .pen import LARGE, SMALL, Ink, Pen

LETTER = 5.7  # about the width of a letter
ASCENT = 0.75  # of type, as a share of its size
_TICK, _PAD, _TITLE_PAD = 2.5, 3.5, 7
_INK = Ink("muted", 0.6, cap="projecting", join="miter")
_LIFT = (math.nan, math.nan)


@dataclass(frozen=True)
class Axes:
    x: Span
    y: Span
    xticks: Ticks = ()
    yticks: Ticks = ()
    title: str = ""
    margin: float = 0  # the room that the labels at the left need
    lined: bool = False


def axes_of(chart: Chart, position: int, width: float) -> Axes:
    panel = chart.panels[position]
    tallest = max((y for mark in panel.marks for y in mark.y if y < math.inf), default=0)
    heights = panel.y or (0, tallest * 1.08 if tallest > 1e-200 else 1)
    if chart.layout == "bare":
        return Axes(_limits(panel.x), _limits(heights))
    yticks = (
        panel.yticks
        if panel.yticks is not None
        else _ticks(heights, max(2, round(chart.height / 24)))
    )
    yticks = tuple((at, clipped(label)) for at, label in yticks)
    margin = 12 + LETTER * max((len(label) for _, label in yticks), default=0)
    room = int((width - margin) / LETTER)  # in letters
    xticks = panel.xticks if panel.xticks is not None else _ticks(panel.x, 8, whole=panel.whole_x)
    if chart.layout == "row":
        room = room // len(chart.panels) - 2
        xticks = tuple((at, clipped(label, room // len(xticks))) for at, label in xticks)
        yticks = () if position else yticks
    elif position < len(chart.panels) - 1:
        xticks = ()
    elif panel.xticks is None:  # a long number at the very end would run off the edge
        edge = panel.x[1] - (panel.x[1] - panel.x[0]) * 0.06
        xticks = tuple((at, label) for at, label in xticks if at < edge or len(label) < 7)
    x, y, title = _limits(panel.x, xticks), _limits(heights, yticks), clipped(panel.title, room)
    return Axes(x, y, xticks, yticks, title, margin, lined=chart.layout != "row")


def draw_axes(pen: Pen, frame: Frame, axes: Axes) -> None:
    left, bottom, right, top = frame.box
    gap, reach = _PAD + _TICK * axes.lined, _TICK - _INK.width / 2
    lines = [(left, top), (left, bottom), (right, bottom)]
    for at, label in axes.xticks:
        x = frame.across(at)
        lines += [_LIFT, (x, bottom), (x, bottom - reach)]
        pen.write(x, bottom - gap - SMALL * ASCENT, label, "center", SMALL)
    for at, label in axes.yticks:
        y = frame.up(at)
        lines += [_LIFT, (left, y), (left - reach, y)]
        pen.write(left - gap, y - SMALL * ASCENT / 2, label, "right", SMALL)
    if axes.lined:
        pen.shape(lines, _INK)
    pen.write(left, top + _TITLE_PAD, axes.title, "left", LARGE)


def _limits(span: Span, ticks: Ticks = ()) -> Span:
    """Never of no length, and wide enough for every tick."""
    places = [*Locator().nonsingular(*span), *(at for at, _ in ticks)]
    return float(min(places)), float(max(places))


@lru_cache(maxsize=64)  # the figures of a lesson mostly share an axis
def _ticks(span: Span, most: int, *, whole: bool = False) -> Ticks:
    locator = MaxNLocator(most, steps=[1, 2, 5, 10], integer=whole)
    values = [v for v in locator.tick_values(*span) if span[0] <= v <= span[1]]
    last_place = (
        Decimal(1).scaleb(math.floor(math.log10(values[1] - values[0]) + 1e-6))
        if values[1:]
        else Decimal("0.01")
    )
    ticks = tuple(
        (float(v), spelled(round(Decimal(v) / last_place) * last_place, exact=True).plain)
        for v in values
    )
    crowded = most > 3 and sum(len(label) + 2 for _, label in ticks) > 56
    return _ticks(span, 3, whole=whole) if crowded else ticks
