"""The dialect of Markdown and LaTeX that authors and templates write."""

import html
import re
import string
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from math_core import LatexToMathML

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

# Authors' plain text passes through Markdown and LaTeX with its punctuation moved to private-use
# code points, where neither can take it for markup. Each writer moves it back and escapes it once.
SHIELDED = {ord(mark): 0xF0000 + ord(mark) for mark in string.punctuation}
_UNSHIELDED = {hidden: mark for mark, hidden in SHIELDED.items()}
_TEXT_ARGUMENT = re.compile(r"(\\text(?:rm|bf|it|sf|tt)?\s*\{)((?:\\.|[^{}\\])*)\}")
_LITERAL_IN_TEXT = re.compile(r"""\\(?:text\w+|[ ,;])|(\\[\\#$%&_{}]|[\\"#$%&_^@'`])""")
_THOUSANDS = re.compile(r'(?<=\d)</mn><mo(?: lspace="0")? rspace="0">,</mo><mn>(?=\d{3})')
_HTML_ENTITY = re.compile(r"&(?!amp;|lt;|gt;|quot;)\w+;")  # which XML parsers do not know

_converter = LatexToMathML(fancy_error=False)


def shield(text: str) -> str:
    return text.translate(SHIELDED)


def unshield(text: str) -> str:
    return text if text.isascii() else text.translate(_UNSHIELDED)


@cache
def parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt
    from mdit_py_plugins.dollarmath import dollarmath_plugin

    markdown = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
    # No space inside the dollars and no digit outside them, so "$5 or $10" stays text.
    return markdown.use(
        dollarmath_plugin,
        allow_labels=False,
        allow_space=False,
        allow_digits=False,
        double_inline=True,
    )


@lru_cache(maxsize=4096)
def mathml(latex: str, *, display: bool) -> str:
    """Shielded MathML. Raises math_core.LatexError."""

    def as_typed(text: re.Match[str]) -> str:
        kept = _LITERAL_IN_TEXT.sub(lambda m: shield(m[1][-1]) if m[1] else m[0], text[2])
        return f"{text[1]}{kept}}}"

    # To LaTeX a bare % starts a comment, which would silently drop the rest of the formula.
    latex = re.sub(r"(?<!\\)%", r"\\%", _TEXT_ARGUMENT.sub(as_typed, latex))
    markup = _converter.convert_with_local_state(latex, displaystyle=display)
    return _HTML_ENTITY.sub(lambda entity: html.unescape(entity[0]), _THOUSANDS.sub(",", markup))
