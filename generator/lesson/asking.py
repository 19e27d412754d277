"""The `questions` key, and what is asked without it."""

import re
from collections.abc import Callable
from fractions import Fraction
from importlib import import_module
from typing import TypeVar

from .. import questions
from ..inference import needs
from ..inference.case import Setting
from ..inference.earlier import as_of, read_after
from ..inference.subject import UNKNOWN
from ..maths.bounds import Bound, Bounds
from ..models.shared.base import Model
from ..models.shared.batches import Group
from ..questions.shared.base import OfASubject, Question
from ..questions.shared.solving import Asked
from ..reading import limits, numbers, values
from ..reading.authored import Prose
from ..reading.nodes import Node, Scalar
from ..reading.pieces import module_names
from ..reading.problems import Problems
from ..reading.prose import read_wording

BESIDE_A_QUESTION = ("ask", "note", "answer", "after", "about", "marks")
_FEW_CANDIDATES = 25
_Value = TypeVar("_Value")


def question_names() -> tuple[str, ...]:
    return module_names(questions.__name__)


def question_named(name: str) -> type[Question]:
    kind: type[Question] = import_module(f"{questions.__name__}.{name}").QUESTION
    return kind


def read_question(
    node: Node,
    model: Model | None,
    setting: Setting | None,
    read_note: Callable[[Node], Prose | None],
) -> Asked | None:
    """Where the model or the rest of the setting had mistakes, as much is checked as can be."""
    given: dict[str, Node]
    if isinstance(node, Scalar):
        if re.match(r"[-–—•]|\w+_\w+ \w|why \w", node.text):
            raise node.place.error(
                "start each question on its own line with a plain hyphen and a space: - why"
            )
        given = {values.keyword(node, "a question", question_names()): _blank(node)}
    else:
        given = values.fields(node, (*question_names(), *BESIDE_A_QUESTION), "why: [2, 3]")
    names = [key for key in given if key in question_names()]
    if names[1:] or not (names or "ask" in given):
        raise node.place.error(
            "each item asks one question, such as most_likely. Start each with a dash, "
            "and indent its ask and note beneath it with no dash."
        )
    problems = Problems()

    def optional(key: str, read: Callable[[Node], _Value]) -> _Value | None:
        return problems.attempt(read, given[key]) if key in given else None

    after = optional("after", lambda steps: read_after(steps, setting))
    if names:
        kind, then = question_named(names[0]), setting and as_of(setting, after)
        question = problems.attempt(_worked, kind, given, node, model, then)
    else:
        question = problems.attempt(_own, given)
    asked = (
        optional("ask", read_wording),
        optional("note", read_note),
        optional("answer", read_note),
        after,
        optional("marks", read_marks),
    )
    problems.raise_any()
    return Asked(question, node.place, *asked) if question else None


def _worked(
    kind: type[Question],
    given: dict[str, Node],
    node: Node,
    model: Model | None,
    setting: Setting | None,
) -> Question | None:
    name = kind.__module__.rpartition(".")[2]
    if "answer" in given:
        raise given["answer"].place.error(
            f"{name} works out its own answer. To add to it, use note."
        )
    subject = UNKNOWN
    if "about" in given:
        from ..inference.about import read_about

        if not issubclass(kind, OfASubject):
            takers = [n for n in question_names() if issubclass(question_named(n), OfASubject)]
            raise given["about"].place.error(
                f"{name} cannot be asked about anything else, since it needs more than the "
                f"distribution of one quantity. about goes with {', '.join(takers)}."
            )
        if not (model and model.is_whole):
            return None
        subject = read_about(given["about"], model)
    wanted = subject.needs(kind.needs)
    if setting and (reason := needs.unmet(wanted, setting)):
        raise node.place.error(f"{name} has no answer here: {reason}.")
    if model and model.is_whole and (setting or not needs.unmet(wanted, _no_data(model, node))):
        options = given[name]
        if isinstance(options, Scalar) and options.text in ("null", "~"):
            options = _blank(options)
        if issubclass(kind, OfASubject):
            return kind.read(options, model, subject)
        return kind.read(options, model)
    return None


def _blank(node: Scalar) -> Scalar:
    return Scalar(node.source, node.line, node.column, "", "", node.start, node.end)


def _own(given: dict[str, Node]) -> Question:
    from ..questions.shared.own import Own

    for key in given.keys() - {"ask", "note", "answer", "marks"}:
        raise given[key].place.error(f"your own question is not worked out, so it takes no {key}.")
    return Own()


def read_marks(node: Node) -> Fraction:
    if not 0 < (marks := numbers.number(node, "marks")) <= limits.MARKS:
        raise node.place.error(f"marks must be above 0, and at most {limits.MARKS:,}.")
    return marks


def _no_data(model: Model, node: Node) -> Setting:
    """Enough to tell whether a question's options can be read for this model."""
    return Setting(model, (), (Group("", (), node.place),))


def default_questions(setting: Setting, root: Node) -> tuple[Asked, ...]:
    model, candidates = setting.model, setting.model.candidates
    if len(setting.groups) > 1:
        from ..questions.difference import Difference

        above_zero = Difference(Bounds(low=Bound(Fraction(0), included=False)))
        return Asked(question_named("estimate")(), root.place), Asked(above_zero, root.place)
    is_a_range = candidates.unknown and not 0 < candidates.size <= _FEW_CANDIDATES
    names = ["estimate", "interval"] if is_a_range else ["most_likely", "why"]
    if not any(map(model.runs_out, setting.groups)):
        names.append("predict")
    asked = [kind() for kind in map(question_named, names) if not needs.unmet(kind.needs, setting)]
    if model.has_condition:
        from ..questions.probability import Probability

        asked[0] = Probability((0,))
    return tuple(Asked(question, root.place) for question in asked)
