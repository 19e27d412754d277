"""Whether an author's text is true of every variant and, where it must, tells all that changes."""

from collections.abc import Iterator
from fractions import Fraction

from ..models.shared.batches import Recount
from ..reading.problems import InputError, Place, Problem
from ..reading.values import fold
from .placeholders import data_values, printed, recounts
from .quotations import exact, quotations, typed_out
from .scenario import Scenario
from .vary import Combination
from .vary_checks import clash, fixed_numbers

_NEEDS = "under scaffold: none the student has only your text"


def check_text(scenario: Scenario, simulated: list[Scenario]) -> None:
    """`simulated` holds some draws of other data, if the data are simulated."""
    problems = quotations(scenario.shared_texts, scenario) if simulated else []
    shown = printed(scenario.shared_texts, scenario.varied)
    if scenario.vary:
        problems += _of_varied(scenario, shown, simulated)
    if scenario.scaffold == "none" and simulated:
        problems += _untold(scenario, shown, _moving(simulated))
    if problems:
        raise InputError(problems)


def _moving(samples: list[Scenario]) -> set[str]:
    """The placeholders of the data that differ among these."""
    first, *others = map(data_values, samples)
    return {name for name in first if any(other.get(name) != first[name] for other in others)}


def _of_varied(scenario: Scenario, shown: set[str], simulated: list[Scenario]) -> list[Problem]:
    vary = scenario.vary
    assert vary
    names = {name.text: name for name in vary.names if name.size > 1}
    trials = {at: trial for at, trial in vary.trials(scenario) if isinstance(trial, Scenario)}
    moving, data = _moving([scenario, *trials.values()]), data_values(scenario)
    fixed = {value for _, value in fixed_numbers(vary.numbers)}
    # A number that the scenario also has elsewhere is that one, once the text has the varied one.
    mends: dict[Fraction | None, str] = {
        **{u.value: "" for u in vary.uses if u.names & names.keys() and u.value not in fixed},
        **{exact(data[key]): key for key in sorted(moving) if exact(data[key]) not in fixed},
    }
    for name in names.values():
        if (first := name.at(0).value) not in fixed or fold(name.text) not in shown:
            mends[first] = name.text
    problems = typed_out(scenario.shared_texts, mends, scenario.model.words.hypothesis)
    drawn = _moving(simulated) if simulated else set()
    problems += [Problem(n.place, clash(n)) for n in vary.names if fold(n.text) in shown & drawn]
    if scenario.scaffold == "none":
        problems += _unstated(scenario, shown, trials, moving | drawn)
    elif scenario.scaffold == "givens":
        problems += _withheld_likelihoods(scenario, shown)
    return problems


def _withheld_likelihoods(scenario: Scenario, shown: set[str]) -> Iterator[Problem]:
    assert scenario.vary
    if all(group.observed or group.uncertain for group in scenario.groups):
        return
    in_data = {name for use in scenario.vary.uses if use.node.role == "data" for name in use.names}
    for name in scenario.vary.names:
        if name.size > 1 and name.text in in_data and fold(name.text) not in shown:
            message = (
                "scaffold: givens leaves out typed likelihoods, and your text does not give "
                f"{name.text}. Put {{{{{name.text}}}}} in the intro or an ask, "
                "or use scaffold: steps."
            )
            yield Problem(name.place, message)


def _unstated(
    scenario: Scenario, shown: set[str], trials: dict[Combination, Scenario], moving: set[str]
) -> Iterator[Problem]:
    assert scenario.vary
    data_are_told = not any(_untold(scenario, shown, moving))
    for at, name in enumerate(scenario.vary.names):
        roles = {use.node.role for use in scenario.vary.uses if name.text in use.names}
        alone = [trial for values, trial in trials.items() if values[at] == sum(values)]
        if data_are_told and _moving([scenario, *alone]):
            roles -= {"data"}
        if name.size > 1 and fold(name.text) not in shown and roles - {"question"}:
            message = (
                f"{_NEEDS}, which does not give {name.text}. Put {{{{{name.text}}}}} in the intro "
                "or an ask, or use scaffold: givens."
            )
            yield Problem(name.place, message)


def _untold(scenario: Scenario, shown: set[str], moving: set[str]) -> Iterator[Problem]:
    parts = dict(recounts(scenario))
    in_steps = any(asked.after for asked in scenario.questions)
    resamples = any(asked.question.name == "bootstrap" for asked in scenario.questions)
    groups, is_split = scenario.groups, len(parts) > 1
    sum_will_do = "" in parts and not (
        groups[1:] or in_steps or resamples or scenario.model.layer_key
    )
    if sum_will_do and not _lacking("", parts[""], shown, moving, by_order=False):
        return
    places: dict[str, Place] = {f"{group.name}.": group.place for group in groups}
    for prefix, data in parts.items():
        if is_split and not prefix:
            continue
        by_order = (in_steps and not groups[0].batched) or (resamples and not data.counts)
        if lacking := _lacking(prefix, data, shown, moving, by_order=by_order):
            marks = " and ".join(f"{{{{{prefix}{name}}}}}" for name in lacking)
            message = (
                f"variants have other data, and {_NEEDS}, which does not give them. "
                f"Put {marks} in the intro or an ask, or use scaffold: givens."
            )
            yield Problem(places.get(prefix, groups[0].place), message)


def _lacking(
    prefix: str, data: Recount, shown: set[str], moving: set[str], *, by_order: bool
) -> list[str]:
    """The placeholders that would settle this part of the data."""

    def unknown(*names: str) -> list[str]:
        return [name for name in names if fold(prefix + name) in moving - shown]

    if len(data.results) > 1:
        return unknown(*data.results) if unknown("data") else []
    if not unknown("data") or (data.results and not unknown(*data.results)):
        return []
    if (by_order and data.order) or not (data.counts or data.measures):
        return ["data"]
    if not data.counts:
        return unknown(*data.measures)
    lacking = unknown(*data.counts, "total")[:-1]  # the last follows from the others
    return ["data"] if lacking and (data.total == 1 or lacking[3:]) else lacking
