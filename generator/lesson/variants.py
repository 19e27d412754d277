"""The same problem with other numbers or other data."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice

import numpy as np

from ..reading.problems import InputError
from .likeness import Likeness, Published, without_order
from .placeholders import filled
from .results import solve
from .scenario import Scenario
from .spreading import PATIENCE, Search, plans, with_other_data
from .telling import check_text

Seed = int | tuple[int, ...]

_TRIAL_DRAWS = 60  # to see which parts of the data change
_ENOUGH = 5  # variants to share out, rather than use the rounds of a practice page
_TOO_FEW = (
    "nearly all its weight is on what holds too few items for a sample of this size, or would "
    "not finish it. Give the others more weight."
)


def variants(
    scenario: Scenario, wanted: int, seed: Seed, shunned: Published | None = None
) -> list[Scenario]:
    """Up to `wanted` different scenarios. Asking for more changes none of them.

    They are unlike what is `shunned`, as far as others can be found.
    """
    vary = scenario.vary
    simulate = vary.simulate if vary else "prior"
    check_text(scenario, _trial_draws(scenario, simulate) if simulate else [])
    # Notes and the credit speak of the author's own numbers, so they would be false of a variant's.
    typed = scenario.as_typed or scenario
    plain = replace(
        scenario,
        title=typed.title,
        intro=typed.intro,
        outro=None,
        credit=None,
        questions=tuple(replace(asked, note=None) for asked in typed.questions),
        simulated=bool(simulate),
        vary=None,
        as_typed=None,
        shared_texts=(),
        givens=(),
    )
    if not vary and scenario.placed is None:
        drawn = _by_counts(plain, wanted, np.random.default_rng(seed))
    else:
        drawn = _searched(
            partial(Search, plain, vary, simulate), wanted, seed, shunned or Published()
        )
    return [replace(filled(variant), as_typed=None) for variant in drawn]


def can_vary(scenario: Scenario) -> bool:
    """Whether it has numbers to vary, or a model to draw other data from."""
    if scenario.vary:
        return True
    try:
        return bool(_trial_draws(scenario, "prior", 1))
    except InputError:
        return False


def repeats(drawn: Sequence[Scenario], count: int, besides: bool = False) -> list[str]:
    """What the author should hear of these variants, if `count` are handed out.

    `besides` says that published numbers were skipped.
    """
    how, remarks = drawn[-1].drawn, []
    distinct = how.answers if how else len(set(map(without_order, drawn)))
    if how and how.skipped:
        remarks.append(f"Variants skip what cannot be used, as happens {how.skipped}")
    if distinct >= count:
        return remarks
    source = "The values under vary" if drawn[0].varied else "At this sample size the model"
    sets = "1 set" if how and distinct == 1 else f"{distinct} different sets"
    remark = (
        f"{source} gave only {sets} of {'answers' if how else 'counts'}"
        f"{' besides those in the site' * besides}, "
        f"so some of the {count} variants share their answers."
    )
    if len(drawn) < count:
        have = "has" if how and not drawn[1:] else "have"
        what = "numbers" if drawn[0].varied else "data"
        remark += f" Only {len(drawn)} {have} distinct {what}; the rest are repeats."
    elif not how:
        remark += " Their outcomes are in different orders."
    if how and how.avoided:
        remark += " Those with a tie, or an answer of 0 or 1 or nearly so, were left out."
    return [*remarks, remark]


def in_the_site(dealt: Sequence[Scenario], published: Published) -> list[str]:
    """A remark on those whose answers a student could look up."""
    found = [str(n) for n, variant in enumerate(dealt, 1) if published.has(variant)]
    if not (published.whole and found):
        return []
    *others, last = found
    which = f"Variants {', '.join(others)} and {last} have" if others else f"Variant {last} has"
    which = "Every variant has" if len(found) == len(dealt) else which
    whose = "those of the practice page" if published.practised else "the lesson's own"
    if dealt[0].placed:
        advice = "There are too few others. For an exam, give it more values under vary."
    else:
        advice = "For an exam, put it on a sheet, whose variants skip them."
    return [f"{which} answers that are in the site: {whose}. {advice}"]


def _trial_draws(scenario: Scenario, belief: str, count: int = 0) -> list[Scenario]:
    for group in scenario.groups:
        if not (group.observed or group.uncertain):
            raise group.place.error(
                "typed likelihoods have no model to draw other data from. "
                "To change them in each variant, give them names under vary."
            )
    is_needed = scenario.vary or scenario.scaffold == "none"
    is_long = any(group.steps > 1000 for group in scenario.groups)
    count = count or (1 if not is_needed else 3 if is_long else _TRIAL_DRAWS)
    random = np.random.default_rng(0)
    drawn = (with_other_data(scenario, belief, random) for _ in range(count))
    return [scenario, *(each for each in drawn if plans(each) == plans(scenario))]


def _searched(
    start: Callable[[np.random.Generator, Likeness], Search],
    wanted: int,
    seed: Seed,
    shunned: Published,
) -> list[Scenario]:
    """Each attempt shuns less, and the fewest that will do for it never depends on `wanted`."""
    attempts = {shunned.whole: _ENOUGH, shunned.written: 1, frozenset(): 1}
    for unwanted, fewest in attempts.items():
        search = start(np.random.default_rng(seed), unwanted)
        if len(drawn := list(islice(search.variants(), max(wanted, fewest)))) >= fewest:
            *others, last = drawn[:wanted]
            assert last.drawn
            if drawn[wanted:]:
                return [*others, last]
            return [*others, search.with_findings(last, last.drawn.likeness)]
    raise _none_left(search)


def _by_counts(scenario: Scenario, wanted: int, random: np.random.Generator) -> list[Scenario]:
    """In the order drawn, with those that differ only in the order of their outcomes last."""
    by_counts: dict[Hashable, Scenario] = {}
    reordered: list[Scenario] = []
    seen = set()
    misses, obstacle, blamed = 0, _TOO_FEW, scenario.groups[0]
    while len(by_counts) < wanted and misses < PATIENCE:
        variant = with_other_data(scenario, "prior", random)
        data = tuple(group.batches for group in variant.groups)
        misses += 1 + sum(group.size for group in variant.groups if group.in_order) // 1000
        each = zip(variant.groups, plans(variant), plans(scenario), strict=True)
        unfinished = [group for group, plan, real in each if plan != real]
        blamed = unfinished[0] if unfinished else blamed
        if data in seen or unfinished:
            continue
        seen.add(data)
        if (counts := without_order(variant)) in by_counts:
            reordered.append(variant)
        elif fault := _fault(variant):
            obstacle = f"the data drawn cannot be used, because {fault}"
        else:
            by_counts[counts], misses = variant, 0
    if not by_counts:
        raise scenario.prior_of(blamed).place.error(
            f"there are no variants. They draw the truth from this prior, and {obstacle}"
        )
    return [*by_counts.values(), *reordered][:wanted]


def _fault(scenario: Scenario) -> str | None:
    """Data drawn under the first prior may be impossible under another, or void a question."""
    try:
        solve(scenario)
    except InputError as error:
        return error.problems[0].message
    return None


def _none_left(search: Search) -> InputError:
    if search.vary and search.skipped and not search.obstacle:
        return search.vary.place.error(
            f"there are no variants, since none of the values tried can be used: {search.skips()}"
        )
    obstacle = _TOO_FEW
    if search.obstacle:
        obstacle = f"the data drawn cannot be used, because {search.obstacle.message}"
    return search.plain.prior_of(search.plain.groups[0]).place.error(
        f"there are no variants. They draw the truth from this {search.simulate}, and {obstacle}"
    )
