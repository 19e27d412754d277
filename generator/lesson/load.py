"""Sizes that are each within a limit, but multiply to more than a command can take."""

from collections.abc import Iterator, Sequence

from ..models.shared.batches import Group, observations
from ..reading import limits
from ..reading.problems import Place
from .scenario import Scenario

_COARSER = "Use fewer candidates: on a grid, 1,001 points draw the same curves."
_SHORTER = "Use fewer of them, or split this into two files."
_LIGHTER = "Use fewer points or priors, look fewer trials ahead, or round a formula's data."
_CELLS_IN_AN_EFFORT = 5 * 10**7  # candidates × the counts that an uncertain one may be

Size = tuple[str, float, int, str]  # what it is, how large, its limit, and the mend


def check_load(problems: Sequence[Scenario], rounds: int, place: Place) -> None:
    """Of a scenario, or of a sheet's problems so far. Without practice, `rounds` is 0."""
    whose = "with this problem, the sheet's " if problems[-1].placed else ""
    each_time = " × rounds" * (rounds > 1)
    for what, amount, most, mend in _once(problems):
        _check((whose + what, amount, most, mend), place)
    for what, amount, most, mend in _in_each_copy(problems):
        _check((whose + what + each_time, amount * max(1, rounds), most, mend), place)


def check_variants(problems: Sequence[Scenario], count: int, place: Place) -> None:
    for what, amount, most, mend in _in_each_copy(problems):
        room, advice = most * limits.ROOM_FOR_VARIANTS, f"{mend} Or make fewer variants."
        _check((f"{what} × variants", amount * count, room, advice), place)


def _check(size: Size, place: Place) -> None:
    what, amount, most, mend = size
    if (amount := round(amount, 1)) > most:
        raise place.error(f"{what} come to {amount:,}, which is past the limit of {most:,}. {mend}")


def _once(problems: Sequence[Scenario]) -> Iterator[Size]:
    candidates = sum(each.model.candidates.size for each in problems)
    yield "candidates", candidates, limits.SHEET_CANDIDATES, _COARSER
    worked = sum(len(each.questions) * len(each.groups) for each in problems)
    yield f"questions{_by_groups(problems)}", worked, limits.WORKED_ANSWERS, _SHORTER


def _in_each_copy(problems: Sequence[Scenario]) -> Iterator[Size]:
    rows = answers = cells = 0
    for each in problems:
        size, posteriors = each.model.candidates.size, len(each.priors) * len(each.groups)
        rows += size * posteriors * len({None, *(asked.after for asked in each.questions)})
        answers += max(1, len(each.questions)) * posteriors
        cells += size * len(each.questions) * posteriors
    times = " × priors" * any(each.priors[1:] for each in problems) + _by_groups(problems)
    looks = any(asked.after is not None for each in problems for asked in each.questions)
    yield f"candidates{times}{' × values of after' * looks}", rows, limits.ROWS, _COARSER
    yield f"questions{times}", answers, limits.ANSWERS, _SHORTER
    yield f"candidates × questions{times}", cells, limits.ANSWER_CELLS, _COARSER
    text = sum(len(prose.markdown) for each in problems for prose in each.prose())
    yield "characters of text", text, limits.PROSE, _SHORTER
    yield f"units of work{times}", sum(map(_effort, problems)), limits.EFFORT, _LIGHTER


def _by_groups(problems: Sequence[Scenario]) -> str:
    return " × groups" * any(each.groups[1:] for each in problems)


def _effort(scenario: Scenario) -> float:
    model = scenario.model

    def to_update(group: Group) -> float:
        if group.uncertain:
            return model.candidates.size * len(group.uncertain.possibilities) / _CELLS_IN_AN_EFFORT
        return model.effort_to_update(observations(group.batches))

    to_answer = sum(asked.question.effort(scenario) for asked in scenario.questions)
    return len(scenario.priors) * sum(to_update(group) + to_answer for group in scenario.groups)
