"""The rows of answers.csv: each variant's data and answers."""

from ..compute.record import answer_records
from ..compute.results import Results
from ..scenario.model import Group, Scenario

_ORDER_LISTED = 100
_VALUES_LISTED = 50


def marking_header(scenario: Scenario) -> list[object]:
    names = [f" ({group.name})" if group.name else "" for group in scenario.groups]
    header: list[object] = ["variant", *(f"data{name}" for name in names)]
    for number, question in enumerate(scenario.questions, 1):
        header += [
            f"{number} {question.kind}{name}"
            for name in ([""] if question.compares_groups else names)
        ]
    return header


def marking_row(variant: int, results: Results) -> list[object]:
    scenario, analysis = results.scenario, results.analyses[0]
    row: list[object] = [variant, *(_data(group, scenario) for group in scenario.groups)]
    for position, question in enumerate(scenario.questions):
        holders = (
            [analysis.comparisons]
            if question.compares_groups
            else [c.answers for c in analysis.cases]
        )
        for answers in holders:
            value = answer_records({position: answers[position]}, scenario)[0]["value"]
            row.append(value if isinstance(value, int | float) else _cell(value))
    return row


def _data(group: Group, scenario: Scenario) -> str:
    if uncertain := group.uncertain:
        counts = " or ".join(str(count) for count, _ in uncertain.weights)
        return f"{scenario.outcomes[0]} {counts} of {uncertain.trials}"
    batches = (
        ", ".join(
            f"{o} {n}"
            for o, n in zip(scenario.outcomes, t.counts, strict=True)
            if n or len(t.counts) == 2
        )
        for t in group.tallies
    )
    order = group.order if group.order and len(group.order) <= _ORDER_LISTED else ()
    return "; ".join(batches) + (
        f" ({' '.join(scenario.outcomes[o] for o in order)})" if order else ""
    )


def _cell(value: object) -> str:
    if isinstance(value, dict):
        value = [f"{key}: {_cell(item)}" for key, item in value.items()]
    if isinstance(value, list):
        items = [
            " to ".join(map(_cell, v)) if isinstance(v, list) else _cell(v)
            for v in value[:_VALUES_LISTED]
        ]
        return "; ".join(items + ["…"] * (len(value) > _VALUES_LISTED))
    return (
        f"{value:.6g}" if isinstance(value, float) else "undefined" if value is None else str(value)
    )
