"""What a scaffold withholds must be there in the author's own text."""

from ..models.shared.batches import TypedLikelihoods
from ..reading.problems import Place
from .placeholders import printed
from .scenario import Scenario


def check_scaffold(scenario: Scenario, place: Place) -> None:
    """`place` is where its scaffold was chosen, which may be on a sheet."""
    if scenario.intro or scenario.scaffold == "steps":
        return
    whose = _whose(scenario)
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


def untold_data(scenario: Scenario) -> list[str]:
    """A remark and no refusal, since a picture or a table may give the data."""
    from .quotations import quotations

    texts = scenario.shared_texts
    if sum(group.size for group in scenario.groups) < 2:
        return []
    if printed(texts, scenario.varied) - {"total"} or quotations(texts, scenario):
        return []
    return [
        f"under scaffold: none the student has only your text, and that of {_whose(scenario)} "
        "does not seem to give the data. {{data}} in the intro would print them."
    ]


def _whose(scenario: Scenario) -> str:
    return f"problem {scenario.placed.number}" if scenario.placed else "this scenario"
