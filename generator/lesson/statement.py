"""The problem as it is set. This is all that a worksheet or an exercise is ever handed."""

import sys
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING

import numpy as np

from ..charts import plots
from ..charts.chart import Chart, Panel, clipped
from ..inference.earlier import Stage, stage
from ..inference.priors import Prior
from ..maths.candidates import Candidate, Listing
from ..maths.facts import Explanation, facts
from ..maths.printing import Printed, PrintedBounds
from ..maths.spacing import spaced
from ..models.shared.base import Model
from ..models.shared.batches import Group, TypedLikelihoods
from ..questions.shared.solving import Asked
from ..reading.authored import Prose
from ..reading.shielding import shield
from ..reading.units import singular
from ..reading.words import Noun
from .data_file import FileRead, describe_file
from .scenario import Scenario
from .showing import DRAWING, asides

if TYPE_CHECKING:
    from .aids import Aids

MOST_ROWS = 25
_GIVENS_LISTED = 200
_FAR_FROM_ZERO = 20  # from here up, three digits hold one decimal at most
_ALL_GIVENS = sys.maxsize  # with no number at all, a model still stops at its own most
_COUNTS_AS_COLUMNS = 5


@facts
class StatedPrior:
    name: str
    stated: Explanation


@facts
class StatedBatch:
    data: Explanation
    file: FileRead | None
    typed: bool  # whether it is likelihoods, and not observations


@facts
class BlankRows:
    """A worksheet's table for a set of candidates."""

    uncertain: bool
    counts: list[int]


@facts
class StatedGroup:
    name: str
    prior: Explanation  # its own, or the first of those that the groups share
    has_own_prior: bool
    batches: list[StatedBatch]
    size: int
    pooled: Explanation | None
    blank_table: Explanation
    has_closed_form: bool
    rule: Explanation | None
    prelude: Explanation | None  # where a worksheet asks for likelihoods, which may need it


@facts
class StatedQuestion:
    number: int
    label: str  # as in 2. or, on a sheet, (b)
    kind: str
    ask: str | None
    posed: Explanation
    names_candidates: bool  # whether it or its answer does
    after: Stage | None
    marks: Printed | None


@facts
class Statement:
    model: type[Model]  # which finds its wording
    setting: Explanation | None
    title: str
    intro: Prose | None
    credit: Prose | None
    simulated: bool
    altered: bool  # by vary
    scaffold: str
    brief: bool
    verbal: bool
    number: int | None  # on a sheet
    own_words: bool
    hypothesis: Noun
    trial: Noun
    parameter: Noun
    unit: str
    unit_of_one: str
    gives_chances: bool
    outcomes: list[str]  # the first two
    symbol: str
    letter: str
    range: PrintedBounds | None
    scaled_axis: bool  # whether a worksheet can mark the values of the unknown
    size: int  # 0 for a continuous range
    step: Printed | None
    ends: list[Printed]
    values: Listing | None
    value_column: bool
    rows: list[Candidate]
    all_rows: bool
    priors: list[StatedPrior]
    observed: bool
    groups: list[StatedGroup]
    questions: list[StatedQuestion]
    drawing: Explanation | None
    asides: list[str]  # the views that a brief lesson folds away
    is_far_from_zero: Callable[[], bool]  # whether the data suggest that three digits are too few
    aids: Callable[[], "Aids"]
    axes: Callable[[], Chart]
    picture: Callable[[], Chart]  # for a card that may show no result


def statement(scenario: Scenario) -> Statement:
    model, printer, candidates = scenario.model, scenario.model.printer, scenario.model.candidates
    unknown, values, rows = candidates.unknown, candidates.values, worksheet_rows(candidates.size)
    # A sheet that comes with no lesson must hold every number that its answers need.
    is_variant = scenario.simulated or scenario.is_altered
    is_alone = is_variant or scenario.placed or scenario.publish in ("exercise", "practice")
    most = None if is_alone else _GIVENS_LISTED
    if scenario.scaffold == "givens":
        most = _ALL_GIVENS
    nouns = model.words.hypothesis, model.words.trial, model.words.parameter
    hypothesis, trial, parameter = (noun.shielded for noun in nouns)
    if hypothesis == parameter and parameter.is_phrase:  # not "the 400 numbers of taxis"
        hypothesis = Noun(hypothesis.one, "values")
    return Statement(
        model=type(model),
        setting=model.setting(scenario.groups[0].batches, most),
        title=shield(scenario.title),
        intro=scenario.intro,
        credit=scenario.credit,
        simulated=scenario.simulated,
        altered=scenario.is_altered,
        scaffold=scenario.scaffold,
        brief=scenario.detail == "brief",
        verbal=scenario.verbal is not False,
        number=scenario.placed.number if scenario.placed else None,
        own_words=model.words.own,
        hypothesis=hypothesis,
        trial=trial,
        parameter=parameter,
        unit=shield(model.words.unit),
        unit_of_one=shield(singular(model.words.unit)),
        gives_chances=model.gives_chances,
        outcomes=list(map(shield, model.outcome_names[:2])),
        symbol=unknown.tex if unknown else "",
        letter=unknown.letter if unknown else "",
        range=printer.bounds(candidates.range) if unknown else None,
        scaled_axis=_has_scale(model),
        size=candidates.size,
        step=printer.given(candidates.step) if candidates.step else None,
        ends=[printer.given(values[end]) for end in (0, -1)] if candidates.step else [],
        values=None if candidates.step else candidates.listing(printer, values.values, most),
        value_column=bool(unknown) and not candidates.named_by_value,
        rows=list(map(model.candidate, rows)),
        all_rows=len(rows) == candidates.size,
        priors=[StatedPrior(shield(prior.name), prior.describe(most)) for prior in scenario.priors],
        observed=all(group.observed for group in scenario.groups),
        groups=[_group(scenario, group, most) for group in scenario.groups],
        questions=[
            StatedQuestion(
                number,
                shield(scenario.label(number)),
                asked.question.name,
                asked.ask,
                asked.question.posed(model),
                names_candidates(asked, model),
                None if asked.after is None else stage(scenario, asked.after),
                printer.given(asked.marks) if asked.marks else None,
            )
            for number, asked in enumerate(scenario.questions, 1)
        ],
        drawing=model.drawing() if DRAWING in scenario.show else None,
        asides=[] if scenario.chose_views else asides(scenario.show, scenario),
        is_far_from_zero=lambda: _is_far_from_zero(scenario),
        aids=cache(lambda: _aids(scenario)),
        axes=lambda: _blank_axes(scenario, rows),
        picture=lambda: _picture(scenario),
    )


def worksheet_rows(size: int) -> list[int]:
    """Evenly spaced, since picking the rows that matter would give the answer away."""
    return spaced(size - 1, MOST_ROWS if size <= MOST_ROWS else 11)


def _group(scenario: Scenario, group: Group, most: int | None) -> StatedGroup:
    model, prior = scenario.model, scenario.prior_of(group)
    return StatedGroup(
        shield(group.name),
        prior.describe(most),
        group.name in scenario.own_priors,
        [
            StatedBatch(
                model.describe(batch, most),
                describe_file(batch.file) if batch.file else None,
                isinstance(batch, TypedLikelihoods),
            )
            for batch in group.batches[:most]
        ],
        len(group.batches),
        model.describe_observed(group.batches, most)
        if group.observed and group.batches[1:]
        else None,
        _blank_table(prior, group),
        not _has_likelihoods(prior),
        model.rule(group.batches),
        model.prelude(group.batches) if group.observed and _has_likelihoods(prior) else None,
    )


def names_candidates(asked: Asked, model: Model) -> bool:
    question = asked.question
    actions = getattr(question.posed(model), "actions", ())
    is_by_name = bool(question.named_candidates) or any(action.by_state for action in actions)
    return is_by_name or question.name in ("most_likely", "why")


def _is_far_from_zero(scenario: Scenario) -> bool:
    if scenario.model.outcome_names:
        return False
    from .placeholders import recounts
    from .quotations import exact

    means = (exact(data.measures.get("mean", "")) for _, data in recounts(scenario))
    return any(mean and abs(mean) >= _FAR_FROM_ZERO for mean in means)


def _aids(scenario: Scenario) -> "Aids":
    from .aids import aids

    return aids(scenario)


def _has_likelihoods(prior: Prior) -> bool:
    return bool(prior.model.candidates.size) or not prior.closed_form


def _blank_table(prior: Prior, group: Group) -> Explanation:
    if prior.model.candidates.size:
        counts = [each.count for each in group.uncertain.possibilities] if group.uncertain else []
        return BlankRows(bool(counts), counts if len(counts) <= _COUNTS_AS_COLUMNS else [])
    if prior.point is not None:
        from ..inference.at_a_point import BlankRow

        return BlankRow()
    if prior.closed_form:
        return prior.closed_form.blank_table()
    from .strips import blank

    return blank(prior, group)


def _has_scale(model: Model) -> bool:
    return bool(model.candidates.size) or model.candidates.range.is_finite


def _picture(scenario: Scenario) -> Chart:
    if prior := scenario.prior_of(scenario.groups[0]).distribution:
        return prior.thumbnail("prior")
    level = plots.series(np.linspace(0, 1, 50), np.ones(50), "prior")
    return Chart((Panel(tuple(level), (0, 1), y=(0, 2)),), layout="bare", height=110)


def _blank_axes(scenario: Scenario, rows: list[int]) -> Chart:
    """The vertical axis has no scale, which would hint at the answer."""
    model, prior = scenario.model, scenario.prior_of(scenario.groups[0]).distribution
    if not _has_scale(model):
        blank = Panel((), (0, 1), "{posterior_density}", (0, 1), xticks=((0, ""),), yticks=())
        return Chart((blank,), "{unknown}", height=95)
    assert prior
    title = prior.title("posterior")
    if not model.candidates.named:
        return Chart(
            (Panel((), prior.whole_axis.span, title, (0, 1), yticks=()),), "{unknown}", height=95
        )
    names = [clipped(model.candidate(index).name, max(3, 50 // len(rows))) for index in rows]
    ticks = tuple((float(position), name) for position, name in enumerate(names))
    return Chart((Panel((), (-0.6, len(rows) - 0.4), title, (0, 1), ticks, ()),), height=95)
