"""A prediction of a number: its mean, and its spread from chance and from doubt."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import TYPE_CHECKING

import numpy as np

from ...charts import plots
from ...charts.chart import Chart, Span
from ...distributions.base import Distribution, Run, printed_runs
from ...distributions.bulk import Bulk, bulk
from ...distributions.future import Parts
from ...distributions.gamma import Gamma
from ...distributions.pmf import Pmf
from ...maths import terms
from ...maths.amounts import Floats, Masses
from ...maths.candidates import Candidates
from ...maths.facts import facts
from ...maths.keys import Key, NumberSlot, PartsKey, Slips, Slot, no_number, number_or
from ...maths.printing import Printed
from ...maths.real import Real
from ...maths.worked import Worked, found
from ...reading.problems import UnanswerableError
from .base import Batches
from .prediction import NOTICEABLY_WIDER, Prediction

if TYPE_CHECKING:
    from .measurements import NumberModel

_POINTS = 160
_REACH = 4  # standard deviations drawn
_CORE = Fraction(9, 10)
_NARROW_CORE = 1.5  # standard deviations; a bell curve needs 3.3 to hold as much
_MUCH_WIDER = 1.5


@dataclass(frozen=True)
class Forecast(Parts):
    log_heights: Callable[[Floats, Floats], Floats]  # of these results at these values, broadcast
    limits: Span = (-np.inf, np.inf)
    whole: bool = False


def moments(belief: Distribution) -> tuple[Worked | None, Worked | None]:
    """Its mean and its variance, as operands."""
    mean, sd = belief.mean, belief.sd
    return None if mean is None else found(mean, sd), None if sd is None else found(sd) ** 2


@facts
class Variance:
    noise: terms.Line
    doubt: terms.Line
    sd: terms.Line


@facts
class Source:
    """The belief that is averaged over."""

    mean: Printed | None
    sd: Printed | None
    is_gamma: bool


@facts
class NextNumber:
    mean: terms.Line | None
    variance: Variance | None
    best: Printed  # the single value that it is compared with
    plain_sd: Printed | None
    times_as_wide: terms.Line | None
    core: Run | None  # the central 90%, where a far tail makes the standard deviation mislead
    whole: bool
    bulk: Bulk | None  # where there is no standard deviation
    source: Source
    chart: Callable[[], Chart]


class NumberPrediction(Prediction):
    def __init__(
        self, model: "NumberModel", after: Distribution, seen: Batches, count: int
    ) -> None:
        self.model, self.after, self.seen, self.count = model, after, seen, count
        self.forecast = forecast = model.forecast(after, seen, count)
        self.mean = forecast.mean.value if forecast.mean else None
        self.sd = forecast.sd.value if forecast.sd else None

    def record(self) -> dict[str, object]:
        return {"value": self.mean, "sd": self.sd}

    def key(self) -> Key:
        parts = ("", self.mean, self.sd), ("sd", self.sd, None)
        return PartsKey([(label, number_or(n, "does not exist", by)) for label, n, by in parts])

    def slots(self) -> list[Slot]:
        printer, mean, sd = self.model.printer, self.forecast.mean, self.sd
        if not mean:
            return [no_number(("next_mean",))]
        shown, spread = mean.line(printer, sd).result, abs(mean.value) if sd is None else sd
        slots: list[Slot] = [NumberSlot(("next_mean",), "place", mean.value, shown, spread)]
        if sd is not None:
            slots.append(NumberSlot(("next_sd",), "sd", sd, printer.number(sd)))
        return slots

    def slips(self) -> Slips:
        if (noise := self.forecast.noise) and (doubt := self.forecast.doubt):
            yield "doubt_alone", ("next_sd",), doubt.value.sqrt()
            yield "sds_added", ("next_sd",), noise.value.sqrt() + doubt.value.sqrt()

    def explain(self) -> NextNumber:
        printer, full, (best, point) = self.model.printer, self.forecast, self._best()
        plain, variance, wider = self.model.forecast(point, self.seen, self.count), None, None
        core = None
        if full.noise and full.doubt and full.sd:
            variance = Variance(*(part.line(printer) for part in (full.noise, full.doubt, full.sd)))
            if plain.sd and plain.sd.value and full.sd.value > plain.sd.value * NOTICEABLY_WIDER:
                ratio = full.sd.result / plain.sd.result
                wider = terms.ratio_line(printer, ratio.term, ratio.value)
                core = self._core(full.sd.value) if ratio.value > _MUCH_WIDER else None
        return NextNumber(
            mean=full.mean.line(printer, self.sd) if full.mean else None,
            variance=variance,
            best=best,
            plain_sd=printer.number(plain.sd.value) if plain.sd else None,
            times_as_wide=wider,
            core=core,
            whole=full.whole,
            bulk=None if variance else self._bulk(),
            source=Source(
                self.after.printed_mean(printer),
                self.after.printed_sd(printer),
                isinstance(self.after, Gamma),
            ),
            chart=lambda: self._chart(plain, point),
        )

    def _bulk(self) -> Bulk | None:
        with suppress(UnanswerableError):
            result = self.model.predictive(self.after, self.seen, self.count)
            return bulk(result, self.model.printer)
        return None

    def _core(self, sd: Real) -> Run | None:
        with suppress(UnanswerableError):
            result = self.model.predictive(self.after, self.seen, self.count)
            region = result.central(_CORE)
            low, high = region.runs[0]
            if high - low < sd * _NARROW_CORE:
                return printed_runs(result, self.model.printer, region)[0]
        return None

    def _best(self) -> tuple[Printed, Pmf]:
        """The mean as it is printed or, among whole numbers, the median; and certainty of it."""
        after, printer, unknown = self.after, self.model.printer, self.model.unknown
        centre = after.quantile(Fraction(1, 2)) if unknown.whole else after.centre
        best = printer.number(centre, printer.digits_to_resolve(centre, after.width))
        certain = Masses(np.zeros(1), (Fraction(1),))
        return best, Pmf(Candidates.at([Fraction(best.value)], unknown), certain)

    def _chart(self, plain: Forecast, point: Pmf) -> Chart:
        full, results = self.forecast, self._results(plain)

        def heights(belief: Distribution) -> Floats:
            values, weights = belief.nodes
            with np.errstate(all="ignore"):
                each = np.exp(full.log_heights(results[:, None], values[None, :]))
            return np.asarray(np.nan_to_num(each, posinf=0) @ weights)

        marks = plots.series(results, heights(point), "second", label="{plain}", fill=False)
        marks += plots.series(results, heights(self.after), "posterior", label="{full}", fill=False)
        panel = plots.over_amounts(results, results * 0, "muted", None, whole=full.whole)
        return Chart((replace(panel, marks=tuple(marks)),), "{result}")

    def _results(self, plain: Forecast) -> Floats:
        full = self.forecast
        mean = next((f.mean.value for f in (full, plain) if f.mean), self.after.centre)
        sds = [float(f.sd.value) for f in (full, plain) if f.sd] or [float(self.after.width)]
        # An average of very unlike curves has a huge sd, and would hide the single one.
        reach = _REACH * min(max(sds), 3 * min(sds) or max(sds)) or 1
        if plain.mean and abs(plain.mean.value - mean) > Real.of(reach):
            mean = plain.mean.value
        low, high = (
            max(float(mean) - reach, full.limits[0]),
            min(float(mean) + reach, full.limits[1]),
        )
        if full.whole:
            return np.unique(np.linspace(np.floor(low), np.ceil(high), _POINTS).round())
        return np.linspace(low, high, _POINTS)
