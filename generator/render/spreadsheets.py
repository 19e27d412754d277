"""Results as CSV files in which no cell can run as a formula."""

import codecs
import csv
import io
from collections.abc import Iterable, Sequence
from itertools import chain

from ..lesson.results import Results

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "＝", "＋", "－", "＠")


def to_csv(table: Iterable[Sequence[object]]) -> bytes:
    written = io.BytesIO()
    with io.TextIOWrapper(written, "utf-8", newline="") as text:
        csv.writer(text).writerows(map(_inert, row) for row in table)
        text.flush()
        data = written.getvalue()
    # Without the byte-order mark, Excel misreads every letter beyond ASCII.
    return data if data.isascii() else codecs.BOM_UTF8 + data


def table_csv(results: Results) -> bytes:
    """Every row of the table under the first prior; for a density, its height at 101 points."""
    tables = {case.group.name: case.belief.table() for case in results.solutions[0].cases.each}
    # Groups whose beliefs are of different kinds have different columns.
    headings = list(dict.fromkeys(chain(*(next(iter(table)) for table in tables.values()))))
    first = ["group"] if any(tables) else []
    rows = (
        [name] * len(first) + list(map(record.get, headings))
        for name, table in tables.items()
        for record in table
    )
    return to_csv(chain([first + headings], rows))


def _inert(cell: object) -> object:
    if isinstance(cell, float):
        return f"{cell:.12g}"
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA_STARTS) else cell
