"""matplotlib's SVG, made small and given the colours of the page, the paper or a card."""

import re
from functools import lru_cache
from html import escape

from ..charts.chart import Chart
from .palette import ROLES, STAND_INS, Palette

FONTS = "'Libertinus Serif', 'DejaVu Serif', serif"
_COMMON_FONTS = "'Times New Roman', Times, 'Liberation Serif', serif"  # as wide as it was measured
_TAG = re.compile(r"<(?!/|text)[^>]+>")
_STAND_IN = re.compile("|".join(STAND_INS.values()))
_BLANKS = {colour: f"\0{role}\0" for role, colour in STAND_INS.items()}
_NAME = re.compile(r'(id="|href="#|url\(#)([^")]+)')
_BREAK = re.compile(r"\n *")
_WORDS = re.compile(r'<g id="(\w+)">(<text( style="[^"]*").*?</g>)')
_MARKERS = re.compile(r'<g>(<use [^>]*?( style="[^"]*").*?</g>)')
_FONT = re.compile(r"font-family: [^;\"]*;? ?")
_NAMESPACES = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'


def for_page(chart: Chart, palette: Palette, name: str, alt: str) -> str:
    """To be inlined: it follows the page's theme, and its ids are its own."""
    box, body = _tidied(chart, palette)
    body = _fill(body, {role: f"var(--{role})" for role in ROLES}, name)
    return f'<svg viewBox="{box}" role="img" aria-label="{escape(alt)}">{body}</svg>'


def for_paper(chart: Chart, palette: Palette) -> str:
    box, body = _tidied(chart, palette)
    style = f'font-family="{FONTS}" stroke-linejoin="round"'
    body = _fill(body, dict(palette) | {"paper": "#fff"}, "m")
    return f'<svg {_NAMESPACES} viewBox="{box}" {style}>{body}</svg>'


def for_file(chart: Chart, palette: Palette, alt: str) -> str:
    """To stand alone: it has a size and a white ground, and asks for a font that anyone has."""
    width, height = size(chart, palette)
    box, body = _tidied(chart, palette)
    body = _fill(body, dict(palette) | {"paper": "#ffffff"}, "m")
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        f'<svg {_NAMESPACES} width="{width:g}pt" height="{height:g}pt" viewBox="{box}" role="img" '
        f'font-family="{_COMMON_FONTS}" stroke-linejoin="round"><title>{escape(alt)}</title>'
        f'<rect width="{width:g}" height="{height:g}" fill="#ffffff"/>{body}</svg>\n'
    )


def size(chart: Chart, palette: Palette) -> tuple[float, float]:
    """Its width and height in points."""
    _, _, width, height = map(float, _tidied(chart, palette)[0].split())
    return width, height


def for_card(chart: Chart, light: Palette, dark: Palette) -> str:
    box, body = _tidied(chart, light)
    themes = [";".join(f"--{role}:{colour}" for role, colour in theme) for theme in (light, dark)]
    style = f"svg{{{themes[0]}}}@media(prefers-color-scheme:dark){{svg{{{themes[1]}}}}}"
    body = _fill(body, {role: f"var(--{role})" for role in ROLES}, "m")
    return f'<svg {_NAMESPACES} viewBox="{box}"><style>{style}</style>{body}</svg>'


def _fill(body: str, colours: dict[str, str], name: str) -> str:
    for role, colour in colours.items():
        body = body.replace(f"\0{role}\0", colour)
    return body.replace("\0", name)


@lru_cache(maxsize=64)
def _tidied(chart: Chart, palette: Palette) -> tuple[str, str]:
    """The view box and the content, with NULs where colours and the prefix of ids will go."""
    from .figures import draw_chart  # matplotlib is the slowest import, and only figures need it

    drawn = draw_chart(chart, palette)
    box = re.search(r'viewBox="([^"]+)"', drawn)
    assert box
    body = drawn[drawn.index("</defs>") + len("</defs>") : drawn.rindex("</svg>")]
    # Only matplotlib breaks lines. After a path's first point, "L" goes without saying.
    body = _BREAK.sub("", body.replace(" \nL ", " "))
    body = _MARKERS.sub(_markers, _WORDS.sub(_words, body))
    names: dict[str, int] = {}

    def tidy(tag: re.Match[str]) -> str:
        """Only tags are touched, never the authors' text between them."""
        text = _NAME.sub(lambda m: f"{m[1]}\0-{names.setdefault(m[2], len(names))}", tag[0])
        return _STAND_IN.sub(lambda m: _BLANKS[m[0]], text)

    return box[1], _TAG.sub(tidy, body)


def _words(group: re.Match[str]) -> str:
    """With their anchor and their style said once."""
    anchor, members, style = group.groups()
    opening = f'<g text-anchor="{anchor}"{_FONT.sub("", style)}>'
    return opening + members.replace(f"<text{style}", "<text")


def _markers(group: re.Match[str]) -> str:
    members, style = group.groups()
    return f"<g{style}>{members.replace(style, '')}"
