"""Moodle's embedded answers: gaps such as {2:NUMERICAL:=0.311:0.003}, and the text around them."""

import re
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from html import escape
from math import inf, lcm

from ...maths.tolerance import digits_within
from ...render.platform_html import IMAGES, as_text
from .gaps import ChoiceGap, Gap, NumberGap

FILES = "@@PLUGINFILE@@/"
_MOST_WEIGHT = 10_000  # Moodle stores a question's marks in five digits
_MOST_BUTTONS = 12
_SMALLEST = 1e-20  # Moodle widens every tolerance by 1e-28
_TAG = re.compile("(<[^>]*>)")
_SYNTAX = re.compile(r"[{}$]|@(?=@)|(?<=\\)\[")
# Moodle draws (n), (h), 8-) and the like as pictures. A bracket after a backslash marks math.
_SMILEY = re.compile(r"(?<!\\)\((?=[a-zA-Z ]+\))|(?<=[:;8BVPx|^}])-|(?<=:)[()]|(?<=:o)\)")
_GAP_SYNTAX = re.compile(r"[#~{}\\=%]")


def inert(html: str) -> str:
    """HTML in which Moodle finds our images, and no gap, file or smiley in an author's text."""
    pieces = _TAG.split(str(html))
    pieces[::2] = [_SMILEY.sub(_entity, text) for text in pieces[::2]]
    # Its filter for math would wrap a \( within an attribute too.
    pieces[1::2] = [tag.replace("\\", "&#92;") for tag in pieces[1::2]]
    return _SYNTAX.sub(_entity, "".join(pieces)).replace(IMAGES, FILES)


def weights(marks: Sequence[Fraction]) -> list[int]:
    """Whole numbers in the same proportions: the marks themselves, if they are whole."""
    scale = min(Fraction(lcm(*(each.denominator for each in marks))), _MOST_WEIGHT / sum(marks))
    return [max(1, round(each * scale)) for each in marks]


def written(gap: Gap, weight: int) -> str:
    return _number(gap, weight) if isinstance(gap, NumberGap) else _choice(gap, weight)


def _number(gap: NumberGap, weight: int) -> str:
    power = Decimal(gap.value).adjusted() if 0 < abs(gap.value) < _SMALLEST else 0

    def within(value: float, tolerance: float) -> str:
        digits = digits_within(value, tolerance / 1000, 6)
        return f"{value / 10.0**power:.{digits}g}:{tolerance / 10.0**power:.6g}"

    answers = ["=" + within(gap.value, gap.tolerance)]
    slips = [slip for slip in gap.slips if _can_be_told(slip.value / 10.0**power)]
    answers += [f"%0%{within(s.value, s.tolerance)}#{_quoted(s.sentence)}" for s in slips]
    unit = f" ×\xa010<sup>−{-power}</sup>" if power else ""
    return f"{{{weight}:NUMERICAL:{'~'.join(answers)}}}{unit}"


def _can_be_told(number: float) -> bool:
    return not number or _SMALLEST <= abs(number) < inf


def _choice(gap: ChoiceGap, weight: int) -> str:
    has_buttons = len(gap.choices) <= _MOST_BUTTONS
    feedback = {slip.value: "#" + _quoted(slip.sentence) for slip in gap.slips}
    answers = [
        ("=" if at in gap.right else "%0%")
        + _quoted(as_text(choice) if has_buttons else escape(choice))
        + feedback.get(at, "")
        for at, choice in enumerate(gap.choices)
    ]
    return f"{{{weight}:{'MULTICHOICE_V' if has_buttons else 'MULTICHOICE'}:{'~'.join(answers)}}}"


def _quoted(html: str) -> str:
    """Moodle decodes a gap's entities once, and then reads \\# and \\} as escapes."""
    html = inert(html).replace("\\", "&#92;")
    return _GAP_SYNTAX.sub(_entity, html.replace("&", "&amp;"))


def _entity(sign: re.Match[str]) -> str:
    return f"&#{ord(sign[0])};"
