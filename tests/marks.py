"""A scenario's boxes, as the tests of marking look at them."""

from bentcoin.lesson.results import solve
from bentcoin.lesson.statement import statement
from bentcoin.questions.shared.slips import Marker
from bentcoin.render.blanks import blanks
from bentcoin.render.document import Writer
from bentcoin.render.templating import templates_for
from tests.helpers import ROOT, read


def blanks_of(source):
    scenario = read(source)
    return blanks(Writer(templates_for(ROOT), statement(scenario)), solve(scenario))


def marks_of(source):
    """Every box of a scenario with one group, each slip under its name."""
    solution, marker = solve(read(source)).solutions[0], Marker()
    return [
        marked
        for question, (answer,) in zip(solution.questions, solution.answers, strict=True)
        for marked in marker.marked(question, solution.cases, answer)
    ]


def accepts(blank, typed):
    return abs(typed - blank.value) <= blank.tolerance
