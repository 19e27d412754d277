"""Groups side by side, in one table and one figure."""

from collections.abc import Callable
from fractions import Fraction

from ..charts.chart import Chart, Mark, Panel, mark
from ..charts.plots import Window
from ..distributions.areas import Form
from ..distributions.base import Distribution, Region, Run, printed_runs, window
from ..inference.case import Case
from ..maths.facts import facts
from ..maths.printing import Printed
from ..questions.shared.base import Cases
from ..questions.shared.options import LEVEL
from ..reading.shielding import shield

_ROW_HEIGHT = 26
_CURVE_HEIGHT = 0.7  # of a row
_NAME_LENGTH = 18


@facts
class Row:
    name: str
    form: Form | None
    centre: Printed
    sd: Printed | None
    interval: Run


@facts
class LineUp:
    rows: list[Row]
    by_median: bool  # because some mean does not exist
    lowest: list[Row]
    highest: list[Row]
    coarse: bool
    curves: bool  # whether the figure has any, as well as the intervals
    chart: Callable[[], Chart]


def line_up(cases: Cases) -> LineUp:
    afters = [case.belief.after for case in cases.each]
    by_median = any(after.mean is None for after in afters)
    centres = [after.quantile(Fraction(1, 2)) if by_median else after.centre for after in afters]
    regions = [after.central(LEVEL) for after in afters]
    rows = [
        _row(case, case.printer.mean(centre, case.belief.after.width**2), region)
        for case, centre, region in zip(cases.each, centres, regions, strict=True)
    ]
    view = _view(afters, regions)
    outlines = [after.marks(view, "posterior", fill=False)[0] for after in afters]
    curves = {at: each for at, each in enumerate(outlines) if each.kind == "curve" and each.x}

    def chart() -> Chart:
        marks = [_ridge(outline, -at) for at, outline in curves.items()]
        for at, (centre, region) in enumerate(zip(centres, regions, strict=True)):
            marks.append(mark("stroke", "ink", map(float, region.runs[0]), [-at, -at]))
            marks.append(mark("dots", "ink", [float(centre)], [-at]))
        ticks = tuple((float(-at), _shortened(row.name)) for at, row in enumerate(rows))
        heights = 0.5 - len(rows), 0.8 if curves else 0.5
        panel = Panel(tuple(marks), view.span, y=heights, yticks=ticks)
        return Chart((panel,), "{unknown}", height=max(110, _ROW_HEIGHT * len(rows)))

    shown = [row.centre.value for row in rows]
    lowest, highest = ([r for r in rows if r.centre.value == end(shown)] for end in (min, max))
    return LineUp(rows, by_median, lowest, highest, cases.too_coarse, bool(curves), chart)


def _row(case: Case, centre: Printed, region: Region) -> Row:
    after, printer = case.belief.after, case.printer
    (interval,) = printed_runs(after, printer, region)
    form = case.belief.snapshot().form
    return Row(shield(case.group.name), form, centre, after.printed_sd(printer), interval)


def _view(afters: list[Distribution], regions: list[Region]) -> Window:
    """Wide enough for every interval, however heavy a tail is."""
    view = window(*afters, narrow=0.6)
    ends = [view.low, view.high, *(float(end) for region in regions for end in region.runs[0])]
    return Window(min(ends), max(ends), view.limits)


def _ridge(outline: Mark, base: int) -> Mark:
    scale = _CURVE_HEIGHT / (max(outline.y) or 1)
    x, y = outline.x, (base + height * scale for height in outline.y)
    return mark("ridge", "posterior", [x[0], *x, x[-1]], [base, *y, base])


def _shortened(name: str) -> str:
    """Long names often differ only at the end."""
    half = _NAME_LENGTH // 2
    return name if len(name) <= _NAME_LENGTH else f"{name[:half]}…{name[1 - half :]}"
