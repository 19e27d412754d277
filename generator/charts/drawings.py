"""Figures that are pictures more than plots."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from .chart import Chart, Panel, clipped, mark

_FULL_BEND = np.radians(78)  # of each half, which folds the coin almost double
_ICON_COLUMNS = 50


@lru_cache(maxsize=4)  # variants differ in their data, and seldom in their coins
def bent_coins(*coins: tuple[str, str, float]) -> Chart:
    """Each (name, printed bias, bias) from the side: two faces with a bend in the middle."""
    spacing = min(11 / len(coins), 2.2)
    radius = min(0.4 * spacing, 0.6)
    along = np.linspace(-1, 1, 25)
    faces: dict[str, list[list[float]]] = {"likelihood": [[], []], "muted": [[], []]}
    labels = []
    for position, (name, printed, bias) in enumerate(coins):
        centre = (position - (len(coins) - 1) / 2) * spacing
        bend = (2 * bias - 1) * _FULL_BEND
        slope = -bend * np.clip(along / 0.4, -1, 1)
        x, y = np.cumsum(np.cos(slope)) * radius / 12, np.cumsum(np.sin(slope)) * radius / 12
        x, y = x - np.cos(slope) * radius / 24, y - np.sin(slope) * radius / 24
        x, y = x - x.mean() + centre, y - (y.max() + y.min()) / 2
        for role, side in (("likelihood", 0.035), ("muted", -0.035)):
            faces[role][0] += [*(x - side * np.sin(slope)), np.nan]
            faces[role][1] += [*(y + side * np.cos(slope)), np.nan]
        labels.append(mark("text", "ink", [centre], [-0.75], clipped(name, int(5.9 * spacing))))
        if len(printed) <= 5.9 * spacing:
            labels.append(mark("text", "muted", [centre], [-1.2], printed))
    strokes = [mark("stroke", role, xs, ys) for role, (xs, ys) in reversed(faces.items())]
    return Chart(
        (Panel((*strokes, *labels), (-5.6, 5.6), y=(-1.5, 0.6)),), layout="bare", height=73
    )


def icon_array(cells: Sequence[tuple[int, str, str]]) -> Chart:
    """Icons in reading order for each (number of icons, role, label)."""
    marks, start = [], 0
    for icons, role, label in (cell for cell in cells if cell[0]):
        places = np.arange(start, start + icons)
        marks.append(mark("dots", role, places % _ICON_COLUMNS, -(places // _ICON_COLUMNS), label))
        start += icons
    rows = -(-start // _ICON_COLUMNS)
    panel = Panel(tuple(marks), (-0.7, _ICON_COLUMNS - 0.3), y=(0.3 - rows, 0.7))
    return Chart((panel,), layout="bare", height=7.7 * rows)
