"""The same problem with other data."""

from collections.abc import Hashable
from dataclasses import replace

import numpy as np

from ..inference.simulation import draw_group
from ..models.shared.batches import Group
from ..reading.problems import InputError
from .placeholders import filled
from .quotations import quotations
from .results import solve
from .scenario import Scenario

_PATIENCE = 2000  # draws in a row that bring nothing new, before repeats are accepted
_TOO_FEW = (
    "nearly all its weight is on what holds too few items for a sample of this size, or would "
    "not finish it. Give the others more weight."
)


def variants(scenario: Scenario, wanted: int, seed: int | tuple[int, int]) -> list[Scenario]:
    """Up to `wanted` scenarios that differ in their data, and in their counts where they can."""
    scenario, random = _for_other_data(scenario), np.random.default_rng(seed)
    by_counts: dict[Hashable, Scenario] = {}
    reordered: dict[Hashable, Scenario] = {}
    seen = set()
    misses, obstacle, blamed = 0, _TOO_FEW, scenario.groups[0]
    while len(by_counts) < wanted and misses < _PATIENCE:
        groups = tuple(draw_group(scenario, group, random) for group in scenario.groups)
        data = tuple(group.batches for group in groups)
        misses += 1 + sum(group.size for group in groups if group.in_order) // 1000
        pairs = zip(groups, scenario.groups, strict=True)
        unfinished = [group for group, real in pairs if _plan(group) != _plan(real)]
        blamed = unfinished[0] if unfinished else blamed
        if data in seen or unfinished:  # an urn may hold too few, and a run may never end
            continue
        seen.add(data)
        variant = filled(replace(scenario, groups=groups))
        if (counts := without_order(variant)) in by_counts:
            reordered[data] = variant
        elif fault := _fault(variant):
            obstacle = f"the data drawn cannot be used, because {fault}"
        else:
            by_counts[counts], misses = variant, 0
    if not by_counts:
        raise scenario.prior_of(blamed).place.error(
            f"there are no variants. They draw the truth from this prior, and {obstacle}"
        )
    return [*by_counts.values(), *reordered.values()][:wanted]


def can_vary(scenario: Scenario) -> bool:
    return all(group.observed or group.uncertain for group in scenario.groups)


def repeats(drawn: list[Scenario], count: int) -> list[str]:
    counts = set(map(without_order, drawn))
    if len(counts) == count:
        return []
    remark = (
        f"At this sample size the model gave only {len(counts)} different sets of counts, "
        f"so some of the {count} variants share their answers."
    )
    if len(drawn) < count:
        return [f"{remark} Only {len(drawn)} have distinct data; the rest are repeats."]
    return [f"{remark} Their outcomes are in different orders."]


def without_order(scenario: Scenario) -> Hashable:
    return tuple(scenario.model.gist(batch) for group in scenario.groups for batch in group.batches)


def _plan(group: Group) -> list[Hashable]:
    return [batch.plan for batch in group.batches]


def _for_other_data(scenario: Scenario) -> Scenario:
    for group in scenario.groups:
        if not (group.observed or group.uncertain):
            raise group.place.error("typed likelihoods have no model to draw other data from.")
    if problems := quotations(scenario.shared_texts, scenario):
        raise InputError(problems)
    # Notes and the credit speak of the author's own data, so they would be false of a variant's.
    scenario = scenario.as_typed or scenario
    questions = tuple(replace(asked, note=None) for asked in scenario.questions)
    return replace(scenario, questions=questions, outro=None, credit=None, simulated=True)


def _fault(scenario: Scenario) -> str | None:
    """Data drawn under the first prior may be impossible under another, or void a question."""
    try:
        solve(scenario)
    except InputError as error:
        return error.problems[0].message
    return None
