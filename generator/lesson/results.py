"""The whole computation, and its published JSON layout."""

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any

from ..inference.belief import Record
from ..maths.real import Real
from ..questions.shared.base import Cases
from ..questions.shared.solving import Solution, solve_under
from ..reading.problems import Problems
from .scenario import Scenario

if TYPE_CHECKING:
    from ..questions.shared.slips import Marked

_GROUPS_ASKED = 4


@dataclass(frozen=True)
class Results:
    scenario: Scenario
    solutions: list[Solution]  # for each prior with a posterior; the first leads the lesson

    def record(self) -> dict[str, Any]:
        records = list(map(_record, self.solutions))
        whole = {"title": self.scenario.title, **records[0]}
        if self.scenario.priors[0].name:
            solved = {s.prior.name: r for s, r in zip(self.solutions, records, strict=True)}
            whole["priors"] = {p.name: solved.get(p.name) for p in self.scenario.priors}
        return whole

    @cached_property
    def marked(self) -> "list[list[tuple[str, Marked]]]":
        """For each question, its boxes under the first prior, each with the name of its group."""
        from ..questions.shared.slips import Marker

        solution, marker, found = self.solutions[0], Marker(), []
        for asked, answers in zip(self.scenario.questions, solution.answers, strict=True):
            question = asked.question
            cases = solution.cases if asked.after is None else solution.earlier[asked.after]
            about = [cases] if question.compares_groups else [Cases([case]) for case in cases.each]
            owned = zip(solution.owners(question), about, answers[:_GROUPS_ASKED], strict=False)
            found.append(
                [
                    (group, marked)
                    for group, its_cases, answer in owned
                    for marked in marker.marked(question, its_cases, answer)
                ]
            )
        return found


def solve(scenario: Scenario) -> Results:
    problems = Problems()
    out = {p.name for asked in scenario.questions for p in asked.question.ruled_out(scenario)}
    solutions = [
        problems.attempt(solve_under, prior, scenario, scenario.questions)
        for prior in scenario.priors
        if prior.name not in out
    ]
    problems.raise_any()
    return Results(scenario, [solution for solution in solutions if solution])


def _record(solution: Solution) -> Record:
    def answers(position: int, *, comparing: bool) -> list[Record]:
        return [
            {"question": question.name, **_plain(each[position].record())}
            for question, each in zip(solution.questions, solution.answers, strict=True)
            if (question.compares_groups and len(solution.cases.each) > 1) == comparing
            or len(solution.cases.each) == 1
        ]

    groups = {}
    for position, case in enumerate(solution.cases.each):
        evidence = case.belief.evidence if case.model.has_evidence else None
        groups[case.group.name] = case.belief.record() | {
            "log_evidence": None if evidence is None else evidence.log,
            "answers": answers(position, comparing=False),
        }
    return groups.get("") or {"groups": groups, "answers": answers(0, comparing=True)}


def _plain(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if isinstance(value, Real | Fraction | float):
        return float(value) if math.isfinite(value) else None
    return value
