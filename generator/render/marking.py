"""The rows of answers.csv: each variant's data and the keys of its answers."""

from collections.abc import Iterator

from ..lesson.quotations import exact
from ..lesson.results import Results
from ..maths.keys import ChoiceKey, Key, NumberKey
from ..models.shared.base import Model
from ..models.shared.batches import Group, Recount

_ENTRIES_LISTED = 50


def marking_row(results: Results) -> dict[str, object]:
    scenario, solution = results.scenario, results.solutions[0]
    problem = f"{scenario.placed.number} " if scenario.placed else ""
    row: dict[str, object] = {problem + name: _varied(typed) for name, typed in scenario.varied}
    row |= {
        f"{problem}data{_of(group.name)}": _data(group, scenario.model) for group in scenario.groups
    }
    for number, (question, answers) in enumerate(
        zip(solution.questions, solution.answers, strict=True), 1
    ):
        part = problem.strip() + scenario.label(number).strip("().")
        for owner, answer in zip(solution.owners(question), answers, strict=True):
            for label, key in _columns(answer.key()):
                heading = f"{part} {question.name} {label}".strip() + _of(owner)
                row[heading] = float(key.value) if isinstance(key, NumberKey) else _entry(key)
    return row


def _of(group: str) -> str:
    return f" ({group})" if group else ""


def _columns(key: Key) -> Iterator[tuple[str, Key]]:
    if isinstance(key, NumberKey | ChoiceKey) or key.separator:
        yield "", key
    else:
        yield from key.parts


def _entry(key: Key) -> str:
    if isinstance(key, NumberKey):
        needed = key.value.value.adjusted() - key.resolution.value.adjusted() + 2
        return f"{float(key.value):.{min(max(6, needed), 15)}g}"
    if isinstance(key, ChoiceKey):
        return _listed(list(key.right), "; ")
    entries = [f"{label}: " * bool(label) + _entry(part) for label, part in key.parts]
    return _listed(entries, key.separator)


def _listed(entries: list[str], separator: str) -> str:
    return separator.join(entries[:_ENTRIES_LISTED] + ["…"] * (len(entries) > _ENTRIES_LISTED))


def _varied(typed: str) -> object:
    """As typed, unless a spreadsheet would take that for a date or a formula."""
    is_misread = "/" in typed or typed.startswith("-")
    return float(value) if is_misread and (value := exact(typed)) is not None else typed


def _data(group: Group, model: Model) -> str:
    if not (group.observed or group.uncertain):
        return "typed likelihoods"
    batches = [model.recount([batch]) for batch in group.batches]
    if group.uncertain:
        name, counts = next(iter(batches[0].counts.items()))
        return f"{name} {' or '.join(map(str, counts))} of {group.size}"
    order = batches[0].order if group.in_order else ()
    return "; ".join(map(_counts, batches)) + f" ({' '.join(order)})" * bool(order)


def _counts(data: Recount) -> str:
    if not data.counts:  # numbers, and no outcomes
        measures = data.measures or {"total": str(data.total)}
        return ", ".join(f"{name} {number}" for name, number in measures.items())
    return ", ".join(
        f"{name} {n}" for name, (n,) in data.counts.items() if n or len(data.counts) <= 2
    )
