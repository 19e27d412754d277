"""The blanks of a question as a quiz has them: with their words in HTML."""

from dataclasses import dataclass

from ...maths.tolerance import digits_to_keep
from ...render.blanks import Blank, NumberBlank, is_worth_asking
from ...render.inlines import plain_text
from ...render.platform_html import PlatformWriter


@dataclass(frozen=True)
class Mistake:
    value: float  # for a choice, its index
    tolerance: float
    sentence: str  # with no LaTeX, which pop-ups do not typeset


@dataclass(frozen=True)
class NumberGap:
    label: str
    value: float
    tolerance: float
    shown: str
    slips: list[Mistake]

    @property
    def digits(self) -> int:
        return digits_to_keep(self.value, self.tolerance)


@dataclass(frozen=True)
class ChoiceGap:
    label: str
    choices: list[str]  # plain text
    right: list[int]
    slips: list[Mistake]


Gap = NumberGap | ChoiceGap


def gaps(blanks: list[Blank], html: PlatformWriter) -> list[Gap]:
    """Moodle refuses a whole file for a choice of one."""
    return [_gap(blank, html) for blank in blanks if is_worth_asking(blank)]


def _gap(blank: Blank, html: PlatformWriter) -> Gap:
    label = str(html.inline(blank.label))
    slips = [
        Mistake(slip.value, slip.tolerance, str(html.text(plain_text(slip.sentence))))
        for slip in blank.slips
    ]
    if isinstance(blank, NumberBlank):
        return NumberGap(label, blank.value, blank.tolerance, blank.shown, slips)
    return ChoiceGap(label, blank.choices, blank.right, slips)
