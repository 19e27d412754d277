"""Sizes that are each within a limit, but multiply to more than a build can take."""

from collections.abc import Sequence

from ..models.shared.batches import observations
from ..reading import limits
from ..reading.problems import Place
from .scenario import Scenario


def check_load(problems: Sequence[Scenario], rounds: int, place: Place) -> None:
    """Of a scenario, or of a sheet's problems so far. Without practice, `rounds` is 0."""
    candidates = rows = worked = answers = cells = text = 0
    effort = 0.0
    for each in problems:
        size, groups, asked = each.model.candidates.size, len(each.groups), len(each.questions)
        posteriors = len(each.priors) * groups * max(1, rounds)
        candidates += size
        rows += size * posteriors * len({None, *(question.after for question in each.questions)})
        worked += asked * groups
        answers += max(1, asked) * posteriors
        cells += size * asked * posteriors
        text += sum(len(prose.markdown) for prose in each.prose()) * max(1, rounds)
        effort += posteriors * sum(one.question.effort(each) for one in each.questions)
        updates = (each.model.effort_to_update(observations(g.batches)) for g in each.groups)
        effort += posteriors / groups * sum(updates)
    times = " × ".join(
        ["priors"] * any(each.priors[1:] for each in problems)
        + ["groups"] * any(each.groups[1:] for each in problems)
        + ["rounds"] * (rounds > 1)
    )
    times = times and f" × {times}"
    looks = any(one.after is not None for each in problems for one in each.questions)
    coarser = "Use fewer points: 1,001 draw the same curves."
    shorter = "Use fewer of them, or split this into two files."
    for what, amount, most, mend in (
        ("candidates", candidates, limits.SHEET_CANDIDATES, coarser),
        (f"candidates{times}{' × values of after' * looks}", rows, limits.ROWS, coarser),
        (f"questions{' × groups' * ('groups' in times)}", worked, limits.WORKED_ANSWERS, shorter),
        (f"questions{times}", answers, limits.ANSWERS, shorter),
        (f"candidates × questions{times}", cells, limits.ANSWER_CELLS, coarser),
        (
            f"characters of text{' × rounds of practice' * (rounds > 1)}",
            text,
            limits.PROSE,
            shorter,
        ),
    ):
        if amount > most:
            raise place.error(
                f"{_so_far(problems)}{what} come to {amount:,}, "
                f"which is past the limit of {most:,}. {mend}"
            )
    if effort > limits.EFFORT:
        raise place.error(
            f"{_so_far(problems)}long calculations{times} come to {effort:.3g} units of work, "
            f"which is past the limit of {limits.EFFORT}. "
            "Use fewer points or priors, look fewer trials ahead, or round a formula's data."
        )


def _so_far(problems: Sequence[Scenario]) -> str:
    return "with this problem, the sheet's " if problems[-1].placed else ""
