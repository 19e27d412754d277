"""The results of tests as data, and a prediction of those to come."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...maths.facts import facts
from ...maths.keys import FEW_RESULTS, Key, NumberSlot, PartsKey, Slot
from ...reading import values
from ...reading.nodes import Mapping, Node, Scalar
from ...reading.problems import quoted, read_each, suggestion
from ...reading.shielding import shield
from .accuracy import Test
from .next_outcome import NextOutcome, OutcomePrediction
from .prediction import Prediction

_SHORT_FORMS = {"+": "positive", "pos": "positive", "-": "negative", "neg": "negative"}

Result = tuple[int, int]  # a test, and one of its own outcomes


def read_results(node: Node, tests: Sequence[Test]) -> list[Result]:
    """From a mapping of tests to their results, or a list of those."""
    positions = {values.fold(test.name): at for at, test in enumerate(tests)}
    one = f"{{{tests[0].name}: {tests[0].alone.outcomes[0]}}}"

    def entry(pair: tuple[Scalar, Node]) -> list[Result]:
        key, given = pair
        if (at := positions.get(values.fold(key.text))) is None:
            advice = suggestion(key.text, [test.name for test in tests])
            raise key.place.error(f"{quoted(key.text)} is not one of the tests. {advice}")
        if isinstance(given, Mapping) or not values.items(given):
            raise key.place.error(f"give the result of this test or a list of them, as in {one}.")
        return [(at, o) for o in read_each(lambda n: _outcome(n, tests[at]), values.items(given))]

    def item(given: Node) -> list[Result]:
        if isinstance(given, Mapping):
            # A test may come twice, since each result is a new observation.
            return [result for results in read_each(entry, given.pairs) for result in results]
        if tests[1:]:
            raise given.place.error(f"say which test gave each result, as in [{one}].")
        return [(0, _outcome(given, tests[0]))]

    if not (found := [r for results in read_each(item, values.items(node)) for r in results]):
        raise node.place.error(f"the data are empty. Give a test and its result, as in {one}.")
    return found


def _outcome(node: Node, test: Test) -> int:
    typed, spellings = values.line(node, "a result"), test.alone.spellings
    for spelling in (typed, _SHORT_FORMS.get(values.fold(typed), typed)):
        if (outcome := spellings.one(spelling)) is not None:
            return outcome
    advice = suggestion(typed, spellings.outcomes)
    raise node.place.error(f"{quoted(typed)} is not a result of {quoted(test.name)}. {advice}")


@facts
class NextResults:
    tests: list[tuple[str, NextOutcome]]


@dataclass(frozen=True)
class ResultPrediction(Prediction):
    """What each test would say, were it the next to be run."""

    each: dict[str, OutcomePrediction]

    def record(self) -> dict[str, object]:
        return {"value": {name: one.record()["value"] for name, one in self.each.items()}}

    def key(self) -> Key:
        parts = ((name, part) for name, one in self.each.items() for part in one.key().parts)
        return PartsKey([(f"{name} {outcome}", key) for name, (outcome, key) in parts], "; ")

    def slots(self) -> list[Slot]:
        """The first result of each test."""

        def slot(name: str, one: OutcomePrediction) -> Slot:
            label = ("test_result", shield(name), shield(one.model.outcome_names[0]))
            chance = one.masses.at(0)
            return NumberSlot(label, "chance", chance, one.model.printer.chance(chance))

        return [slot(*each) for each in list(self.each.items())[:FEW_RESULTS]]

    def explain(self) -> NextResults:
        return NextResults([(shield(name), one.explain()) for name, one in self.each.items()])
