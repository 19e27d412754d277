"""Results as CSV files in which no cell can run as a formula."""

import codecs
import csv
import io
from collections.abc import Iterable, Sequence
from itertools import chain, repeat, starmap

from ..inference.belief import Record
from ..inference.on_a_set import Rows
from ..lesson.results import Results

_NUMBER = "%.12g"
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "＝", "＋", "－", "＠")


def to_csv(table: Iterable[Sequence[object]]) -> bytes:
    return _written(map(_inert, row) for row in table)


def table_csv(results: Results) -> bytes:
    """Every row of the table under the first prior; for a density, its height at 101 points."""
    tables = {case.group.name: case.belief.table() for case in results.solutions[0].cases.each}
    # Groups whose beliefs are of different kinds have different columns.
    headings = list(dict.fromkeys(chain(*(next(iter(table)) for table in tables.values()))))
    first = ["group"] if any(tables) else []

    def rows(name: str, table: Iterable[Record]) -> Iterable[Iterable[object]]:
        columns = _columns(table)
        cells = (_inert_column(columns[h]) if h in columns else repeat(None) for h in headings)
        return zip(*[repeat(_inert(name))] * len(first), *cells, strict=False)

    body = chain.from_iterable(starmap(rows, tables.items()))
    return _written(chain([map(_inert, first + headings)], body))


def _written(rows: Iterable[Iterable[object]]) -> bytes:
    written = io.BytesIO()
    with io.TextIOWrapper(written, "utf-8", newline="") as text:
        csv.writer(text).writerows(rows)
        text.flush()
        data = written.getvalue()
    # Without the byte-order mark, Excel misreads every letter beyond ASCII.
    return data if data.isascii() else codecs.BOM_UTF8 + data


def _columns(table: Iterable[Record]) -> dict[str, list[object]]:
    if isinstance(table, Rows):
        return table.columns()
    records = list(table)
    return {heading: [record[heading] for record in records] for heading in records[0]}


def _inert_column(cells: list[object]) -> Iterable[object]:
    """A table may have millions of numbers, so a column of them is not checked cell by cell."""
    return map(_NUMBER.__mod__ if set(map(type, cells)) == {float} else _inert, cells)


def _inert(cell: object) -> object:
    if isinstance(cell, float):
        return _NUMBER % cell
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA_STARTS) else cell
