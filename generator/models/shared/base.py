"""What every model gives. Only the abstract methods are needed; the rest add to its lessons."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar, Self, TypeAlias

import numpy as np

from ...distributions.base import Distribution
from ...distributions.density import Density
from ...distributions.pmf import Pmf
from ...maths import terms
from ...maths.candidates import Candidate, Candidates, Listing, Several
from ...maths.columns import Column
from ...maths.factors import Factor
from ...maths.facts import Explanation, facts
from ...maths.printing import Printed, Printer
from ...maths.product import Product
from ...maths.real import Real
from ...maths.snippet import Snippet
from ...maths.unknown import Unknown
from ...reading.nodes import Node
from ...reading.words import Words
from .batches import Batch, Group, Recount, TypedLikelihoods, UncertainCount, observations
from .statistic import Sampling, Statistic

if TYPE_CHECKING:
    from ...distributions.curve import Curve
    from ...maths.kernel import Kernel
    from ...reading.file_request import Request
    from .conjugate import Conjugate
    from .prediction import Prediction
    from .resamples import Resamples

Batches = Sequence[Batch]
Random: TypeAlias = "np.random.Generator"  # numpy loads it on first use
Misworked: TypeAlias = "dict[str, tuple[Model, Batches]]"
UNREAD = ("?", "?")  # stands for the names of candidates that had a mistake


class Ability(Enum):
    """What a question or a view may need, and a model may lack."""

    VALUES = auto()  # the candidates are values of an unknown
    PREDICTION = auto()
    OUTCOMES = auto()  # each observation is one of some named outcomes
    TWO_OUTCOMES = auto()
    INDEPENDENCE = auto()
    STATISTIC = auto()  # one number can stand for all the data
    TAILS = auto()  # of that number's distribution
    SAMPLING = auto()  # that distribution follows from the unknown alone
    RESAMPLING = auto()
    CLOSED_FORM = auto()
    DRAWING = auto()


_LACKED = {
    Ability.OUTCOMES: "it needs observations that are named outcomes",
    Ability.TWO_OUTCOMES: "it is worked out for two outcomes only",
    Ability.CLOSED_FORM: "this model has no exact curve",
    Ability.DRAWING: "it draws a set of coins, and these candidates are not that",
}


@facts
class GivenLikelihoods:
    likelihoods: Listing


@facts
class DoubtfulCount:
    size: int
    weights: list[tuple[int, Printed]]  # empty where they are too many to list
    possibilities: int
    low: int
    high: int


@dataclass(frozen=True)
class Model(ABC):
    values_key: ClassVar[str] = "values"  # where a scenario gives the candidates
    layer_key: ClassVar[str] = ""  # what sets it apart from `plainer`
    gives_chances: ClassVar[bool] = True  # or else its likelihoods are densities
    has_evidence: ClassVar[bool] = True  # or else they are known only up to a factor
    predicts_outcomes: ClassVar[bool] = False  # or else what comes next is a number
    look_up: ClassVar[str] = ""  # the spreadsheet function for its results, in lesson/aids.md.j2
    look_up_for_likelihood: ClassVar[bool] = False  # whether even the update calls for that
    candidates: Candidates
    words: Words
    digits: int

    @abstractmethod
    def read_batch(self, node: Node) -> Batch: ...

    @abstractmethod
    def read_file(self, request: "Request") -> dict[str, Batch]:
        """A batch for each group that the file is split into, or one with no name."""

    @abstractmethod
    def as_typed(self, observed: Batch) -> object:
        """Plain data that `read_batch` would read as this batch."""

    @abstractmethod
    def formula(self, observed: Batches) -> Product:
        """Each candidate's likelihood."""

    @abstractmethod
    def draw(self, truth: int, like: Batches, random: Random) -> tuple[Batch, ...]:
        """Fresh data of the same shape, were this candidate the true one."""

    @abstractmethod
    def predict(self, posterior: Pmf, seen: Batches, count: int) -> "Prediction": ...

    @abstractmethod
    def statistic(self, observed: Batches) -> Statistic: ...

    @abstractmethod
    def describe_observed(self, observed: Batches, most: int | None) -> Explanation:
        """These data taken together, with at most so many numbers listed."""

    @abstractmethod
    def recount(self, batches: Batches) -> Recount: ...

    @abstractmethod
    def observation(self, in_order: Batch, position: int) -> str: ...

    @abstractmethod
    def ruled_out_by(self, group: Group, index: int) -> Explanation:
        """What in the data this candidate cannot produce."""

    def lacks(self, ability: Ability, group: Group) -> str | None:
        """The reason, if it has not this ability with these data."""
        return _LACKED.get(ability)

    def closed_form(self, prior: Density | None) -> "Conjugate | None":
        """The exact update of this prior, or of a flat one."""
        return None

    def resampled(self, observed: Batches, resamples: int, random: Random) -> "Resamples":
        raise NotImplementedError

    def after(self, seen: Batches) -> Self:
        """The model of what comes next, once these data have been seen."""
        return self

    def kernel(self, observed: Batches) -> "Kernel":
        """The likelihood of some data over a continuous range."""
        raise NotImplementedError

    def kernel_work(self, observed: Batches) -> int:
        """What it costs to integrate, as a number of factors on a hundred candidates."""
        return 1

    def describe_kernel(self, observed: Batches) -> Explanation:
        """Facts for the macro `kernel_tex`, which writes that likelihood out."""
        raise NotImplementedError

    def predict_from_curve(self, posterior: "Curve", seen: Batches, count: int) -> "Prediction":
        raise NotImplementedError

    def snippet(self, observed: Batches) -> Snippet | None:
        """Its likelihood in Python or R, if a few lines can give it. A count may be uncertain."""
        return None

    @property
    def no_data(self) -> tuple[Batch, ...]:
        return ()

    def expecting(self, outcomes: tuple[int, ...]) -> Self:
        """The model whose next observation is one that could have these outcomes."""
        return self

    def predictive(self, belief: Distribution, seen: Batches, count: int) -> Distribution:
        """Of the result of so many further observations, once `seen` has led to this belief."""
        raise NotImplementedError

    def gist(self, batch: Batch) -> Hashable:
        """The data as far as the answers depend on them."""
        return batch.without_order

    def clash(self, batches: Batches) -> str | None:
        """Why observations that are each possible cannot go together."""
        return None

    def effort_to_update(self, observed: Batches) -> float:
        """As a question counts it, where the data have no short summary."""
        return 0

    def effort_to_predict(self, count: int) -> float:
        """The same, where it grows with the count."""
        return 0

    def check_horizon(self, count: int, node: Node) -> None:
        """Refuse a number of further observations that it cannot predict."""
        if count > 1:
            raise node.place.error("this predicts only the next observation. Write predict alone.")

    def runs_out(self, group: Group) -> bool:
        """Whether some candidate could give no further observation."""
        return False

    def chance(self, outcome: int) -> Column:
        """Each candidate's probability of this outcome on a first trial."""
        raise NotImplementedError

    @property
    def outcome_names(self) -> tuple[str, ...]:
        return ()

    @property
    def names(self) -> tuple[str, ...]:
        """All that the author has named in it."""
        return (*self.candidates.names, *self.outcome_names)

    @property
    def has_condition(self) -> bool:
        """Whether the lesson is about the first of two candidates, whichever of them leads."""
        return False

    @property
    def plainer(self) -> "Model | None":
        """The model without its extra layer, to set beside it."""
        return None

    @property
    def drawn_by_default(self) -> bool:
        return False

    def misworked(self, batches: Batches) -> Misworked:
        """The model and the data as a student may mistake them, by the name of each slip."""
        return {f"no_{self.layer_key}": (self.plainer, batches)} if self.plainer else {}

    def break_even(self, first: int, second: int) -> Real | None:
        """The data, as a rate, that two candidates would fit equally well."""
        return None

    # Each of these returns facts for the macro of the same name in the model's wording.

    def setting(self, batches: Batches, most: int | None) -> Explanation | None:
        return None

    def drawing(self) -> Explanation | None:
        return None

    def rule(self, batches: Batches) -> Explanation | None:
        """What ended the study, if its size was not fixed in advance."""
        return None

    def prelude(self, observed: Batches) -> Explanation | None:
        """What is worked out from the data before Bayes' rule."""
        return None

    def moral(
        self, observed: Batches, before: Distribution | None, after: Distribution
    ) -> Explanation | None:
        """The point that this model makes, and its picture."""
        return None

    def misfit(self, observed: Batches) -> Explanation | None:
        """A sign in the data that the model is wrong."""
        return None

    def opening(self, batches: Batches, leader: int) -> Explanation | None:
        return None

    def forward_step(self, value: Fraction) -> Explanation | None:
        return None

    def look_ups(
        self, group: Group, pair: Sequence[int], fits: Sequence[Real]
    ) -> Explanation | None:
        return None

    def margins(
        self, group: Group, ahead: int, behind: int, lead: Real | None
    ) -> Explanation | None:
        """`lead` is the ratio of the two posteriors, or None in a tie."""
        return None

    # The rest is the same for every model.

    @cached_property
    def printer(self) -> Printer:
        unknown = self.candidates.unknown
        return Printer(self.digits, proportions=not unknown or unknown.is_proportion)

    @property
    def is_whole(self) -> bool:
        """False while a scenario is read on past a mistake in its candidates."""
        return self.candidates.names != UNREAD

    @property
    def unknown(self) -> Unknown:
        assert self.candidates.unknown
        return self.candidates.unknown

    def printed_fit(self, likelihood: Real) -> Printed:
        return (self.printer.chance if self.gives_chances else self.printer.number)(likelihood)

    def fit_term(self, likelihood: Real) -> terms.Term:
        return (terms.chance if self.gives_chances else terms.worked)(likelihood)

    def candidate(self, index: int) -> Candidate:
        return self.candidates.printed(self.printer, index)

    def several(self, indices: Sequence[int]) -> Several:
        return self.candidates.several(self.printer, indices)

    def at(self, values: Iterable[Fraction]) -> Self:
        """The same model at these values, which need not be among its candidates."""
        return replace(self, candidates=Candidates.at(values, self.candidates.unknown))

    def likelihood(self, batches: Batches) -> Product:
        typed = [Factor(Column(b.values)) for b in batches if isinstance(b, TypedLikelihoods)]
        given, observed = Product(self.candidates.size, typed), observations(batches)
        return self.formula(observed) * given if observed else given

    def sampling(self, observed: Batches) -> Sampling:
        statistic = self.statistic(observed)
        assert isinstance(statistic, Sampling)
        return statistic

    def describe(self, batch: Batch, most: int | None) -> Explanation:
        if isinstance(batch, TypedLikelihoods):
            return GivenLikelihoods(self.candidates.listing(self.printer, batch.values, most))
        if not isinstance(batch, UncertainCount):
            return self.describe_observed([batch], most)
        each = batch.possibilities
        listed = each if len(each[:most]) == len(each) else ()
        weights = [(one.count, self.printer.given(one.weight)) for one in listed]
        return DoubtfulCount(batch.size, weights, len(each), each[0].count, each[-1].count)
