"""HTML for a learning platform, whose page has none of our styles, scripts or addresses."""

import hashlib
import re
from collections.abc import Iterable
from html import escape
from pathlib import PurePath
from urllib.parse import urlsplit

from markdown_it.token import Token
from markupsafe import Markup

from ..reading.authored import Link
from ..reading.images import public_copy
from . import svg
from .blocks import Figure
from .html import HtmlWriter
from .inlines import plain_text, with_powers
from .mathjax import for_mathjax
from .templating import Templates

IMAGES = "\0images/"  # before each image's name. No scenario can hold a NUL, so none can forge it
# MathJax looks for these in running text, but not across the edge of an element.
_STARTS_MATH = re.compile(r"[\\$]")


def as_text(text: str) -> str:
    return _STARTS_MATH.sub(r"<span>\g<0></span>", with_powers(text, escape, "<sup>{}</sup>"))


class PlatformWriter(HtmlWriter):
    _template = "web/quiz.html.j2"

    def __init__(self, templates: Templates, links: Iterable[Link]) -> None:
        super().__init__(templates, templates.paper_palette, {})
        self._course = templates.course
        self._local = {link.href: link for link in links if link.file and link.is_image}
        self._link_works = False
        self.images: dict[str, bytes] = {}

    def text(self, text: str) -> Markup:
        return Markup(as_text(text))

    def _figure(self, figure: Figure) -> str:
        address = self._keep(
            svg.for_file(figure.chart(), self._palette, figure.alt).encode(), ".svg"
        )
        return str(self._macros.figure(figure, address))

    def _token(self, token: Token) -> str:
        if token.type == "link_open":
            self._link_works = bool(urlsplit(str(token.attrs["href"])).scheme)
        if token.tag == "a" and not self._link_works:
            return ""
        if token.type == "image":
            return self._image(token)
        return super()._token(token)

    def _image(self, token: Token) -> str:
        address = str(token.attrs["src"])
        if link := self._local.get(address):
            data = public_copy(self._course / str(link.file), link.place)
            address = self._keep(data, PurePath(str(link.file)).suffix.lower())
        alt = plain_text(token.children or [])
        return str(self._macros.image(address, alt, token.attrs.get("title")))

    def _keep(self, image: bytes, suffix: str) -> str:
        """Named by its content, so that one name never stands for two images or hints at either."""
        name = hashlib.sha256(image).hexdigest()[:16] + suffix
        self.images[name] = image
        return IMAGES + name

    def _tied(self, formula: str, stop: str) -> str:
        return f"{formula}{stop}"  # a platform has none of our styles

    def _formula(self, latex: str, *, display: bool) -> str:
        math = Markup(escape(for_mathjax(latex, display=display), quote=False))
        return str(self._macros.formula(math) if display else math)

    def _footnote_mark(self, mark: Token) -> str:
        if mark.children is not None:
            self._footnotes.append(("", "", mark))
        return f"<sup>[{mark.meta['number']}]</sup>"

    def _footnote_list(self) -> Markup:
        """Without links, whose targets would clash where several questions share a page."""
        notes, self._footnotes = self._footnotes, []
        listed = [(mark.meta["number"], self.inline(mark.children or [])) for *_, mark in notes]
        return Markup(self._macros.footnotes(listed) if listed else "")
