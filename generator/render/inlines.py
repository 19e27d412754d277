"""What the writers of HTML, Typst and terminal text share about running text."""

import re
from collections.abc import Callable

from ..reading.shielding import unshield
from .blocks import Inline
from .formulas import symbols

_POWER = re.compile("(?<=×\xa010)([⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+)")
_LOWERED = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "−0123456789")


def with_powers(text: str, escape: Callable[[str], str], raised: str) -> str:
    """Escaped text, with each power of ten as a real superscript: `raised` has a {} for it."""
    if text.isascii():
        return text and escape(text)
    pieces = _POWER.split(unshield(text))
    return "".join(
        raised.format(escape(piece.translate(_LOWERED))) if position % 2 else escape(piece)
        for position, piece in enumerate(pieces)
        if piece
    )


def plain_text(words: Inline) -> str:
    return "".join(
        symbols(t.content)
        if t.type.startswith("math")
        else " "
        if t.type.endswith("break")
        else unshield(t.content)
        for t in words
    )
