"""What a question is about. By default that is the unknown; `about` names something else."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import TYPE_CHECKING, ClassVar, Literal

from ..distributions.base import Distribution
from ..maths.bounds import Bounds
from ..maths.candidates import Several
from ..maths.facts import facts
from ..maths.printing import Printer
from ..models.shared.base import Model
from ..models.shared.candidates import find
from ..reading.nodes import Node
from .case import Case
from .needs import Need

if TYPE_CHECKING:
    from ..reading.formulas import Tree


@facts
class About:
    """A question's `q.about`, which lesson/about.md.j2 puts into words."""

    kind: Literal["unknown", "function", "next"] = "unknown"
    count: int = 0  # of further observations
    outcomes: bool = False  # whether what comes next is a named outcome, and not a number
    tex: str = ""  # of a function
    plain: str = ""
    is_odds: bool = False
    is_inverse: bool = False  # 1 over the unknown


@dataclass(frozen=True)
class Subject:
    """The unknown. A subclass changes the distribution that a question is handed."""

    is_unknown: ClassVar[bool] = True
    is_parameter: ClassVar[bool] = True  # fixed by the truth, so that data bear on claims about it
    central_only: ClassVar[bool] = False  # its intervals

    def needs(self, of_question: tuple[Need, ...]) -> tuple[Need, ...]:
        """What a question needs once it is about this."""
        return of_question

    def before(self, case: Case) -> Distribution | None:
        """None under a prior of infinite area."""
        return case.belief.before

    def after(self, case: Case) -> Distribution:
        return case.belief.after

    def effort(self, model: Model) -> float:
        """As a question counts it."""
        return 0

    def printer(self, model: Model) -> Printer:
        return model.printer

    def posed(self, model: Model) -> About:
        return About()

    def range(self, model: Model) -> Bounds | None:
        """Where it may lie. None if it is not a number."""
        return model.unknown.range if model.candidates.unknown else None

    def read_value(self, model: Model, node: Node, what: str) -> Fraction:
        """A bound on it, which need not be a value that it can take."""
        return replace(model.unknown, whole=False).read(node, what)

    def naming(self, positions: tuple[int, ...]) -> "Subject":
        """Once a question has singled out these of its names."""
        return self

    @property
    def formula(self) -> "Tree | None":
        """Where it is a function of the unknown."""
        return None

    def has_names(self, model: Model) -> bool:
        return bool(model.candidates.size)

    def counts_one_outcome(self, model: Model) -> bool:
        """Whether it is 1 for the first of two outcomes, and 0 for the second."""
        return False

    def find(self, model: Model, node: Node) -> int:
        """The position in its distribution of what `of` names."""
        return find(node, model)

    def several(self, model: Model, positions: tuple[int, ...]) -> Several:
        return model.several(positions)


UNKNOWN = Subject()
