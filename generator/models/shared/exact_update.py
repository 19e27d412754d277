"""What the closed forms of models of numbers share."""

from abc import abstractmethod
from collections.abc import Callable

import numpy as np

from ...charts import plots
from ...charts.chart import Chart, Panel
from ...distributions.areas import Form
from ...distributions.base import update_window
from ...distributions.density import Density
from ...distributions.parameters import in_decimals
from ...maths.facts import Explanation, facts
from ...maths.printing import Printed
from ...maths.real import Real
from .base import Batches
from .conjugate import Conjugate
from .measurements import NumberModel
from .prediction import Prediction


@facts
class ExactRecipe:
    """The wording of `own` has the macros for its steps and its table."""

    own: Explanation
    before: Form | None
    after: Form
    totals: Explanation
    evidence: Printed | None
    prior_mean: Printed | None
    prior_sd: Printed | None
    mean: Printed | None
    sd: Printed | None
    median: Printed  # told only where there is no mean, and the centre is the median
    chart: Callable[[], Chart]


class ExactUpdate(Conjugate):
    def __init__(self, model: NumberModel, prior: Density | None) -> None:
        self.model, self.prior = model, prior

    @abstractmethod
    def working(self, observed: Batches) -> Explanation: ...

    def evidence(self, observed: Batches) -> Real | None:
        """Bayes' rule, turned round at one value."""
        if not self.prior:
            return None
        after = self.posterior(observed)
        at = after.centre.exact
        assert at is not None
        rise = Real.from_log(after.log_height(at) - self.prior.log_height(at))
        return self.model.fit_at(at, observed) / rise

    def predict(self, observed: Batches, count: int) -> Prediction:
        return self.model.predict(self.posterior(observed), observed, count)

    def explain(self, observed: Batches) -> ExactRecipe:
        printer, before, after = self.model.printer, self.prior, self.posterior(observed)
        evidence = self.evidence(observed)
        return ExactRecipe(
            own=self.working(observed),
            before=before.form(printer) if before else None,
            after=after.form(printer),
            totals=self.model.totals(observed),
            evidence=None if evidence is None else self.model.printed_fit(evidence),
            prior_mean=before.printed_mean(printer) if before else None,
            prior_sd=before.printed_sd(printer) if before else None,
            mean=after.printed_mean(printer),
            sd=after.printed_sd(printer),
            median=in_decimals(printer, after.centre, after.width),
            chart=lambda: self._chart(observed, after),
        )

    def _chart(self, observed: Batches, after: Density) -> Chart:
        view = update_window(after, self.model.sampling(observed).best_fit if observed else None)
        logs = self.model.kernel(observed).logs(view.grid())
        stages = [
            *([("{prior_density}", self.prior.marks(view, "prior"))] if self.prior else []),
            ("{relative_likelihood}", plots.series(view.grid(), np.exp(logs), "likelihood")),
            ("{posterior_density}", after.marks(view, "posterior")),
        ]
        panels = (Panel(tuple(marks), view.span, title) for title, marks in stages)
        return Chart(tuple(panels), "{unknown}", height=62)
