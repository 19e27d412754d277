"""The cells of a data file as outcomes."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice

from .file_cells import as_yaml, heading, plain, tidy
from .file_record import FileRecord
from .file_request import Request
from .file_selection import Selection, select
from .file_table import CellKind
from .outcomes import Spellings
from .problems import Problems, closest, quoted

_FAULTS_SHOWN = 10
_OF_A_COIN = ("heads", "tails")
_MOST_STRAYS = 0.25  # of the rows, in a column that has two outcomes


@dataclass(frozen=True)
class FileOutcomes:
    name: str  # of the group, under `by`
    counts: tuple[int, ...]
    order: tuple[int, ...] | None  # a table of counts has none
    record: FileRecord


def read_outcomes(request: Request, spellings: Spellings) -> list[FileOutcomes]:
    for meaning in request.codes.values():
        if spellings.one(meaning.text) is None:
            raise meaning.place.error(spellings.complaint(meaning.text))
    if request.decimal:
        raise request.decimal.place.error("this column holds outcomes. Remove the key decimal.")
    kind = CellKind(
        fits=lambda cell: _outcome(spellings, cell) is not None,
        nearly_fits=lambda cell: bool(closest(cell, spellings.outcomes, 0.75)),
    )
    return list(map(partial(_outcomes, request, spellings), select(request, kind)))


def _outcome(spellings: Spellings, cell: str) -> int | None:
    outcome = spellings.one(cell)
    return spellings.one(plain(cell)) if outcome is None else outcome


def _outcomes(request: Request, spellings: Spellings, chosen: Selection) -> FileOutcomes:
    outcomes: dict[str, int] = {}
    unknown: list[str] = []
    digits: dict[str, tuple[str, str]] = {}
    for cell, meaning in chosen.meanings.items():
        outcome = _outcome(spellings, meaning)
        is_digit = (
            spellings.takes_digits
            and plain(cell) in {"0", "1"} - request.codes.keys()
            and heading(cell) not in spellings.names
        )
        # Beside the codes 1 and 2, a 0 is more likely to be a missing answer than an outcome.
        if outcome is None or (is_digit and request.codes):
            unknown.append(cell)
            if len(unknown) == _FAULTS_SHOWN:
                break
        else:
            outcomes[cell] = outcome
            if is_digit:
                digits[heading(cell)] = tidy(cell), spellings.outcomes[outcome]
    if not (outcomes or request.codes) and spellings.outcomes == _OF_A_COIN:
        _offer_outcomes(request, chosen)
    problems = Problems()
    for cell, place in chosen.places(unknown):
        problems.add(place, _complaint(request, spellings, chosen, cell))
    problems.raise_any()
    if digits and spellings.names.get(heading(chosen.record.column)) == 1:
        first, second = spellings.outcomes
        raise request.place.error(
            f"1 stands for the first outcome, {first}, but this column of ones and zeros is "
            f"named {second}. If 1 means {second}, add codes: {{1: {second}, 0: {first}}} "
            f"or write outcomes: [{second}, {first}]."
        )
    order = tuple(map(outcomes.__getitem__, chosen.cells))
    seen = Counter(order if chosen.counts is None else ())
    for outcome, count in zip(order, chosen.counts or (), strict=False):
        seen[outcome] += count
    outcome_of = {chosen.meanings[cell]: outcome for cell, outcome in outcomes.items()}
    codes = ((code, spellings.outcomes[outcome_of[text]]) for code, text in chosen.record.meanings)
    meanings = (*codes, *sorted(digits.values(), reverse=True))
    return FileOutcomes(
        chosen.name,
        tuple(seen[outcome] for outcome in range(len(spellings.outcomes))),
        order if chosen.counts is None else None,
        replace(chosen.record, meanings=meanings),
    )


def _offer_outcomes(request: Request, chosen: Selection) -> None:
    """A column of two words needs them as its outcomes, and no codes for heads and tails."""
    rows: Counter[str] = Counter()
    for cell, count in Counter(chosen.cells).items():
        rows[heading(cell)] += count
    for initial in [cell for cell in rows if len(cell) == 1]:
        if len(words := [cell for cell in rows if cell[1:] and cell[0] == initial]) == 1:
            rows[words[0]] += rows.pop(initial)
    commonest = dict(rows.most_common(2))
    pair = sorted(commonest, key=lambda cell: (cell not in ("yes", "y"), cell in ("no", "n")))
    is_named = all(cell[0].isalpha() and not closest(cell, _OF_A_COIN) for cell in pair)
    if pair[1:] and is_named and sum(commonest.values()) >= (1 - _MOST_STRAYS) * rows.total():
        first, second = map(as_yaml, pair)
        raise request.place.error(
            f"this column has {quoted(pair[0])} and {quoted(pair[1])}, but the outcomes are heads "
            f"and tails. Add the line outcomes: [{first}, {second}]. The lesson is about the "
            "chance of the first." + chosen.table.grid.doubt
        )


def _complaint(request: Request, spellings: Spellings, chosen: Selection, cell: str) -> str:
    typed, rows = tidy(cell), chosen.cells.count(cell)
    if request.codes:
        message = f"{quoted(typed)} is not one of the codes. Add it to them if it is an outcome."
    elif closest(typed, spellings.outcomes):
        message = spellings.complaint(typed)
    else:
        message = (
            f"{quoted(typed)} is not one of the outcomes. If this is the right column, "
            f"say what its cells mean, as in {_codes_to_try(spellings, chosen, typed)}."
        )
    if rows > 1:
        message += f" It is in {rows:,} rows."
    if not closest(typed, spellings.outcomes):
        message += f" Only if it is no observation, leave it out with ignore: [{as_yaml(typed)}]."
    return message + chosen.table.grid.doubt


def _codes_to_try(spellings: Spellings, chosen: Selection, typed: str) -> str:
    """Which cell is which outcome is the author's to say, so no pairing is offered to copy."""
    first = islice(chosen.meanings, 100)
    cells = {plain(c): tidy(c) for c in first if heading(c) not in spellings.names}
    shown = sorted(cells.values()) if len(cells) <= 4 else [typed]
    pairs = ", ".join(f"{as_yaml(cell)}: OUTCOME" for cell in shown)
    names = " or ".join(spellings.outcomes) if len(spellings.outcomes) <= 4 else "its name"
    return f"codes: {{{pairs}}}, with {names} for OUTCOME"
