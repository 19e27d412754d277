"""Flips under a Beta prior: the posterior is again a Beta."""

from collections import Counter
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial

import numpy as np

from ...charts import plots
from ...charts.chart import Chart, Panel
from ...charts.plots import Window
from ...distributions.areas import Form
from ...distributions.base import update_window
from ...distributions.beta import Beta
from ...maths import terms
from ...maths.amounts import Amounts
from ...maths.columns import Column
from ...maths.factors import Factor
from ...maths.facts import facts
from ...maths.printing import Printed
from ...maths.product import Product
from ...maths.product_terms import written_out
from ...maths.real import Real
from ...maths.snippet import Snippet
from .base import Batches, Model
from .conjugate import Conjugate
from .next_count import CountPrediction
from .tallies import pooled, stopped_by, tallies

_EXACT_TRIALS = 100


def rising_factors(
    shapes: Sequence[Column], total: Column, batches: Sequence[tuple[int, ...]]
) -> list[Factor]:
    factors = [
        Factor(shape, count, step=1, power=times, source=outcome)
        for outcome, shape in enumerate(shapes)
        for count, times in Counter(batch[outcome] for batch in batches).items()
    ]
    sizes = Counter(map(sum, batches))
    return factors + [Factor(total, size, step=1, power=-times) for size, times in sizes.items()]


@facts
class BlankShapes:
    pass


@facts
class BetaAverage:
    form: Form
    trials: int


@facts
class BetaRecipe:
    flat: bool  # whether the prior was stated so
    before: Form
    after: Form
    prior_powers: list[Printed]
    powers: list[Printed]
    shape_lines: list[terms.Line]
    batched: bool
    stopped: bool  # by a rule
    free: tuple[int, ...]
    heads: int
    tails: int
    trials: int
    evidence: Printed
    prior_weight: Printed
    worth: Printed  # the prior's weight, rounded for a sentence
    weight: Printed
    prior_mean: Printed
    mean: Printed
    share: Printed | None
    blend: terms.Line | None
    scarce: int | None  # the outcome that is so rare that a light prior still matters
    prior_sd: Printed
    sd: Printed
    zoomed: bool
    chart: Callable[[], Chart]


class BetaBinomial(Conjugate):
    family = "beta"
    prior: Beta

    def __init__(self, model: Model, prior: Beta | None) -> None:
        self.model, self.flat, self.prior = (
            model,
            not prior,
            prior or Beta(Fraction(1), Fraction(1)),
        )

    def posterior(self, observed: Batches) -> Beta:
        heads, tails = pooled(observed) or (0, 0)
        return Beta(self.prior.a + heads, self.prior.b + tails)

    def evidence(self, observed: Batches) -> Real:
        orderings = [tally.free for tally in tallies(observed)]
        return _averaged(self.prior, pooled(observed) or (0, 0), orderings).amounts().at(0)

    def predict(self, observed: Batches, count: int) -> CountPrediction:
        """A beta-binomial, from the ratio of each of its terms to the one before."""
        after = self.posterior(observed)
        (a, b), heads, exact = after.shapes, np.arange(count), None
        ratios = (count - heads) * (a + heads) / ((heads + 1) * (b + (count - heads - 1)))
        if count <= _EXACT_TRIALS:
            run = [Fraction(1)]
            for k in range(count):
                run.append(
                    run[-1] * (count - k) * (after.a + k) / (k + 1) / (after.b + count - k - 1)
                )
            exact = tuple(run)
        masses = Amounts(np.concatenate([[0.0], np.cumsum(np.log(ratios))]), exact).normalised()

        def term(hits: int) -> terms.Term:
            counts = hits, count - hits
            return terms.times(*written_out(_averaged(after, counts, [counts]), 0) or [])

        method = BetaAverage(after.form(self.model.printer), count)
        return CountPrediction(self.model, masses, method, term)

    def blank_table(self) -> BlankShapes:
        return BlankShapes()

    def explain(self, observed: Batches) -> BetaRecipe:
        printer, given, (heads, tails) = self.model.printer, terms.given, pooled(observed)
        before, after = self.prior, self.posterior(observed)
        trials, weight = heads + tails, before.a + before.b
        mean, blend = printer.mean(after.mean, after.variance), None
        if trials:
            pulls = (weight, given(before.mean)), (trials, terms.over(given(heads), given(trials)))
            parts = (
                terms.times(terms.over(given(w), given(weight + trials)), to) for w, to in pulls
            )
            blend = terms.line(printer, terms.plus(*parts), mean)
        view = update_window(after, Fraction(heads, trials) if trials else None)
        shape = partial(before.printed_shape, printer)
        return BetaRecipe(
            flat=self.flat,
            before=before.form(printer),
            after=after.form(printer),
            prior_powers=[shape(before.a - 1), shape(before.b - 1)],
            powers=[shape(after.a - 1), shape(after.b - 1)],
            shape_lines=[
                terms.line(printer, terms.plus(before.parameter_term(at), given(n)), shape(total))
                for at, (n, total) in enumerate(((heads, after.a), (tails, after.b)))
            ],
            batched=len(observed) > 1,
            stopped=bool(stopped_by(observed) - {None}),
            free=tallies(observed)[0].free,
            heads=heads,
            tails=tails,
            trials=trials,
            evidence=printer.chance(self.evidence(observed)),
            prior_weight=shape(weight),
            worth=printer.number(weight),
            weight=shape(weight + trials),
            prior_mean=printer.chance(before.mean),
            mean=mean,
            share=printer.chance(Fraction(heads, trials)) if trials else None,
            blend=blend,
            scarce=_scarce(before, heads, tails),
            prior_sd=printer.number(before.variance.sqrt()),
            sd=printer.number(after.variance.sqrt()),
            zoomed=view.zoomed,
            chart=lambda: _chart(before, after, heads, tails, view),
        )

    def snippet(self, observed: Batches) -> Snippet:
        heads, tails = pooled(observed) or (0, 0)
        return Snippet("beta_update", a=self.prior.a, b=self.prior.b, heads=heads, tails=tails)


def _scarce(before: Beta, heads: int, tails: int) -> int | None:
    """Where the prior has little of the whole weight, and yet a third of one shape."""
    is_light = 5 * (before.a + before.b) <= heads + tails
    pairs = enumerate(((before.a, heads), (before.b, tails)))
    return next((at for at, (shape, seen) in pairs if is_light and seen <= 2 * shape), None)


def _averaged(belief: Beta, counts: tuple[int, ...], orderings: list[tuple[int, ...]]) -> Product:
    """The probability of these counts, averaged over this belief."""
    shapes, total = [Column([belief.a]), Column([belief.b])], Column([belief.a + belief.b])
    return Product(1, rising_factors(shapes, total, [counts]), orderings)


def _chart(before: Beta, after: Beta, heads: int, tails: int, view: Window) -> Chart:
    # As a function of the bias, the likelihood has the shape of this density.
    shape, grid = Beta(Fraction(heads + 1), Fraction(tails + 1)), view.grid()
    peak = shape.heights(np.array([heads / max(1, heads + tails)]))[0]
    stages = [
        ("{prior_density}", before.marks(view, "prior")),
        ("{relative_likelihood}", plots.series(grid, shape.heights(grid) / peak, "likelihood")),
        ("{posterior_density}", after.marks(view, "posterior")),
    ]
    return Chart(
        tuple(Panel(tuple(m), view.span, title) for title, m in stages), "{unknown}", height=62
    )
