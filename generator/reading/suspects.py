"""Which repairs to try on which lines, given where a problem was noticed."""

import re
from collections.abc import Iterator

from . import repairs
from .nodes import Source
from .repairs import Repair, indent_of
from .slips import swallowed_lines

_REACH = 100  # lines searched on each side of a problem
_OPENS_A_BLOCK = re.compile(r"( *(?:- +)?)[^#]*?: +[|>][-+\d]*\s*(#.*)?$")

Edit = dict[int, Repair]  # by line


def edits_near(source: Source, noticed: list[int], *, is_yaml: bool) -> Iterator[tuple[Edit, bool]]:
    """The edits worth trying, the likeliest first, and whether each is plain from its own line."""
    lines = source.lines
    noticed = [min(n, len(lines) - 1) for n in noticed[:5]]
    reach = {n for at in noticed for n in range(max(0, at - _REACH), min(len(lines), at + _REACH))}
    written = [n for n in sorted(reach) if not re.match(r"\s*(#|$)|---", lines[n])]
    near = sorted(written, key=lambda n: min(abs(n - at) for at in noticed))
    prose = _in_blocks(lines, written)
    settings = [n for n in near if n not in prose]

    tabbed = [n for n in near if lines[n].lstrip(" ").startswith("\t")]
    yield from ((edit, True) for edit in _evident(lines, settings, tabbed))

    for text in source.long_texts:
        if not text.style and text.line in noticed and text.column == indent_of(lines[text.line]):
            bare = [
                n for n in (text.line, *text.later_lines) if lines[n].strip()[:1] not in ("", "-")
            ]
            if bare:
                yield {n: repairs.dashed(lines[n], text.column) for n in bare}, False

    odd = [n for n in near if indent_of(lines[n]) % 2 or lines[n].startswith("- ")]
    beside = [n for at in noticed for n in [n for n in written if n <= at][::-1][:4]]
    beside += [n for at in noticed for n in [n for n in written if n > at][:3]]
    beside += [at - 1 for at in noticed if at and lines[at - 1].startswith("#")]  # a heading
    # The first line of a text, if it has lost its indent, may read as a key a long way down.
    beside += [n for n in settings if n and _OPENS_A_BLOCK.match(lines[n - 1])]
    movable = [n for n in dict.fromkeys(odd + beside) if n not in tabbed]
    for n in movable:
        if n in odd:
            yield from ((edit, False) for edit in _moved(lines, n))
    # In good YAML, a line that drew no complaint is not retyped to suit one that did.
    for n in settings:
        if n in noticed or not is_yaml:
            yield from (({n: r}, False) for r in repairs.punctuated(lines[n], quoting=not is_yaml))
    for n in sorted(movable, reverse=True):
        if n not in prose:
            yield from ((edit, False) for edit in _with_dash(lines, n))
    for n in movable:
        if n not in odd:
            yield from ((edit, False) for edit in _moved(lines, n))
    for n in settings:
        if re.match(r" +\w+:", lines[n]):
            yield {n: repairs.indented(lines[n], 0)}, False
    held = swallowed_lines(source) if is_yaml else []
    yield from ((edit, False) for edit in freed(lines, held))


def _evident(lines: list[str], settings: list[int], tabbed: list[int]) -> Iterator[Edit]:
    """One line at a time, and then all, since whoever pastes one bullet pastes several."""
    evident = {n: repair for n in settings if (repair := repairs.evident(lines[n]))}
    yield from ({n: repair} for n, repair in evident.items())
    if len(evident) > 1:
        yield evident
    for some in [*([n] for n in tabbed[:3]), *([tabbed] if len(tabbed) > 1 else [])]:
        for width in (2, 4, 0):
            yield {n: repair for n in some if (repair := repairs.untabbed(lines[n], width))}


def _in_blocks(lines: list[str], numbers: list[int]) -> set[int]:
    """The lines of texts under a | or >, judged by eye since the file may not be YAML."""
    inside, margin = set(), None
    for n in numbers:
        if margin is not None and indent_of(lines[n]) > margin:
            inside.add(n)
        else:
            opening = _OPENS_A_BLOCK.match(lines[n][:200])
            margin = len(opening[1]) if opening else None
    return inside


def _margins(lines: list[str], number: int) -> list[int]:
    """The indents in use round a line, and those that would come next, nearest to its own first."""
    around = [line for line in lines[max(0, number - 8) : number + 3] if line.strip()]
    own = indent_of(lines[number])
    used = {indent_of(line) for line in around}
    return sorted({0, 2, *used, *(m + 2 for m in used)}, key=lambda m: (m % 2, abs(m - own), m))


def _moved(lines: list[str], number: int) -> Iterator[Edit]:
    line = lines[number]
    margins = [m for m in _margins(lines, number) if m != indent_of(line)]
    if line.lstrip().startswith("- "):  # a list may start at the margin, but seldom does
        margins.sort(key=lambda m: m == 0)
    return ({number: repairs.indented(line, spaces)} for spaces in margins)


def _with_dash(lines: list[str], number: int) -> Iterator[Edit]:
    # With a dash, an ask that belongs to the question above would become one of its own.
    if not lines[number].lstrip().startswith(("-", "ask:")):
        for spaces in sorted(_margins(lines, number), key=lambda m: m == 0):
            yield {number: repairs.dashed(lines[number], spaces)}


def freed(lines: list[str], swallowed: list[int]) -> Iterator[Edit]:
    for n in swallowed:
        line = lines[n]
        if not line.lstrip().startswith("- ") and (repair := repairs.evident(line)):
            line = repair.line
        for spaces in _margins(lines, n):
            if spaces < indent_of(line):
                is_bare = not re.match(r" *(- |\w+:)", line)
                yield {n: (repairs.dashed if is_bare else repairs.indented)(line, spaces)}
