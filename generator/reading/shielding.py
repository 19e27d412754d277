"""Authors' plain text, kept from being taken for markup.

It passes through Markdown and LaTeX with its punctuation moved to private-use code points. Each
writer moves it back and escapes it once. Right-to-left text is also isolated from its neighbours.
"""

import re
import string

from .scripts import isolated

SHIELDED = {ord(mark): 0xF0000 + ord(mark) for mark in string.punctuation}
_UNSHIELDED = {hidden: mark for mark, hidden in SHIELDED.items()}
HIDDEN = re.compile("[\U000f0021-\U000f007e]+")  # seeking these is quicker than translating all


def shield(text: str) -> str:
    return isolated(hide_punctuation(text))


def hide_punctuation(text: str) -> str:
    return text.translate(SHIELDED)


def unshield(text: str) -> str:
    return text if text.isascii() else HIDDEN.sub(lambda run: run[0].translate(_UNSHIELDED), text)
