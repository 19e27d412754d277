"""What every output is made from, and what it gives."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol, TypeVar

from ...lesson.copies import Copy
from ...lesson.sheet import Sheet, Work
from ...reading.course import Course
from ...render.blocks import Block
from ...render.composing import compose
from ...render.paper import PaperWriter
from ...render.printability import check_paper
from ...render.templating import Templates, templates_for

Task = TypeVar("Task")
Result = TypeVar("Result")

_PROBLEMS_AT_ONCE = 15
_ORDINARY_CLASS = 60
LARGE_AT_ONCE = 2  # workers on a large class's PDFs or pictures, however many cores there are


class Runner(Protocol):
    """Does each of some independent tasks, perhaps in up to `most` other processes."""

    def __call__(
        self,
        work: Callable[[Task], Result],
        tasks: Sequence[Task],
        label: str = "",
        most: int | None = None,
    ) -> Iterable[Result]: ...


@dataclass(frozen=True)
class Imprint:
    """Where the problems come from, and how their course looks."""

    source: Path
    work: Work
    folder: Path
    course: Course
    looks: str  # a digest of the course's own templates

    @property
    def templates(self) -> Templates:
        return templates_for(self.folder, self.looks)

    def title(self, copy: Copy) -> str:
        """A scenario's may hold the numbers of a variant."""
        return (self.work if isinstance(self.work, Sheet) else copy.problems[0].scenario).title

    def write(
        self,
        document: str,
        copy: Copy,
        facts: dict[str, object] | None = None,
        *,
        public: bool = False,
    ) -> list[Block]:
        """Any document but a worksheet or an exercise is told the `lesson`, besides `facts`."""
        return compose(self.templates, self.work, document, copy, facts or {}, public=public)

    def check_paper(self) -> None:
        check_paper(self.source, self.work, self.course, self.templates)

    def paper(self, addresses: Mapping[str, str]) -> PaperWriter:
        return PaperWriter(self.source, self.work.links(), self.course, self.templates, addresses)


Lot = tuple[Imprint, Sequence[Copy]]


@dataclass(frozen=True)
class Output(ABC):
    imprint: Imprint
    copies: Sequence[Copy]

    @property
    def is_large(self) -> bool:
        return len(self.copies) > _ORDINARY_CLASS

    @property
    def reveals_answers(self) -> bool:
        return True

    @abstractmethod
    def files(self, run: Runner) -> Mapping[str, bytes]: ...

    def remarks(self, files: Mapping[str, bytes]) -> list[str]:
        """What the author should hear of these, though it is no mistake."""
        return []

    def lots(self, size: int = 0) -> list[Lot]:
        """The copies in shares of a size to send to a worker."""
        copies = self.copies
        share = size or min(-(-_PROBLEMS_AT_ONCE // len(copies[0].problems)), -(-len(copies) // 2))
        return [(self.imprint, copies[at : at + share]) for at in range(0, len(copies), share)]
