"""A scenario with `vary`: read with its first values, and again for each variant's."""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice, product
from pathlib import PurePath

from ..reading import values
from ..reading.nodes import Mapping, Node, Scalar, Sequence
from ..reading.problems import InputError, Place, Problem
from ..reading.varied import Chosen, Use
from ..reading.vary_key import Name, Number, read_vary
from .scenario import Scenario, Typed
from .vary_checks import check_names

Combination = tuple[int, ...]  # a position among the values of each name
Read = Callable[[Node, Typed], Scenario]

_TEXTS = ("intro", "outro", "credit", "ask", "note", "answer")
_SETTINGS = ("words", "show", "digits", "publish", "practice", "scaffold", "marks")
_NEVER_VARIED = (*_TEXTS, "title", *_SETTINGS)
_TRIED = 48  # combinations that are read with the lesson, so that a bad one is heard of early
_CHEAP = 500  # candidates and observations


@dataclass(frozen=True, eq=False)
class Vary:
    names: tuple[Name, ...]
    simulate: str | None  # from the prior or the posterior
    place: Place
    uses: tuple[Use, ...]  # as they were with the first values
    texts: tuple[Scalar, ...]  # all of the author's
    numbers: Node  # the scenario without them, which is quick to read
    chosen: Chosen
    read: Read
    remarks: tuple[str, ...] = ()

    @property
    def size(self) -> int:
        return math.prod(name.size for name in self.names)

    def again(self, scenario: Scenario, combination: Combination) -> Scenario:
        """With these values, and its text as it stands."""
        self.chosen.numbers = _numbers(self.names, combination)
        typed = _typed(self.chosen)
        other = self.read(self.numbers, ())
        worked = [asked.question for asked in other.questions]
        were = [asked for asked in scenario.questions if asked.question.name != "own"]
        if [q.name for q in worked] != [asked.question.name for asked in were]:
            raise self.place.error("other questions would be asked. List them under questions.")
        fresh = iter(other.questions)
        questions = tuple(
            replace(asked, question=new.question, after=new.after)
            for asked in scenario.questions
            for new in [asked if asked.question.name == "own" else next(fresh)]
        )
        # Variants that can share a model and its priors also share what is worked out for them.
        setting = other if any(use.node.role == "setting" for use in self.uses) else scenario
        return replace(
            scenario,
            model=setting.model,
            priors=setting.priors,
            own_priors=setting.own_priors,
            groups=other.groups,
            show=other.show,
            questions=questions,
            varied=typed,
        )

    def trials(self, scenario: Scenario) -> Iterator[tuple[Combination, Scenario | InputError]]:
        """Each name's last value and, where reading is cheap, other likely places for a fault."""
        first = (0,) * len(self.names)

        def moved(at: int, to: int) -> Combination:
            return (*first[:at], to, *first[at + 1 :])

        tried = [moved(at, name.size - 1) for at, name in enumerate(self.names)]
        ordered = sum(group.steps for group in scenario.groups)
        if scenario.model.candidates.size + ordered <= _CHEAP and not scenario.data_files:
            every = product(*(range(name.size) for name in self.names))
            corners = product(*map(_extremes, self.names))
            singly = (moved(at, to) for at, n in enumerate(self.names) for to in _extremes(n))
            tried += islice(every if self.size <= _TRIED else chain(singly, corners), _TRIED)
        for combination in dict.fromkeys(tried):
            try:
                yield combination, self.again(scenario, combination)
            except InputError as error:
                yield combination, error

    def fault(self, combination: Combination, problem: Problem) -> str:
        chosen, place = _numbers(self.names, combination), problem.place
        blamed = _used_at(place, self.uses, chosen) or chosen
        where = f"line {place.line} of {PurePath(place.file).name}"
        return f"with {_listed(blamed)}, at {where}: {problem.message}"


def read_varied(root: Node, read: Read) -> Scenario:
    assert isinstance(root, Mapping)
    node = values.keys(root)["vary"]
    names, simulate = read_vary(node)
    chosen = Chosen(_numbers(names, (0,) * len(names)))
    whole = _bound(root, chosen)
    try:
        scenario = read(whole, _typed(chosen))
    except InputError as error:
        raise InputError(_with_values(problem, chosen) for problem in error.problems) from None
    texts: list[Scalar] = []
    numbers = _without_texts(whole, texts)
    uses = tuple(chosen.uses.values())
    vary = Vary(names, simulate, node.place, uses, tuple(texts), numbers, chosen, read)
    trials = list(vary.trials(scenario))
    check_names(vary, [scenario, *(each for _, each in trials if isinstance(each, Scenario))])
    faults = (vary.fault(at, e.problems[0]) for at, e in trials if isinstance(e, InputError))
    remarks = [f"Variants skip what cannot be used, as happens {f}" for f in islice(faults, 1)]
    return replace(scenario, vary=replace(vary, remarks=tuple(remarks)))


def _numbers(names: tuple[Name, ...], combination: Combination) -> dict[str, Number]:
    return {name.text: name.at(at) for name, at in zip(names, combination, strict=True)}


def _typed(chosen: Chosen) -> Typed:
    return tuple((name, number.typed) for name, number in chosen.numbers.items())


def _listed(numbers: dict[str, Number]) -> str:
    return " and ".join(f"{name} = {number.typed}" for name, number in numbers.items())


def _extremes(name: Name) -> list[int]:
    some = range(name.size) if name.size <= _CHEAP else (0, name.size - 1)
    return sorted({end(some, key=lambda at: name.at(at).value) for end in (min, max)})


def _with_values(problem: Problem, chosen: Chosen) -> Problem:
    if not (used := _used_at(problem.place, chosen.uses.values(), chosen.numbers)):
        return problem
    return replace(problem, message=f"{problem.message} The lesson has {_listed(used)}.")


def _used_at(place: Place, uses: Iterable[Use], numbers: dict[str, Number]) -> dict[str, Number]:
    names = {name for use in uses if use.node.place == place for name in use.names}
    return {name: number for name, number in numbers.items() if name in names}


def _bound(root: Mapping, chosen: Chosen) -> Mapping:
    """Each number learns its role. A question states its numbers, unless the author words it."""

    def entries(node: Node, bind: Callable[[str, Node], Node]) -> Node:
        if not isinstance(node, Mapping):
            return node
        return replace(node, pairs=[(k, bind(values.fold(k.text), v)) for k, v in node.pairs])

    def question(item: Node) -> Node:
        role = "worded" if "ask" in values.keys(item) else "question"
        return entries(item, lambda k, v: v if k in _NEVER_VARIED else chosen.bound(v, role))

    def group(node: Node) -> Node:
        if not {"data", "prior"} <= values.keys(node).keys():
            return chosen.bound(node, "data")
        return entries(node, lambda k, v: chosen.bound(v, "data" if k == "data" else "setting"))

    def top(key: str, node: Node) -> Node:
        if key == "questions" and isinstance(node, Sequence):
            return replace(node, items=list(map(question, node.items)))
        if key == "questions":
            return question(node)
        if key == "groups":
            return entries(node, lambda _, each: group(each))
        if key in (*_NEVER_VARIED, "vary"):
            return node
        return chosen.bound(node, "data" if key in ("data", "batches") else "setting")

    return replace(root, pairs=[(k, top(values.fold(k.text), v)) for k, v in root.pairs])


def _without_texts(root: Mapping, texts: list[Scalar]) -> Mapping:
    """What is taken out is added to `texts`."""

    def bare(node: Mapping) -> Mapping:
        pairs: list[tuple[Scalar, Node]] = []
        for key, value in node.pairs:
            name = values.fold(key.text)
            if name in (*_TEXTS, "title") and isinstance(value, Scalar):
                texts.append(value)
                value = replace(value, text=name)
            if name == "questions":
                items = (bare(i) if isinstance(i, Mapping) else i for i in values.items(value))
                value = Sequence(key.source, key.line, key.column, list(filter(_is_worked, items)))
            if name not in (*_TEXTS, "vary", "scaffold"):
                pairs.append((key, value))
        return replace(node, pairs=pairs)

    return bare(root)


def _is_worked(item: Node) -> bool:
    return isinstance(item, Scalar) or bool(values.keys(item).keys() - {"marks"})
