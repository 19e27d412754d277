"""What to expect of further data."""

from dataclasses import dataclass
from typing import ClassVar, Self

from ..inference import needs
from ..inference.belief import Record
from ..inference.case import Case, Setting, Step
from ..maths.facts import Explanation, facts
from ..maths.keys import Key, Slips, Slot
from ..models.shared.base import Ability, Model
from ..models.shared.batches import observations
from ..models.shared.prediction import Prediction
from ..reading import limits, numbers, values
from ..reading.nodes import Node
from .shared.base import Answer, Cases, OfEachGroup


@facts
class Horizon:
    count: int


@dataclass(frozen=True)
class Predict(OfEachGroup):
    schema: ClassVar = {
        "type": ["integer", "string", "null"],
        "description": "The outcomes of this many further trials. By default 1.",
    }
    needs: ClassVar = (needs.able(Ability.PREDICTION),)
    count: int = 1

    @classmethod
    def read(cls, node: Node, model: Model) -> Self:
        if values.is_blank(node):
            return cls()
        count = numbers.count(node, "the number to predict", limits.PREDICTED_TRIALS, least=1)
        model.check_horizon(count, node)
        return cls(count)

    def posed(self, model: Model) -> Horizon:
        return Horizon(self.count)

    def reworked(self, cases: Cases) -> tuple[Step, ...]:
        return "average", *super().reworked(cases)

    def effort(self, setting: Setting) -> float:
        return setting.model.effort_to_predict(self.count)

    def answer(self, case: Case) -> Answer:
        return _Answer(case, case.belief.predict(self.count))


class _Answer(Answer):
    def __init__(self, case: Case, prediction: Prediction) -> None:
        self.case, self.prediction = case, prediction

    def record(self) -> Record:
        return self.prediction.record()

    def key(self) -> Key:
        return self.prediction.key()

    def slots(self) -> list[Slot]:
        return self.prediction.slots()

    def slips(self) -> Slips:
        yield from super().slips()
        yield from self.prediction.slips()

    def explain(self) -> Explanation:
        belief = self.case.belief
        prediction = self.prediction.made_from(belief.after, observations(belief.batches))
        return prediction.explain()


QUESTION = Predict
