"""How wide a table is on paper. Typst could measure it, but that takes as long as setting it."""

from string import ascii_lowercase, digits

from .blocks import Cell, Number, Table
from .inlines import plain_text

# In digits, and never less than a text face needs.
_WIDTHS = {
    **dict.fromkeys(ascii_lowercase.replace("m", "").replace("w", "") + "×−<>=θ", 1.2),
    **dict.fromkeys(digits, 1.0),
    **dict.fromkeys("ijlt.,:()/ \xa0⁻⁰¹²³⁴⁵⁶⁷⁸⁹", 0.75),
}
_WIDEST, _BOLD = 2.2, 1.1
_LEVEL = {"text", "em_open", "em_close", "strong_open", "strong_close"}  # no taller than a line


def least_width(table: Table) -> int:
    """In characters, with every line broken that can be."""

    def width(cell: Cell) -> int:
        if isinstance(cell, Number):
            return len(cell.text + cell.fraction)
        return min(36, max(map(len, plain_text(cell or []).split()), default=0))

    columns = zip(table.head, *(row.cells for row in table.rows), strict=True)
    return sum(max(map(width, column)) + 2 for column in columns)


def unbroken_width(table: Table) -> float | None:
    """In digits, what is sure to leave each row one line high. None if no width is."""
    body = [row.cells for row in table.rows]
    words = [cell for cells in body for cell in cells if isinstance(cell, list)]
    if not body or any(token.type not in _LEVEL for cell in words for token in cell):
        return None
    rows = [table.head, *body, *([table.foot.cells] if table.foot else [])]
    first, *others = (max(map(_width, column)) for column in zip(*rows, strict=True))
    if any(None in cells for cells in body):  # columns to fill in are equally wide
        widest = max((_width(cell) for cells in body for cell in cells[1:]), default=0)
        others = [widest] * len(others)
    return _BOLD * (first + sum(others))


def _width(cell: Cell) -> float:
    if isinstance(cell, Number):
        indent, text = cell.indent, cell.text + (cell.fraction and f"({cell.fraction})")
    else:
        indent, text = 0, plain_text(cell or [])
    return indent + sum(_WIDTHS.get(character, _WIDEST) for character in text)
