"""Outcomes from one column of a CSV file, as spreadsheets save them."""

import csv
import io
import re
from itertools import islice
from pathlib import Path

from . import limits
from .outcomes import Spellings
from .problems import Place, Problems, quoted, suggestion
from .values import fold

_SEPARATORS = ",;\t|"
_ROWS_BEFORE_HEADER = 100
_FAULTS_SHOWN = 10


def read_column(
    path: Path, column: str | None, spellings: Spellings, place: Place
) -> tuple[list[int], int]:
    """The outcomes in order, and the number of empty cells that were left out."""
    text = _text(path, place)
    try:
        separator, header_line, position, width = _find_header(text, column, spellings, place)
        rows = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
        order: list[int] = []
        empty = 0
        problems = Problems()
        for row in rows:
            if rows.line_num <= header_line:
                continue
            cell = row[position].strip() if position < len(row) else ""
            outcome = spellings.one(cell)
            fault = None
            if len(row) > width and any(extra.strip() for extra in row[width:]):
                fault = f"this row has more cells than the header. Quote any {separator!r} in them."
            elif outcome is not None:
                order.append(outcome)
            elif cell:
                fault = spellings.complaint(cell) + " Leave a cell empty to skip it."
            else:
                empty += any(other.strip() for other in row)
            if fault:
                offset = sum(len(before) + 1 for before in row[:position])
                at = Place(str(path), rows.line_num, offset + 1, separator.join(row))
                problems.add(at, fault)
            if len(problems.found) == _FAULTS_SHOWN or len(order) > limits.OUTCOMES_IN_ORDER:
                break
    except csv.Error as error:
        raise place.error(f"{quoted(path.name)} cannot be read as CSV: {error}.") from None
    problems.raise_any()
    if not order:
        raise place.error(f"{quoted(path.name)} has no outcomes under its header.")
    return order, empty


def _text(path: Path, place: Place) -> str:
    from charset_normalizer import from_bytes

    if path.stat().st_size > limits.CSV_MB * limits.MB:
        raise place.error(f"{quoted(path.name)} is larger than the limit of {limits.CSV_MB} MB.")
    decoded = from_bytes(path.read_bytes()).best()
    if decoded is None:
        raise place.error(f"{quoted(path.name)} is not a text file. Save the sheet as CSV.")
    return str(decoded)


def _find_header(
    text: str, column: str | None, spellings: Spellings, place: Place
) -> tuple[str, int, int, int]:
    """The separator, the header's line, the column's position and the header's width.

    A title above the header may hold the column's name too, so the best guess is the one with
    outcomes right beneath it.
    """
    guesses = []
    headings: list[str] = []
    start = text[:100_000]
    for separator in _SEPARATORS:
        reader = csv.reader(
            io.StringIO(start, newline=""), delimiter=separator, skipinitialspace=True
        )
        rows = [(reader.line_num, row) for row in islice(reader, 2 * _ROWS_BEFORE_HEADER)]
        filled = [(line, row) for line, row in rows if any(cell.strip() for cell in row)]
        if column is None and filled and spellings.one(filled[0][1][0]) is not None:
            filled.insert(0, (0, [""]))
        for at, (line, row) in enumerate(filled[:_ROWS_BEFORE_HEADER]):
            names = [fold(cell) for cell in row]
            if at < 5:
                headings += [cell.strip() for cell in row if not re.search("[,;\t|]", cell)]
            if column is None and len(row) > 1:
                break
            if column is None or fold(column) in names:
                position = 0 if column is None else names.index(fold(column))
                below = [r[position] for _, r in filled[at + 1 : at + 4] if position < len(r)]
                fits = [spellings.one(cell) is not None for cell in below if cell.strip()]
                repeated = names.count(names[position]) > 1
                score = (fits[:1] == [True], -line, len(row))
                guesses.append((score, repeated, (separator, line, position, len(row))))
    if column is None and not any(score[0] for score, _, _ in guesses):
        raise place.error("say which column holds the outcomes: {file: flips.csv, column: result}.")
    if not guesses:
        advice = suggestion(column or "", dict.fromkeys(filter(None, headings)))
        raise place.error(f"the file has no column {quoted(column or '')}. {advice}")
    _, repeated, header = max(guesses, key=lambda guess: guess[0])
    if repeated:
        raise place.error(f"the file has two columns named {quoted(column or '')}. Rename one.")
    return header
