"""A YAML file without its comments, which authors take to be private."""

import re
from collections.abc import Iterator

import yaml

_GONE = "\0"  # no file that has been read holds one
_COMMENT = re.compile(r"#.*")


def without_comments(text: str) -> str:
    lines = _marked(text).splitlines(keepends=True)
    kept = [line for line in lines if not line.lstrip(" \t").startswith(_GONE)]
    return "".join(map(_cut, kept))


def comments_blanked(text: str) -> str:
    """With every other character at its line and column."""
    return _marked(text).replace(_GONE, "")


def _cut(line: str) -> str:
    before, _, after = line.partition(_GONE)
    return before.rstrip(" \t") + after


def _marked(text: str) -> str:
    if "#" not in text:
        return text
    pieces, at = [], 0
    for start, end in _values(text):
        pieces += [_COMMENT.sub(_GONE, text[at:start]), text[start:end]]
        at = end
    return "".join(pieces) + _COMMENT.sub(_GONE, text[at:])


def _values(text: str) -> Iterator[tuple[int, int]]:
    """Where each scalar starts and ends. Anywhere else, a # starts a comment."""
    for token in yaml.scan(text, yaml.CBaseLoader):
        if isinstance(token, yaml.ScalarToken):
            assert token.start_mark and token.end_mark
            start, end = token.start_mark.index, token.end_mark.index
            if token.style in ("|", ">"):  # the line of the | may have a comment
                start += len(text[start:end].partition("\n")[0])
            yield start, end
