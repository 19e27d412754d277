"""Belief before and after some data, whichever way it was worked out."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction

from ..charts.chart import Chart
from ..distributions.areas import Form
from ..distributions.base import Distribution
from ..distributions.spread import Moments
from ..maths.candidates import Several
from ..maths.facts import facts
from ..maths.printing import Printed
from ..maths.real import Real
from ..models.shared.base import Batches, Model
from ..models.shared.batches import observations
from ..models.shared.prediction import Prediction
from ..models.shared.resamples import Resamples
from ..reading.problems import UnanswerableError

Record = dict[str, object]


class ImpossibleDataError(Exception):
    """No candidate that the prior allows can produce the data."""

    def __init__(self, *, blame_prior: bool) -> None:
        self.blame_prior = blame_prior


@facts
class Lead:
    leaders: Several
    all_level: bool
    top: Printed


@facts
class Snapshot:
    """A belief in a few numbers: who leads it, or the form of its curve."""

    mean: Printed | None
    lead: Lead | None = None
    form: Form | None = None
    sd: Printed | None = None
    median: Printed | None = None  # of a curve that has no mean


@dataclass(frozen=True)
class Averaged:
    """The mean of the posteriors that other data would have given."""

    moments: Moments
    beside_the_posterior: Callable[[], Chart]


@dataclass(frozen=True, eq=False)
class Belief(ABC):
    model: Model
    batches: Batches

    @property
    @abstractmethod
    def before(self) -> Distribution | None:
        """None for a prior whose area is infinite."""

    @property
    @abstractmethod
    def after(self) -> Distribution: ...

    @property
    @abstractmethod
    def evidence(self) -> Real | None:
        """The probability of the data, where there is one."""

    @property
    def leaders(self) -> list[int]:
        return []

    @abstractmethod
    def predict(self, count: int) -> Prediction: ...

    def predictive(self, count: int, of: tuple[int, ...] = ()) -> Distribution:
        """Of the result of so many further observations. May raise `UnanswerableError`.

        `of` holds the outcomes that are asked about, which may tell what is observed next.
        """
        return self.model.expecting(of).predictive(self.after, observations(self.batches), count)

    def prior_predictive(self, count: int, of: tuple[int, ...] = ()) -> Distribution | None:
        """The same before any data. None where the prior makes no prediction."""
        try:
            return self.before and self.model.expecting(of).predictive(self.before, (), count)
        except UnanswerableError:
            return None

    @abstractmethod
    def averaged(self, resamples: Resamples) -> Averaged: ...

    @abstractmethod
    def snapshot(self) -> Snapshot: ...

    @abstractmethod
    def record(self) -> Record:
        """Its entry in the JSON result."""

    @abstractmethod
    def table(self) -> Iterable[Record]:
        """Its rows for a spreadsheet."""

    def evidence_without(self, value: Fraction) -> Real | None:
        """What the prior predicts once that value is taken out; None if nothing is left."""
        return self.evidence
