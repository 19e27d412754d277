"""Several problems under one title. With none, it is a page of prose."""

from dataclasses import dataclass, replace

from ..reading.authored import Link, Prose
from ..reading.course import Course
from ..reading.problems import listed
from .scenario import Scenario


@dataclass(frozen=True)
class Sheet:
    title: str
    publish: str
    intro: Prose | None
    outro: Prose | None
    credit: Prose | None
    problems: tuple[Scenario, ...]
    uses: tuple[str, ...]  # the other files that it was read from, relative to the course
    practice: int = 0  # its rounds, if it is published so

    @property
    def data_files(self) -> tuple[str, ...]:
        return tuple(name for problem in self.problems for name in problem.data_files)

    def in_course(self, course: Course) -> "Sheet":
        return replace(self, problems=tuple(each.in_course(course) for each in self.problems))

    def prose(self) -> list[Prose]:
        inner = (prose for each in self.problems for prose in each.prose())
        return [*filter(None, (self.intro, self.credit, self.outro)), *inner]

    def links(self) -> list[Link]:
        return [link for prose in self.prose() for link in prose.links]

    def public_links(self) -> list[Link]:
        """Those of the texts that its page shows."""
        is_solved = self.publish != "exercise"
        texts = [self.intro, self.credit, self.outro if is_solved else None]
        links = [link for prose in texts if prose for link in prose.links]
        for problem in self.problems:
            links += problem.links(with_answers=is_solved and not problem.is_withheld)
        return links

    def text(self) -> str:
        own = (prose.markdown for prose in (self.intro, self.outro, self.credit) if prose)
        return "".join([self.title, *own, *(problem.text() for problem in self.problems)])

    def remarks(self) -> list[str]:
        intro = self.intro.markdown if self.intro else ""
        remarks = [remark for problem in self.problems for remark in problem.remarks(intro)]
        unmarked = [
            f"{number}{problem.label(part)}"
            for number, problem in enumerate(self.problems, 1)
            for part, asked in enumerate(problem.questions, 1)
            if not asked.marks
        ]
        if unmarked and any(problem.marks for problem in self.problems):
            remarks.append(f"The total leaves out what has no marks: {listed(unmarked)}.")
        return remarks


Work = Scenario | Sheet  # what a file of the course holds


def problems_of(work: Work) -> tuple[Scenario, ...]:
    return work.problems if isinstance(work, Sheet) else (work,)
