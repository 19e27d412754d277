"""A scenario file, read from top to bottom."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from ..inference.case import Setting
from ..inference.prior_forms import read_prior, read_priors
from ..inference.priors import Prior, Uniform
from ..models.shared import choice
from ..models.shared.base import Model
from ..models.shared.batches import Group, observations
from ..questions.shared.solving import Asked
from ..reading import limits, numbers, values
from ..reading.authored import Prose
from ..reading.course import read_detail
from ..reading.fields import Fields
from ..reading.nodes import Node, Scalar
from ..reading.notation import Notation, Passage
from ..reading.prose import read_prose
from .asking import default_questions, read_question
from .data_reader import DataReader, FilesRead
from .load import check_load
from .placeholders import filled, near_misses
from .scaffolding import check_scaffold, givens_in
from .scenario import Scenario, Typed
from .showing import default_views, read_views

KEYS = (
    *("title", "intro", "outro", "credit", "words", "show", "digits", "publish", "scaffold"),
    *("detail", "verbal", "practice"),
    *choice.KEYS,
    *("prior", "priors", "data", "batches", "groups", "questions", "vary"),
)
PUBLISH = ("lesson", "exercise", "practice", "draft")
SCAFFOLD = ("steps", "givens", "none")
_USUAL_ROUNDS = 10


def scenario_at(root: Node, path: Path, course: Path, *, needs_title: bool = True) -> Scenario:
    read = partial(_scenario, path, course, {}, needs_title)
    if "vary" not in values.keys(root):
        return read(root, ())
    from .vary import read_varied

    return read_varied(root, read)


def _scenario(
    path: Path, course: Path, known: FilesRead, needs_title: bool, root: Node, varied: Typed
) -> Scenario:
    return _Reader(root, path, course, known).scenario(varied, needs_title=needs_title)


def read_scaffold(node: Node) -> str:
    return values.keyword(node, "scaffold", SCAFFOLD)


def read_practice(fields: Fields, publish: str) -> int:
    """How many rounds its practice has, or 0 if it is published as something else."""
    count = fields.read(
        "practice", lambda n: numbers.count(n, "practice", limits.PRACTICE_ROUNDS, 1), _USUAL_ROUNDS
    )
    if publish != "practice" and not fields.problems.found:  # such as a misspelt publish
        fields.refuse(
            "practice",
            "practice counts the rounds of a practice page. "
            "Set publish: practice, which makes the answers public, or remove this line.",
        )
    return count if publish == "practice" else 0


class _Reader:
    """After a mistake it skips only the checks that depend on the faulty key."""

    def __init__(self, root: Node, path: Path, course: Path, known: FilesRead) -> None:
        self.known = known
        self.folder, self.course, self.fields = path.parent, course, Fields(root, KEYS)
        self.data_files: list[str] = []
        self.items = (
            values.items(self.fields.given["questions"]) if "questions" in self.fields else []
        )

    def scenario(self, varied: Typed, *, needs_title: bool) -> Scenario:
        fields, problems = self.fields, self.fields.problems
        if needs_title:
            fields.one_of("title")
        title = fields.read("title", lambda node: values.line(node, "the title"), "")
        scaffold = fields.read("scaffold", read_scaffold, "steps")
        detail = fields.read("detail", read_detail, None)
        verbal = fields.read("verbal", lambda node: values.flag(node, "verbal"), None)
        digits = fields.read("digits", lambda n: numbers.count(n, "digits", limits.DIGITS, 1), 3)
        publish = fields.read("publish", lambda n: values.keyword(n, "publish", PUBLISH), "lesson")
        practice = read_practice(fields, publish)
        notation = Notation(self._passages(publish == "exercise"), problems)

        def prose(node: Node) -> Prose | None:
            return notation.prose(node, read_prose(node, self.folder, self.course))

        def question(node: Node) -> Asked | None:
            asked = read_question(node, model, setting, prose)
            if asked and asked.ask:
                return replace(asked, ask=notation.wording(values.keys(node)["ask"], asked.ask))
            return asked

        intro, outro, credit = (
            fields.read(key, prose, None) for key in ("intro", "outro", "credit")
        )
        model = choice.read_model(fields, digits)
        setting = self._setting(model)
        questions = tuple(filter(None, [problems.attempt(question, item) for item in self.items]))
        show = fields.read("show", lambda node: read_views(node, setting), None)
        shared = self._texts("title", "intro", "ask")
        if setting:
            problems.found += near_misses(
                shared + self._texts("outro", "credit", "note", "answer"), setting, varied
            )
        problems.raise_any()
        assert setting
        as_typed = Scenario(
            *(setting.model, setting.priors, setting.groups),
            own_priors=setting.own_priors,
            title=title,
            questions=questions
            if "questions" in fields
            else default_questions(setting, fields.root),
            show=default_views(setting) if show is None else show,
            chose_views=show is not None,
            publish=publish,
            practice=practice,
            scaffold=scaffold,
            detail=detail,
            verbal=verbal,
            varied=varied,
            intro=intro,
            outro=outro,
            credit=credit,
            data_files=tuple(self.data_files),
            shared_texts=tuple(shared),
            givens=givens_in(fields.given),
        )
        weighty = (fields.given.get(key) for key in ("practice", "priors", "groups", "questions"))
        check_load([as_typed], practice, next(filter(None, weighty), fields.root).place)
        if scaffold != "steps":
            check_scaffold(as_typed, fields.given["scaffold"].place)
        return filled(as_typed)

    def _setting(self, model: Model | None) -> Setting | None:
        fields, priors = self.fields, self._priors(model)
        key = fields.one_of("data", "batches", "groups")
        if not model:
            return None
        reader = DataReader(model, self.folder, self.course, self.data_files, self.known)
        if key == "groups":
            groups, own_priors = self._groups(reader)
        else:
            groups, own_priors = fields.read(key, partial(reader.read, key), ()), {}
        if not groups:
            return None
        if model.layer_key and not all(observations(g.batches) or g.uncertain for g in groups):
            fields.refuse(
                model.layer_key, f"{model.layer_key} cannot act on typed likelihoods. Give counts."
            )
        if len(groups) > 1 and not model.candidates.unknown:
            fields.refuse("groups", "groups compares two values, so it needs coins or a model.")
            return None
        return Setting(model, priors, groups, own_priors=own_priors) if priors else None

    def _groups(self, reader: DataReader) -> tuple[tuple[Group, ...], dict[str, Prior]]:
        from .group_reader import read_groups

        found = self.fields.read("groups", partial(read_groups, reader), None)
        groups, own_priors = found or ((), {})
        for key in ("prior", "priors"):
            if key in self.fields and len(own_priors) == len(groups) > 0:
                self.fields.refuse(
                    key, f"every group has its own prior, so none would use this. Remove {key}."
                )
        return groups, own_priors

    def _priors(self, model: Model | None) -> tuple[Prior, ...]:
        fields = self.fields
        key = fields.one_of("prior", "priors") if "prior" in fields or "priors" in fields else ""
        if not (model and model.is_whole):
            return ()
        if key == "priors":
            return fields.read(key, lambda node: read_priors(node, model), ())
        if key:
            return fields.read(key, lambda node: (read_prior(node, model),), ())
        return (Uniform(model=model, place=fields.root.place),)

    def _passages(self, is_exercise: bool) -> list[Passage]:
        """The texts that may hold formulas, in the order of the lesson."""
        given = self.fields.given
        asked = [
            (values.keys(item), key) for item in self.items for key in ("ask", "answer", "note")
        ]
        return [
            Passage(owner[key], key == "ask", is_exercise and key in ("answer", "note", "outro"))
            for owner, key in [(given, "intro"), *asked, (given, "outro"), (given, "credit")]
            if key in owner
        ]

    def _texts(self, *keys: str) -> list[Scalar]:
        """The author's texts under these keys, in the scenario and in its questions."""
        owners = [self.fields.given, *map(values.keys, self.items)]
        found = (owner.get(key) for owner in owners for key in keys)
        return [node for node in found if isinstance(node, Scalar)]
