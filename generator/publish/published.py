"""The numbers for which the site has the answers, and which a handout should not have."""

from collections import defaultdict
from contextlib import suppress
from pathlib import Path

from ..lesson.copies import Copy
from ..lesson.likeness import Published
from ..lesson.practice import rounds
from ..lesson.results import Results
from ..lesson.sheet import Work, problems_of
from ..lesson.variants import can_vary
from ..lesson.work import read_work
from ..reading.folders import course_part, is_inside
from ..reading.problems import InputError


def published_numbers(work: Work, written: Copy, source: Path, course: Path) -> list[Published]:
    """For each problem: those on the page of this file, and on the problem's own."""

    def has_answers(page: Work, file: Path) -> bool:
        is_public = is_inside(file, course_part(course, "scenarios"))
        return is_public and page.publish in ("lesson", "practice")

    shown: defaultdict[int, list[Results]] = defaultdict(list)
    here = _later_rounds(work, written) if has_answers(work, source) else None
    for at, problem in enumerate(problems_of(work)):
        if here is not None and not problem.is_withheld:
            shown[at] += [copy.problems[at].results for copy in here]
        file = problem.placed and problem.placed.file
        if file and has_answers(problem, course / file):
            # A sheet draws in another way than the problem's own page.
            own = read_work(course / file, course) if problem.practice else problem
            later = _later_rounds(own, Copy((written.problems[at],)))
            shown[at] += [copy.problems[0].results for copy in later]
    return [
        Published.of(problem.results, shown[at], can_vary(problem.scenario))
        if at in shown
        else Published()
        for at, problem in enumerate(written.problems)
    ]


def _later_rounds(page: Work, written: Copy) -> list[Copy]:
    with suppress(InputError):  # then the site cannot be built, and the build says why
        return rounds(page, written, page.practice)[1:] if page.practice else []
    return []
