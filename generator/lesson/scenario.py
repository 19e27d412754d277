"""What a valid scenario holds."""

from collections.abc import Hashable
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import TYPE_CHECKING

from ..inference.case import Setting
from ..questions.shared.solving import Asked
from ..reading.authored import Link, Prose
from ..reading.course import Course
from ..reading.nodes import Scalar

if TYPE_CHECKING:
    from ..reading.file_record import FileRecord
    from .vary import Vary

Typed = tuple[tuple[str, str], ...]  # each name under vary, and its value as it was typed


@dataclass(frozen=True)
class Drawn:
    """What had been found by the time that a variant was drawn."""

    answers: int  # different sets of them
    avoided: bool  # whether some were left out as degenerate
    skipped: str  # values that could not be used, and why
    likeness: frozenset[Hashable]  # its own, to tell whether the site has its answers


@dataclass(frozen=True)
class Given:
    """Numbers of the model or the prior, as they were typed under one name."""

    name: str
    numbers: tuple[Scalar, ...]
    are_shares: bool = False  # of a whole, so that only their proportions matter


@dataclass(frozen=True)
class Placed:
    """Where a scenario stands on a sheet, and what the sheet changes in it."""

    number: int
    file: str = ""  # its own, if it has one
    addresses: tuple[tuple[str, str], ...] = ()  # of its links, as the sheet would write them
    title: str = ""
    marks: tuple[Fraction, ...] = ()


@dataclass(frozen=True)
class Scenario(Setting):
    title: str
    questions: tuple[Asked, ...]
    show: tuple[str, ...]
    publish: str
    intro: Prose | None
    outro: Prose | None
    credit: Prose | None
    practice: int = 0  # its rounds, if it is published so
    scaffold: str = "steps"
    chose_views: bool = False
    detail: str | None = None  # None leaves it to the course, as for verbal
    verbal: bool | None = None
    placed: Placed | None = None
    simulated: bool = False
    varied: Typed = ()
    vary: "Vary | None" = field(default=None, compare=False, repr=False)  # a variant has none
    drawn: Drawn | None = field(default=None, compare=False)
    data_files: tuple[str, ...] = field(default=(), compare=False)
    as_typed: "Scenario | None" = field(default=None, compare=False)  # with its placeholders
    shared_texts: tuple[Scalar, ...] = field(default=(), compare=False)  # all variants print these
    givens: tuple[Given, ...] = field(default=(), compare=False, repr=False)

    @property
    def is_withheld(self) -> bool:
        """Whether a sheet's page must leave out its answers."""
        return self.publish in ("exercise", "draft")

    @property
    def is_altered(self) -> bool:
        """Whether it is a variant with other numbers than the author's first."""
        return bool(self.varied and self.drawn)

    @property
    def marks(self) -> Fraction:
        return sum((asked.marks for asked in self.questions if asked.marks), Fraction(0))

    def label(self, number: int) -> str:
        """Of a question: 2. or, on a sheet, (b). A problem with one question has no parts."""
        if not self.placed:
            return f"{number}."
        rounds, letter = divmod(number - 1, 26)
        return f"({chr(ord('a') + letter) * (rounds + 1)})" if self.questions[1:] else ""

    def in_course(self, course: Course) -> "Scenario":
        return replace(
            self,
            detail=self.detail or course.detail,
            verbal=course.verbal if self.verbal is None else self.verbal,
            as_typed=self.as_typed and self.as_typed.in_course(course),
        )

    def on_a_sheet(self, placed: Placed, scaffold: str) -> "Scenario":
        def moved(prose: Prose | None) -> Prose | None:
            return prose and prose.linking(dict(placed.addresses))

        marks = placed.marks or [asked.marks for asked in self.questions]
        return replace(
            self,
            title=placed.title or self.title,
            intro=moved(self.intro),
            outro=moved(self.outro),
            credit=moved(self.credit),
            questions=tuple(
                replace(asked, note=moved(asked.note), answer=moved(asked.answer), marks=worth)
                for asked, worth in zip(self.questions, marks, strict=True)
            ),
            scaffold=scaffold,
            placed=placed,
            as_typed=self.as_typed and self.as_typed.on_a_sheet(placed, scaffold),
        )

    def prose(self, *, with_answers: bool = True) -> list[Prose]:
        texts = [self.intro, self.credit]
        if with_answers:
            texts += [
                self.outro,
                *(text for asked in self.questions for text in (asked.answer, asked.note)),
            ]
        return [prose for prose in texts if prose]

    def links(self, *, with_answers: bool = True) -> list[Link]:
        return [link for prose in self.prose(with_answers=with_answers) for link in prose.links]

    def public_links(self) -> list[Link]:
        """Those of the texts that its page shows."""
        return self.links(with_answers=self.publish != "exercise")

    @property
    def files_read(self) -> list["FileRecord"]:
        return [file for group in self.groups for file in group.files]

    def text(self) -> str:
        """All that the author typed which may be printed."""
        model, words = self.model, self.model.words
        names = [owner.name for owner in self.priors] + [group.name for group in self.groups]
        return "".join(
            [
                *(self.title, words.unit, *model.names, *names),
                *(
                    noun.one + noun.many
                    for noun in (words.hypothesis, words.trial, words.parameter)
                ),
                *(prose.markdown for prose in self.prose()),
                *(file.text() for file in self.files_read),
                *(asked.ask or "" for asked in self.questions),
            ]
        )

    def remarks(self, around: str = "") -> list[str]:
        """What an author should hear of, though it is no mistake. `around` is a sheet's intro."""
        of_files = [file.remark() for file in self.files_read]
        found = [*of_files, *(self.vary.remarks if self.vary else ())]
        if self.scaffold == "none":
            from .scaffolding import untold_data
            from .unstated import unstated_numbers

            found += untold_data(self) + unstated_numbers(self, around)
        return found
