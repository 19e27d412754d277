"""How probable it is that the first group's value over the second's lies within bounds."""

from fractions import Fraction
from typing import Self

from ..distributions.contrast import Contrast
from ..inference import needs
from ..inference.subject import UNKNOWN, Subject
from ..models.shared.base import Model
from ..reading import numbers, schema
from ..reading.nodes import Node
from ..reading.problems import UnanswerableError
from .shared.base import Cases
from .shared.comparison import Comparison
from .shared.options import BOUNDS_SCHEMA, read_bounds
from .shared.two_groups import OF_SCHEMA, read_of


def _bound(node: Node, what: str) -> Fraction:
    if (value := numbers.weight(node, what)) > 1e100:
        raise node.place.error("a bound on a ratio has a limit of 1e100.")
    return value


class Ratio(Comparison):
    schema = schema.options(
        "The first group's value over the second's.", **BOUNDS_SCHEMA, of=OF_SCHEMA
    )
    needs = (needs.GROUPS, needs.VALUES, needs.NEVER_NEGATIVE)
    is_ratio = True

    @classmethod
    def read(cls, node: Node, model: Model, subject: Subject = UNKNOWN) -> Self:
        return cls(read_bounds(node, _bound, "of"), of=read_of(node), subject=subject)

    def contrast(self, cases: Cases) -> Contrast:
        if self.subject.is_unknown:
            return cases.ratio
        contrast = cases.contrast(self.subject, ratio=True)
        if contrast.first.support.floats[0] < 0:
            raise UnanswerableError("what it is about can be negative. Ask for the difference")
        return contrast


QUESTION = Ratio
