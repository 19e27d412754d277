"""A formula as LaTeX that needs nothing around it, for a learning platform's MathJax."""

import re

from ..reading.latex_source import DIGIT_COMMA, TAG, rewritten
from ..reading.shielding import SHIELDED, unshield

# Versions of MathJax disagree about these signs within \text, and agree about them outside it.
_SIGNS = {sign: "\\" + sign for sign in "#$%&_{}"} | {
    sign: rf"\unicode{{x{ord(sign):X}}}" for sign in "\\^~`"
}
_TEXT = re.compile(r"(\\text(?:rm|bf|it|sf|tt)?\s*)\{([^{}]*)\}")
_SIGN = re.compile(f"([{''.join(chr(SHIELDED[ord(sign)]) for sign in _SIGNS)}])")
_WITHIN_A_LINE = {
    "align": "aligned",
    "gather": "gathered",
    "multline": "gathered",
    "equation": "gathered",
}
_WHOLE_LINES = re.compile(rf"\\(begin|end)\{{({'|'.join(_WITHIN_A_LINE)})\*?\}}")
_SAME_AS = {"bm": r"\boldsymbol", "coloneqq": r"\mathrel{:=}", "notag": "", "nonumber": ""}
_EXTENSIONS = {"cancel": r"\\[bx]?cancel", "color": r"\\(text)?color"}


def for_mathjax(latex: str, *, display: bool) -> str:
    """With its brackets. Macros are expanded, or they would reach the page's other questions."""
    latex = rewritten(latex).replace(rf"\text{{{DIGIT_COMMA}}}", "{,}")
    latex = latex.replace(rf"\overset{{\text{{{TAG}}}}}", r"\qquad")
    latex = _WHOLE_LINES.sub(lambda found: rf"\{found[1]}{{{_WITHIN_A_LINE[found[2]]}}}", latex)
    latex = re.sub(r"\\([a-zA-Z]+|.)", lambda found: _SAME_AS.get(found[1], found[0]), latex)
    needed = [rf"\require{{{name}}}" for name, use in _EXTENSIONS.items() if re.search(use, latex)]
    latex = _SIGN.sub(lambda sign: _SIGNS[unshield(sign[0])], _TEXT.sub(_signs_outside, latex))
    style = r"\displaystyle " * display
    return rf"\({''.join(needed)}{style}{unshield(latex)} \)"


def _signs_outside(text: re.Match[str]) -> str:
    pieces = _SIGN.split(text[2])
    parts = (
        piece if at % 2 else f"{text[1]}{{{piece}}}" for at, piece in enumerate(pieces) if piece
    )
    return "{" + "".join(parts) + "}" if pieces[1:] else text[0]
