"""What a scaffold withholds must be there in the author's own text."""

from collections.abc import Iterator
from itertools import islice

from ..models.shared import choice
from ..models.shared.batches import TypedLikelihoods
from ..reading import values
from ..reading.nodes import Mapping, Node, Scalar, Sequence
from ..reading.problems import Place
from .placeholders import printed
from .scenario import Given, Scenario

_MOST_GIVENS = 30  # of one kind; a longer list is told by a rule, if at all
_OF_A_GRID = ("points", "from", "to", "step")
_SHARED_OUT = ("prior", "priors", "hypotheses")


def check_scaffold(scenario: Scenario, place: Place) -> None:
    """`place` is where its scaffold was chosen, which may be on a sheet."""
    if scenario.intro or scenario.scaffold == "steps":
        return
    owner = whose(scenario)
    is_typed = any(isinstance(b, TypedLikelihoods) for g in scenario.groups for b in g.batches)
    if scenario.scaffold == "none":
        raise place.error(
            f"scaffold: none shows only your own text, and {owner} has no intro. Give it an intro "
            f"that states the problem, or scaffold: {'steps' if is_typed else 'givens'}."
        )
    if is_typed:
        raise place.error(
            f"scaffold: givens leaves the likelihoods for the student to work out, and {owner} has "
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
        f"under scaffold: none the student has only your text, and that of {whose(scenario)} "
        "does not seem to give the data. {{data}} in the intro would print them."
    ]


def givens_in(keys: dict[str, Node]) -> tuple[Given, ...]:
    """What may be numbers of the model, the priors and typed likelihoods."""
    roots = [(key, keys[key]) for key in (*choice.KEYS, "prior", "priors") if key in keys]
    groups = list(values.keys(keys["groups"]).values()) if "groups" in keys else []
    batches = values.items(keys["batches"]) if "batches" in keys else []
    for node in [*filter(None, [keys.get("data")]), *(groups + batches)[:_MOST_GIVENS]]:
        roots += [each for each in values.keys(node).items() if each[0] in ("likelihood", "prior")]
    found = (
        given
        for key, node in roots
        if key != "outcomes"
        for given in _givens(key, node, key in _SHARED_OUT)
    )
    return tuple(islice(found, _MOST_GIVENS))


def _givens(name: str, node: Node, may_be_shares: bool) -> Iterator[Given]:
    """A prior's own list holds weights, but what stands under a family's name does not."""
    if isinstance(node, Scalar):
        yield Given(name, (node,))
    elif isinstance(node, Sequence) and 0 < len(node.items) <= _MOST_GIVENS:
        items = tuple(item for item in node.items if isinstance(item, Scalar))
        if items and name != "hypotheses":  # those are names
            yield Given(name, items, may_be_shares)
    elif isinstance(node, Mapping) and 0 < len(node.pairs) <= _MOST_GIVENS:
        flat = tuple(value for _, value in node.pairs if isinstance(value, Scalar))
        if may_be_shares and len(flat) == len(node.pairs) > 1:
            yield Given(name, flat, are_shares=True)
            return
        for key, value in node.pairs:
            are_faces = name == "hypotheses" and isinstance(value, Sequence)
            if not (are_faces or values.fold(key.text) in _OF_A_GRID):
                yield from _givens(key.text, value, name in ("priors", "hypotheses"))


def whose(scenario: Scenario) -> str:
    return f"problem {scenario.placed.number}" if scenario.placed else "this scenario"
