"""Typst source to a tagged PDF, the same bytes on any machine."""

import importlib.util
import io
import re
import tempfile
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import typst

from ..reading.course import Course
from ..reading.folders import course_part
from ..reading.problems import Place
from .formulas import typst_string as string
from .palette import Palette
from .templating import Templates

_PROBE = '#set document(title: "probe")\n'
_DOTS_PER_INCH = 400
_PAPER_MB, _SLIDES_MB = 0.45, 1.7  # for each kilobyte of source; drawings take next to none
_REMEMBERED = 10  # documents, whose layout Typst keeps in case they come again


@dataclass(frozen=True)
class Booklet:
    """A run of pages with its own title and page numbers."""

    title: str
    kind: str  # lesson, page, worksheet, key or slides
    body: str
    variant: int | None = None

    @property
    def megabytes(self) -> float:
        """About what Typst needs to set it."""
        kilobytes = len(re.sub("<svg.*?</svg>", "", self.body, flags=re.DOTALL)) / 1000
        return kilobytes * (_SLIDES_MB if self.kind == "slides" else _PAPER_MB)


def typeset(
    booklets: list[Booklet],
    templates: Templates,
    course: Course,
    palette: Palette,
    images: Mapping[str, bytes],
    place: Place,
) -> bytes:
    language, _, region = course.language.partition("-")
    settings = {
        "title": booklets[0].title,
        "kind": booklets[0].kind,
        "course": course.title,
        "author": course.author,
        "language": language.lower(),
        "region": region if len(region) == 2 and region.isalpha() else "",
        "paper": "us-letter" if course.paper == "letter" else "a4",
    }
    styles = [
        "paper/shared.typ",
        f"paper/{'slides' if settings['kind'] == 'slides' else 'style'}.typ",
    ]
    source = [
        f"#let colours = ({''.join(f'{role}:rgb({string(code)}),' for role, code in palette)})",
        f"#let settings = ({''.join(f'{key}:{string(text)},' for key, text in settings.items())})",
        *map(templates.read, styles),
        *(f"#sheet({booklet.variant or 'none'})[{booklet.body}]" for booklet in booklets),
    ]
    try:
        return _compile("\n".join(source), templates, images)
    except typst.TypstError as error:
        for style in map(templates.path, styles):
            if style.parent.parent != templates.folders[-1]:
                place = Place(str(style))
        raise place.error(f"the PDF cannot be typeset: {error.message}.") from None


def free_memory(templates: Templates) -> None:
    """Typst cannot be told to forget its last documents, but empty ones push them out."""
    for _ in range(_REMEMBERED + 1):
        _compiler(templates).compile(b" ", format="svg")


def to_png(drawing: str, width: float, templates: Templates) -> bytes:
    """An SVG on white, in the fonts of the PDFs, to be printed `width` points wide."""
    from PIL import Image

    source = (
        "#set page(width:auto,height:auto,margin:0pt);"
        f'#image(bytes({string(drawing)}),format:"svg",width:{width}pt)'
    )
    png = _compiler(templates).compile(source.encode(), format="png", ppi=_DOTS_PER_INCH)
    sized = io.BytesIO()
    assert isinstance(png, bytes)
    Image.open(io.BytesIO(png)).convert("RGB").save(sized, "PNG", dpi=(_DOTS_PER_INCH,) * 2)
    return sized.getvalue()


def unprintable(text: str, templates: Templates) -> list[str]:
    """The characters of this text that no available font has."""

    def missing(characters: list[str]) -> list[str]:
        try:
            body = "".join(f"#{string(c)}; " for c in characters)
            _compile(_PROBE + body, templates, {})
        except typst.TypstError:
            half = len(characters) // 2
            return missing(characters[:half]) or missing(characters[half:]) if half else characters
        return []

    unusual = [c for c in dict.fromkeys(text) if c > "\u017f" and c not in "‘’“”–—…×θ−"]
    return missing(unusual) if unusual else []


def image_name(number: int, path: Path) -> str:
    """Typst tells every kind but SVG by its content."""
    return f"image{number}" + ".svg" * (path.suffix.lower() == ".svg")


def image_fault(name: str, data: bytes, templates: Templates) -> str | None:
    try:
        _compile(f'{_PROBE}#image("{name}", alt: "probe")', templates, {name: data})
    except typst.TypstError as error:
        return str(error.message)
    return None


def _compile(source: str, templates: Templates, images: Mapping[str, bytes]) -> bytes:
    # Typst can read what lies under its root, so the root holds the images and nothing else.
    with tempfile.TemporaryDirectory() as root:
        for name, data in images.items():
            Path(root, name).write_bytes(data)
        compiler = _compiler(templates)
        pdf = compiler.compile(source.encode(), root=root, format="pdf", pdf_standards=["ua-1"])
    assert isinstance(pdf, bytes)
    return pdf


@lru_cache(maxsize=2)
def _compiler(templates: Templates) -> typst.Compiler:
    """With Typst's own fonts, then matplotlib's DejaVu, then the course's. Never the system's."""
    fonts = typst.Fonts(include_system_fonts=False, font_paths=list(_font_folders(templates)))
    return typst.Compiler(font_paths=fonts)


def _font_folders(templates: Templates) -> Iterable[str]:
    spec = importlib.util.find_spec("matplotlib")
    assert spec and spec.origin
    # Not the whole folder: it has a last-resort font that shows any character as a box.
    bundled = Path(spec.origin).parent / "mpl-data" / "fonts" / "ttf"
    yield from map(str, sorted(bundled.glob("DejaVuS[ae][nr][si]*.ttf")))
    yield str(course_part(templates.course, "fonts"))
