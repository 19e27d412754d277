"""A prior that is a curve of a named family: on a set, on a range, or cut to part of one."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar, Literal

from ..distributions.areas import Form
from ..distributions.base import Distribution
from ..distributions.density import Density
from ..maths import terms
from ..maths.factors import Factor
from ..maths.facts import Explanation, facts
from ..maths.kernel import Kernel
from ..maths.printing import Printed, PrintedBounds
from ..maths.real import ONE, Real
from ..maths.snippet import Snippet, is_extreme
from .priors import FirstStep, Prior

if TYPE_CHECKING:
    from ..models.shared.conjugate import Conjugate

Story = Literal[
    "mean_and_weight",
    "mode_and_weight",
    "beta_mean_and_sd",
    "mean_and_mode",
    "scale",
    "gamma_mean_and_sd",
    "variance",
    "searched",
    "scores",
]


@facts
class Working:
    """How the family's parameters follow from the numbers that the author gave."""

    story: Story
    given: list[Printed]
    rows: list[str]  # of worked lines, which could not themselves be sent to another process
    levels: tuple[str, ...] = ()  # of the given numbers, where they are quantiles


@facts
class Cut:
    kept: PrintedBounds
    area: Printed


@facts
class ShapedPrior:
    form: Form
    working: Working | None
    by_weight: bool
    cut: Cut | None
    rules_out_negatives: bool


@dataclass(frozen=True, kw_only=True)
class FamilyPrior(Prior):
    first_step: ClassVar[FirstStep] = "shaped"
    curve: Density
    working: Working | None = None

    def factors(self) -> list[Factor]:
        return self.curve.factors(self.model.candidates.values)

    @cached_property
    def kept(self) -> Real:
        """The area of the curve that lies within the range."""
        return self.curve.chance(self.model.candidates.range).yes

    @property
    def is_cut(self) -> bool:
        candidates, whole = self.model.candidates, self.curve.support
        return not candidates.size and (whole & candidates.range).floats != whole.floats

    @cached_property
    def closed_form(self) -> "Conjugate | None":
        return None if self.is_cut else self.model.closed_form(self.curve)

    @property
    def kernel(self) -> Kernel:
        curve, landmark = self.curve, (float(self.curve.centre), float(self.curve.width))
        within = curve.support & self.model.candidates.range
        return Kernel(curve.log_heights, within, ONE / self.kept, (landmark,))

    def _density(self) -> Distribution | None:
        return super()._density() if self.is_cut else self.curve

    def weight_term(self, weight: Real) -> terms.Term:
        return terms.worked(weight)

    def describe(self, most: int | None) -> Explanation:
        return self.stated(most)

    def stated(self, most: int | None) -> ShapedPrior:
        printer, candidates, cut = self.model.printer, self.model.candidates, None
        if self.is_cut:
            cut = Cut(printer.bounds(self.kernel.support), printer.chance(self.kept))
        least = candidates.least
        return ShapedPrior(
            self.curve.form(printer),
            self.working,
            bool(self.working and self.working.story.endswith("weight")),
            cut,
            bool(least < self.curve.support.floats[0]),
        )

    def snippet(self) -> Snippet:
        whole, values = self.curve.snippet(), self.model.candidates.values.floats
        top = float(self.curve.log_heights(values).max()) if len(values) else self.kept.log
        return Snippet(whole.name, steep=is_extreme(top), **whole.given)
