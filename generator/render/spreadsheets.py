"""Results as CSV files in which no cell can run as a formula."""

import csv
import io
from collections.abc import Iterable, Sequence

import numpy as np

from ..compute.record import rows
from ..compute.results import Case, Results
from ..compute.update import BetaUpdate

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "＝", "＋", "－", "＠")


def to_csv(table: Iterable[Sequence[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([_inert(cell) for cell in row] for row in table)
    # Without the byte-order mark, Excel misreads every letter beyond ASCII.
    return text.getvalue().encode("ascii" if text.getvalue().isascii() else "utf-8-sig")


def table_csv(results: Results) -> bytes:
    """Every row of the table under the first prior; for a density, its height at 101 points."""
    table: list[Sequence[object]] = []
    for case in results.analyses[0].cases:
        records = _records(case)
        group = [case.group.name] if case.group.name else []
        if not table:
            table.append(["group"] * len(group) + list(records[0]))
        table += [[*group, *record.values()] for record in records]
    return to_csv(table)


def _records(case: Case) -> list[dict[str, object]]:
    belief = case.belief
    if isinstance(belief, BetaUpdate):
        biases = np.arange(101) / 100
        columns = (biases, belief.before.density(biases), belief.after.density(biases))
        points = [[x if np.isfinite(x) else None for x in column.tolist()] for column in columns]
        names = ("bias", "prior_density", "posterior_density")
        return [dict(zip(names, point, strict=True)) for point in zip(*points, strict=True)]
    records = rows(case)
    for record in records:
        likelihood, posterior = record["likelihood"], record.pop("posterior")
        record["product"] = None if likelihood is None else likelihood * record["prior"]
        record["posterior"] = posterior
    return records


def _inert(cell: object) -> object:
    if isinstance(cell, float):
        return f"{cell:.12g}"
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA_STARTS) else cell
