"""Outcomes from one column of a CSV file, as spreadsheets save them."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from . import limits
from .outcomes import Spellings
from .problems import Place, Problems, closest, quoted, suggestion
from .values import fold

_SEPARATORS = ",;\t|"
_ROWS_BEFORE_HEADER = 100
_FAULTS_SHOWN = 10
_COUNT_HEADINGS = {"count", "counts", "n", "freq", "frequency", "total", "tally"}
_NAME_THE_COLUMN = "say which column holds the outcomes: {file: flips.csv, column: result}."


@dataclass(frozen=True)
class _Header:
    separator: str
    line: int  # 0 where a single column has no header
    names: list[str]
    position: int


def read_column(
    path: Path, column: str | None, spellings: Spellings, place: Place
) -> tuple[list[int], int]:
    """The outcomes in order, and the number of empty cells that were left out."""
    text = _text(path, place)
    header = _find_header(text, column, spellings, place)
    position, width = header.position, len(header.names)
    flags_second = spellings.names.get(header.names[position]) == 1 and spellings.takes_digits
    order: list[int] = []
    empty = 0
    problems = Problems()
    for line, row in _rows(text, header.separator, path):
        if line <= header.line:
            continue
        cell = row[position].strip() if position < len(row) else ""
        outcome = spellings.one(cell)
        fault = None
        if len(row) > width and any(extra.strip() for extra in row[width:]):
            fault = (
                f"this row has more cells than the header. Quote any {header.separator!r} in them."
            )
        elif cell and position and row[0].strip().lower() in ("total", "sum"):
            fault = "this row is a total, not an observation. Delete it."
        elif outcome is None:
            fault = cell and spellings.complaint(cell) + " Leave a cell empty to skip it."
            empty += any(other.strip() for other in row)
        elif flags_second and cell[0].isdigit():
            first, second = spellings.outcomes
            raise place.error(
                f"1 stands for the first outcome, {first}, but this column of ones and zeros is "
                f"named {second}. If 1 means {second}, write outcomes: [{second}, {first}]."
            )
        else:
            order.append(outcome)
        if fault:
            offset = sum(len(before) + 1 for before in row[:position])
            problems.add(Place(str(path), line, offset + 1, header.separator.join(row)), fault)
        if len(problems.found) == _FAULTS_SHOWN or len(order) > limits.OUTCOMES_IN_ORDER:
            break
    problems.raise_any()
    if not order:
        raise place.error(f"{quoted(path.name)} has no outcomes under its header.")
    others = {*header.names[:position], *header.names[position + 1 :]}
    if others & _COUNT_HEADINGS and len(order) == len(set(order)):
        raise place.error(
            f"{quoted(path.name)} looks like a table of counts, but each row is read as one "
            "observation. Type the counts under data, as in {heads: 30, tails: 10}."
        )
    return order, empty


def _text(path: Path, place: Place) -> str:
    from charset_normalizer import from_bytes

    if path.stat().st_size > limits.CSV_MB * limits.MB:
        raise place.error(f"{quoted(path.name)} is larger than the limit of {limits.CSV_MB} MB.")
    decoded = from_bytes(path.read_bytes()).best()
    if decoded is None or path.suffix.lower() in (".xlsx", ".xls", ".ods", ".numbers"):
        raise place.error(f"{quoted(path.name)} is not a text file. Save the sheet as CSV.")
    return str(decoded)


def _rows(text: str, separator: str, path: Path | None = None) -> Iterator[tuple[int, list[str]]]:
    """Each row with its line. With a `path`, a stray quote is a fault and not a long cell."""
    lines = io.StringIO(text, newline="")
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=bool(path))
    line = 1
    try:
        for row in reader:
            yield line, row
            line = reader.line_num + 1
    except csv.Error as error:
        if path:
            message = f'this row cannot be read as CSV ({error}). Look for a stray ".'
            raise Place(str(path), line).error(message) from None


def _find_header(text: str, column: str | None, spellings: Spellings, place: Place) -> _Header:
    """A title may hold the column's name too, so the best guess has outcomes right beneath it."""
    guesses = []
    headings: list[str] = []
    for separator in _SEPARATORS:
        rows = islice(_rows(text[:100_000], separator), 2 * _ROWS_BEFORE_HEADER)
        filled = [(line, row) for line, row in rows if any(cell.strip() for cell in row)]
        if column is None and filled and len(filled[0][1]) == 1:
            return _lone_column(filled, separator, spellings, place)
        for at, (line, row) in enumerate(filled[:_ROWS_BEFORE_HEADER]):
            names = [fold(cell) for cell in row]
            if at < 5:
                headings += [cell.strip() for cell in row if not re.search("[,;\t|]", cell)]
            if column and fold(column) in names:
                position = names.index(fold(column))
                below = [r[position] for _, r in filled[at + 1 : at + 4] if position < len(r)]
                fits = [spellings.one(cell) is not None for cell in below if cell.strip()]
                score = (fits[:1] == [True], -line, len(row))
                guesses.append((score, _Header(separator, line, names, position)))
        if column is None:
            raise place.error(_NAME_THE_COLUMN)
    if not guesses:
        advice = suggestion(column or "", dict.fromkeys(filter(None, headings)))
        raise place.error(f"the file has no column {quoted(column or '')}. {advice}")
    header = max(guesses, key=lambda guess: guess[0])[1]
    if header.names.count(header.names[header.position]) > 1:
        raise place.error(f"the file has two columns named {quoted(column or '')}. Rename one.")
    return header


def _lone_column(
    filled: list[tuple[int, list[str]]], separator: str, spellings: Spellings, place: Place
) -> _Header:
    """Its first row is a header if it is clearly no outcome, and data if it is like the rest."""
    line, (first,) = filled[0]
    rest = [row[0].strip() for _, row in filled[1:]]
    if spellings.one(first) is not None:
        if rest and all(cell[:1].isdigit() for cell in rest) and not first.strip()[0].isdigit():
            raise place.error(_NAME_THE_COLUMN)
    elif re.search("[;\t|]", first):
        raise place.error(_NAME_THE_COLUMN)
    elif len(first.strip()) > 1 and not closest(first, spellings.outcomes, 0.75):
        return _Header(separator, line, [fold(first)], 0)
    return _Header(separator, 0, [""], 0)
