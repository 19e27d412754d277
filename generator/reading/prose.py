"""Authors' Markdown: its links, images and slips are checked where they were typed."""

import re
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from . import values
from .authored import Link, Prose
from .delimiters import formulas_in, with_formulas
from .folders import SCENARIO_SUFFIXES, local_file
from .images import check_image
from .losses import losses
from .markup import parse, walk
from .nodes import Node, Scalar
from .problems import Place, Problems
from .scripts import isolated
from .shielding import hide_punctuation

_ELSEWHERE = re.compile(r"[a-zA-Z][a-zA-Z0-9+.-]+:|//")
# Valid Markdown that would print as it stands, where the author surely meant something else.
_SLIPS = [
    (
        re.compile(
            r"(?m)^ *(publish: *(exercise|practice|draft)|replace: *false|digits: *\d+"
            r"|prior: *(uniform|triangular)"
            r"|(priors?|questions|show|misread|hidden_layer|outcomes|words): *([\[{].*[\]}])?"
            r") *(#.*)?$"
        ),
        "this setting is indented, so it is part of the text above and has no effect. "
        "Start it at the left margin or, to print it, put it between backticks.",
    ),
    (
        re.compile(r"\]\([^()<>\"']* [^()<>\"']*\.\w{3,4}\)"),
        "a file name with a space needs angle brackets, as in ![A coin](<my coin.png>).",
    ),
    (
        re.compile(r"(?m)^\$\$|\$\$ *$|(?<!\\)\\(begin|end)\{\w+\*?\}|^\\[\[\]] *$"),
        "this formula lacks its start or its end. Put $$ on a line of its own before it and "
        "after it or, to print it as typed, put it between backticks.",
    ),
    (
        re.compile(r"(?<!\\)\$(?!\d)[^$\n]*\\[a-zA-Z]{2}[^$\n]*(?<!\\)\$|\$ +\w+ *[=<>^][^$\n]*\$"),
        "math must touch its dollar signs, and no digit may: write $2\\theta$, with no space "
        "inside them. For a plain dollar sign, write \\$.",
    ),
    (
        re.compile(r"(?<![\\\w:])\\(?!begin|end)[a-zA-Z]{2,}\{"),
        "LaTeX works only in math. Put it between dollar signs or, to print it as typed, "
        "between backticks.",
    ),
    (
        re.compile(r"\{#eq-[\w-]+\}"),
        "a label goes straight after the closing $$ of its equation, on the same line.",
    ),
    (
        re.compile(r"(?m)(?<=\n)[ |:]*-+:? *\|[-:| ]*$"),
        "a table needs as many cells in this row of dashes as in the header above it.",
    ),
]


def read_wording(node: Node) -> str:
    """A question in the author's words: plain text, shielded, in which only math is live."""
    return isolated(with_formulas(values.line(node, "ask"), _literal, str))


def _literal(text: str) -> str:
    return hide_punctuation(text.replace("\\$", "$"))


def read_prose(node: Node, folder: Path, course: Path) -> Prose | None:
    """All is checked but the formulas, which depend on the lesson's other texts."""
    if values.is_blank(node):
        return None
    markdown = values.text(node, "this")
    problems = Problems()
    links = []
    env: dict[str, Any] = {}
    blocks = parse(markdown, env)
    for fragment, lines, message in losses(blocks, env):
        problems.add(place_of(fragment, node, lines), message)
    for block in blocks:
        if block.type == "inline":
            problems.attempt(_check_slips, block.content, node, block.map)
        for token in walk([block]):
            with problems.gathering():
                if token.type == "image":
                    links.append(
                        _image(str(token.attrs["src"]), token.content, node, folder, course)
                    )
                elif token.type == "link_open":
                    links += _link(str(token.attrs["href"]), node, folder, course)
    problems.raise_any()
    return Prose(markdown, tuple(links))


def place_of(fragment: str, node: Node, lines: list[int] | None = None) -> Place:
    """`lines` are those of the Markdown that hold the fragment."""
    first = node.line
    if lines and isinstance(node, Scalar) and node.style == "|":
        first += lines[0] + 1
    typed = fragment.strip().split("\n")[0]
    label = re.search(r"\{(eq-[\w-]+)\}", typed)
    found = node.source.find(typed, first) or (label and node.source.find(label[1], first))
    return found or node.source.place(first, node.column if first == node.line else 0)


def _check_slips(paragraph: str, node: Node, lines: list[int] | None) -> None:
    for formula in reversed(list(formulas_in(paragraph))):
        paragraph = f"{paragraph[: formula.start]}\0{paragraph[formula.end :]}"
    text = re.sub(r"(?s)(`+).*?\1", "\0", paragraph)
    for pattern, message in _SLIPS:
        if slip := pattern.search(text):
            raise place_of(slip[0].partition("\0")[0], node, lines).error(message)


def _link(href: str, node: Node, folder: Path, course: Path) -> list[Link]:
    place = place_of(unquote(href), node)
    if not href:
        raise node.place.error("a link here has no address between its round brackets.")
    if _ELSEWHERE.match(href) or href.startswith("#"):
        return []
    path = unquote(href.partition("#")[0])
    if path.startswith("www."):
        raise place.error(f"start a link to another site with https://, as in https://{path}.")
    suffix = Path(path).suffix.lower()
    if suffix in ("", *SCENARIO_SUFFIXES) or path.endswith(("/", "index.html")):
        return [Link(href, place, None)]
    return [Link(href, place, local_file(path, folder, course, place))]


def _image(href: str, description: str, node: Node, folder: Path, course: Path) -> Link:
    place = place_of(unquote(href), node)
    if _ELSEWHERE.match(href):
        raise place.error("a lesson loads nothing from other sites. Save the image in the course.")
    name = local_file(unquote(href), folder, course, place)
    check_image(name, course, place)
    if not description.strip():
        raise place.error(
            f"describe the image for those who cannot see it: ![A bent coin]({href})."
        )
    return Link(href, place, name, is_image=True)
