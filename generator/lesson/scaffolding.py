"""What a scaffold withholds must be there in the author's own text."""

from ..models.shared.batches import TypedLikelihoods
from ..reading.problems import Place
from .scenario import Scenario


def check_scaffold(scenario: Scenario, place: Place) -> None:
    """`place` is where its scaffold was chosen, which may be on a sheet."""
    if scenario.intro or scenario.scaffold == "steps":
        return
    whose = f"problem {scenario.placed.number}" if scenario.placed else "this scenario"
    is_typed = any(isinstance(b, TypedLikelihoods) for g in scenario.groups for b in g.batches)
    if scenario.scaffold == "none":
        raise place.error(
            f"scaffold: none shows only your own text, and {whose} has no intro. Give it an intro "
            f"that states the problem, or scaffold: {'steps' if is_typed else 'givens'}."
        )
    if is_typed:
        raise place.error(
            f"scaffold: givens leaves the likelihoods for the student to work out, and {whose} has "
            "no intro to work them out from. Give it an intro that says what was seen, "
            "or scaffold: steps."
        )
