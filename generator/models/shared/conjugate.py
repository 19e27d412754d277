"""A prior and a model whose posterior is of the prior's own family."""

from abc import ABC, abstractmethod
from typing import ClassVar

from ...distributions.density import Density
from ...maths.facts import Explanation
from ...maths.real import Real
from ...maths.snippet import Snippet
from .base import Batches
from .prediction import Prediction


class Conjugate(ABC):
    family: ClassVar[str]  # the module of distributions/ that holds the posterior
    prior: Density | None  # None for a flat one on an endless range

    @abstractmethod
    def posterior(self, observed: Batches) -> Density:
        """Raises `NoAreaError` if the data are too few to make a distribution of a flat prior."""

    @abstractmethod
    def evidence(self, observed: Batches) -> Real | None: ...

    @abstractmethod
    def predict(self, observed: Batches, count: int) -> Prediction: ...

    @abstractmethod
    def explain(self, observed: Batches) -> Explanation:
        """Its wording has the macros `steps`, `full_table`, `result` and `in_turn`."""

    @abstractmethod
    def blank_table(self) -> Explanation:
        """For a worksheet."""

    @abstractmethod
    def snippet(self, observed: Batches) -> Snippet:
        """The update in Python or R."""
