"""A chart laid out with fixed margins, and drawn as SVG."""

import math

import numpy as np

from ..charts.chart import Chart, Mark, clipped
from .axes import ASCENT, LETTER, axes_of, draw_axes
from .marks import Frame, draw_heat, draw_points, draw_sample, draw_shapes
from .palette import Palette
from .pen import LARGE, SMALL, Pen, apply_settings, measure

WIDTH = 390  # points. Narrow, so that the text is still legible when a phone shrinks it.
_LONGEST = 62  # letters that fit across a figure
_TITLE, _TICKS, _LABEL, _LEGEND_ROW, _GAP = 21, 20, 17, 17, 8
# In a legend: a sample's size, where its words start, and the steps between rows and columns.
_SAMPLE_WIDTH, _SAMPLE_HEIGHT, _INDENT, _LINE, _GUTTER = 23, 8.05, 28.75, 17.25, 16.1


def draw_chart(chart: Chart, heat_colours: Palette) -> str:
    apply_settings()
    bare, count = chart.layout == "bare", len(chart.panels)
    all_axes = [axes_of(chart, position, WIDTH) for position in range(count)]
    left, right = (0.0, 0.0) if bare else (max(28, *(axes.margin for axes in all_axes)), 12)
    if chart.layout == "square":
        left = right = (WIDTH - chart.height) / 2
    entries = [
        (mark, clipped(mark.label, _LONGEST))
        for panel in chart.panels
        for mark in panel.marks
        if mark.label and mark.kind != "text"
    ]
    letters = [len(label) for _, label in entries]
    title = _TITLE if chart.panels[0].title else 2
    needed = LETTER * (len(chart.panels[0].title) + sum(letters)) + 44 * len(entries)
    beside_title = title == _TITLE and needed < WIDTH - left - right
    most_columns = max(1, int((WIDTH - left) // (42 + LETTER * max(letters, default=0))))
    legend_rows = 0 if beside_title else math.ceil(len(entries) / most_columns)
    bottom = 3 if bare or chart.panels[-1].xticks == () else _TICKS + _LABEL * bool(chart.xlabel)
    rows = count if chart.layout == "stack" else 1
    step = chart.height + title + _GAP
    height = bottom + rows * step - _GAP + legend_rows * _LEGEND_ROW + 3 * bool(legend_rows)
    width = (WIDTH - left - right) / (count / rows)

    pen = Pen(WIDTH, height)
    for position, (panel, axes) in enumerate(zip(chart.panels, all_axes, strict=True)):
        x = left + width * position * (rows == 1)
        y = bottom + (rows - 1 - position % rows) * step
        end = x + width - _GAP * (count > rows)
        frame = Frame((x, y, end, y + chart.height), axes.x, axes.y)
        if panel.heat:
            draw_heat(pen, frame, panel.heat, dict(heat_colours)[panel.heat.role])
        draw_shapes(pen, frame, panel.marks)
        draw_axes(pen, frame, axes)
        draw_points(pen, frame, panel.marks)
    if not bare:
        baseline = bottom - _TICKS - 1 - LARGE * ASCENT
        pen.write((x + end) / 2, baseline, clipped(chart.xlabel, _LONGEST), "center", LARGE)
    if legend_rows:
        _draw_legend(pen, entries, math.ceil(len(entries) / legend_rows), max(left, 3), height - 1)
    elif entries:
        across = sum(_column_width([entry]) for entry in entries) - _GUTTER
        _draw_legend(pen, entries, len(entries), WIDTH - right - across, height - 4)
    return pen.finish()


def _draw_legend(
    pen: Pen, entries: list[tuple[Mark, str]], columns: int, left: float, top: float
) -> None:
    for positions in np.array_split(np.arange(len(entries)), columns):
        column = [entries[position] for position in positions]
        for row, (mark, label) in enumerate(column):
            baseline = top - SMALL * ASCENT - row * _LINE
            draw_sample(
                pen, mark, (left, baseline, left + _SAMPLE_WIDTH, baseline + _SAMPLE_HEIGHT)
            )
            pen.write(left + _INDENT, baseline, label, "left", SMALL)
        left += _column_width(column)


def _column_width(column: list[tuple[Mark, str]]) -> float:
    return _INDENT + max(measure(label, SMALL) for _, label in column) + _GUTTER
