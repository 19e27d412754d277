"""Everything that the templates are told about a solved scenario."""

from functools import cached_property

from ..charts.chart import Chart
from ..inference.case import Case
from ..inference.on_a_set import SetBelief
from ..maths.facts import Explanation, facts
from ..questions.shared.solving import Explained
from ..reading.shielding import shield
from .assumptions import Assumptions, assumptions
from .on_a_set import ExampleRow, SetPart
from .results import Results
from .showing import DRAWING, view_named
from .update import Part

_NAMED = 12


@facts
class Earlier:
    data: Explanation | None
    update: Part


class Lesson:
    def __init__(self, results: Results) -> None:
        self.results, self._solution, scenario = results, results.solutions[0], results.scenario
        self._viewed: dict[tuple[str, int], Explanation | None] = {}
        self.parts = [self._part(case, at) for at, case in enumerate(self._solution.cases.each)]
        self.outro = scenario.outro
        self.varied = [(shield(name), shield(typed)) for name, typed in scenario.varied]
        self.notes = [asked.note for asked in scenario.questions]
        self.own_answers = [asked.answer for asked in scenario.questions]
        self.views = [view for view in scenario.show if view != DRAWING]

    @property
    def answers(self) -> list[list[Explained]]:
        """For each question, its answer, or one answer for each group."""
        return self._solution.explained

    @property
    def worked(self) -> list[Part]:
        """Of several groups, only the first of each kind is worked through."""
        firsts = {type(part): part for part in reversed(self.parts)}
        return [part for part in self.parts if part in firsts.values()]

    @cached_property
    def line_up(self) -> Explanation:
        from .many_groups import line_up

        return line_up(self._solution.cases)

    @cached_property
    def comparison(self) -> Explanation | None:
        if len(self.parts) == 1:
            return None
        if len(self.parts) > 2:
            return self.line_up
        from .groups import compare

        return compare(self._solution.cases)

    @cached_property
    def assumptions(self) -> Assumptions:
        return assumptions(self._solution.cases.each)

    def earlier(self, steps: int) -> list["Earlier"]:
        """For each group, the update as it stood after so many steps."""
        cases = self._solution.earlier[steps].each
        return [
            Earlier(
                case.model.describe_observed(case.group.batches, _NAMED)
                if case.group.observed
                else None,
                self._part(case, at),
            )
            for at, case in enumerate(cases)
        ]

    def view(self, name: str, part: Part) -> Explanation | None:
        if (key := (name, part.position)) not in self._viewed:  # the page and the PDF both ask
            self._viewed[key] = view_named(name).explain(part.position, self.results.solutions)
        return self._viewed[key]

    def check(self) -> Explanation | None:
        from .check import check_of

        return check_of(self._solution.cases.each)

    def picture(self) -> Chart:
        first, *others = (case.belief.after for case in self._solution.cases.each)
        return first.thumbnail("posterior", *others[:1])

    def worked_row(self) -> ExampleRow | None:
        """An example row for a worksheet, if one can be spared."""
        first, is_exercise = self.parts[0], self.results.scenario.publish == "exercise"
        return first.example_row() if isinstance(first, SetPart) and not is_exercise else None

    def _part(self, case: Case, position: int) -> Part:
        if case.group.uncertain:
            from .uncertain import UncertainPart

            return UncertainPart(case, position, self._solution.questions)
        if isinstance(case.belief, SetBelief):
            return SetPart(case, position, self._solution.questions)
        if case.prior.point is not None:
            from .at_a_point import PointPart

            return PointPart(case, position, self._solution.questions)
        if case.prior.closed_form:
            from .closed_form import ClosedPart

            return ClosedPart(case, position, self._solution.questions)
        from .numerical import NumericalPart

        return NumericalPart(case, position, self._solution.questions)
