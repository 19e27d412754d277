"""Lines, markers and words put straight onto matplotlib's SVG renderer.

Its Figure and Axes are left out: they take many times as long to import and to draw, in finding
a layout that is fixed here anyway. Places are in points, from the bottom left.
"""

import io
import warnings
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import PurePath
from typing import Literal

import matplotlib
import numpy as np
from matplotlib.backend_bases import GraphicsContextBase, RendererBase
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.colors import to_rgb, to_rgba
from matplotlib.font_manager import FontProperties
from matplotlib.markers import MarkerStyle
from matplotlib.path import Path
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D, Bbox
from numpy.typing import ArrayLike

from ..maths.amounts import Floats
from .palette import STAND_INS

SMALL, LARGE = 11.5, 12.5  # sizes of type
Box = tuple[float, float, float, float]  # left, bottom, right, top
_SETTINGS = {"svg.fonttype": "none", "svg.hashsalt": "bentcoin"}
_ANCHORS = {"left": "start", "center": "middle", "right": "end"}
_AS_GIVEN = Affine2D()
_PLACES = 2  # of decimals
_MARKER_EDGE = 0.9
_IMAGE_SIDE = 400  # pixels


@dataclass(frozen=True)
class Ink:
    """How a shape is painted. Colours are named by their roles."""

    line: str = "ink"
    width: float = 0
    dashes: tuple[float, ...] = ()  # in widths of the line
    cap: Literal["butt", "projecting"] = "butt"
    join: Literal["round", "miter"] = "round"
    fill: str = ""
    opacity: float = 1  # of the fill


class Pen:
    def __init__(self, width: float, height: float) -> None:
        self._height = round(height, _PLACES)
        self._written = io.StringIO()
        self._svg = RendererSVG(  # type: ignore[no-untyped-call]
            width,
            self._height,
            self._written,
            metadata=dict.fromkeys(("Date", "Creator", "Format", "Type")),
        )
        self._renderer: RendererBase = self._svg  # the same, with its types
        self._words: dict[tuple[str, float, str], list[tuple[float, float, str]]] = {}

    def shape(self, points: ArrayLike, ink: Ink, within: Box | None = None) -> None:
        """A line through the points, which lifts wherever one is not a number."""
        places = _rounded(points)
        path, context = Path(places), _context(ink)
        if within and _crosses(places, within, ink.width):
            context.set_clip_rectangle(Bbox.from_extents(*_rounded(within)))
        if ink.fill and path.should_simplify:  # the renderer does this only for bare lines
            path = path.cleaned(remove_nans=True, simplify=True)
        fill = to_rgba(STAND_INS[ink.fill], ink.opacity) if ink.fill else None
        self._renderer.draw_path(context, path, _AS_GIVEN, fill)

    def markers(self, points: ArrayLike, marker: str, size: float, line: str, fill: str) -> None:
        outline, join = _marker(marker, size)
        self._renderer.draw_markers(
            _context(Ink(line, _MARKER_EDGE, join=join)),
            outline,
            _AS_GIVEN,
            Path(_rounded(points)),
            _AS_GIVEN,
            to_rgb(STAND_INS[fill]),
        )

    def tint(self, strength: Floats, colour: str, box: Box) -> None:
        """One colour at varying opacity, which reads on a light or a dark page."""
        pixels = np.empty((*strength.shape, 4), np.uint8)
        pixels[..., :3] = np.round(np.multiply(to_rgb(colour), 255))
        pixels[..., 3] = np.nan_to_num(strength).clip(0, 1) * 255
        # Enlarged here, since viewers blur a small image as they stretch it.
        for axis, cells in enumerate(strength.shape):
            pixels = pixels.repeat(max(1, _IMAGE_SIDE // cells), axis)
        left, bottom, right, top = box
        self._renderer.draw_image(
            GraphicsContextBase(),
            left,
            bottom,
            pixels,
            Affine2D().scale(right - left, top - bottom),
        )

    def write(
        self, x: float, baseline: float, words: str, align: str, size: float, role: str = "ink"
    ) -> None:
        """Words go over all else. The viewer aligns them, so they need no measuring."""
        if words:
            place = round(x, _PLACES), round(self._height - baseline, _PLACES)
            like = self._words.setdefault((_ANCHORS[align], size, role), [])
            like.append((*place, words.replace("\n", " ")))

    def finish(self) -> str:
        """The SVG, where words that look alike share a group whose id is their anchor."""
        for (anchor, size, role), like in self._words.items():
            context, font = _context(Ink(role)), _font(size)
            self._renderer.open_group("words", anchor)
            for x, y, words in like:
                self._renderer.draw_text(context, x, y, words, font, 0)
            self._renderer.close_group("words")
        self._svg.finalize()  # type: ignore[no-untyped-call]
        return self._written.getvalue()


@lru_cache(maxsize=256)
def measure(words: str, size: float) -> float:
    with warnings.catch_warnings():
        # Text stays text, so a letter that the measuring font lacks is still shown.
        warnings.filterwarnings(
            "ignore", "(?s)(Glyph .* missing|Matplotlib currently does not support)"
        )
        return text_to_path.get_text_width_height_descent(words, _font(size), ismath=False)[0]


@cache
def apply_settings() -> None:
    """A user's own matplotlibrc must not change the site. `rcdefaults` would load every style."""
    defaults = matplotlib.rcParamsDefault
    matplotlib.rcParams.update({key: defaults[key] for key in defaults if key != "backend"})
    matplotlib.rcParams.update(_SETTINGS)  # type: ignore[arg-type]


@cache
def _font(size: float) -> FontProperties:
    """Only measured with. It is as wide as the face that is shown."""
    file = PurePath(matplotlib.get_data_path(), "fonts", "ttf", "STIXGeneral.ttf")
    return FontProperties(family="STIXGeneral", size=size, fname=str(file))


@cache
def _marker(name: str, size: float) -> tuple[Path, Literal["round", "miter"]]:
    style = MarkerStyle(name)
    outline = style.get_path().transformed(style.get_transform() + Affine2D().scale(size))
    join: Literal["round", "miter"] = "round" if style.get_joinstyle() == "round" else "miter"
    return Path(_rounded(outline.vertices), outline.codes), join


def _context(ink: Ink) -> GraphicsContextBase:
    context = GraphicsContextBase()
    context.set_foreground(STAND_INS[ink.line])
    context.set_linewidth(ink.width)
    context.set_capstyle(ink.cap)
    context.set_joinstyle(ink.join)
    if ink.dashes:
        context.set_dashes(0, [dash * ink.width for dash in ink.dashes])
    return context


def _rounded(numbers: ArrayLike) -> Floats:
    with np.errstate(over="ignore"):
        return np.asarray(numbers, np.float64).round(_PLACES)


def _crosses(places: Floats, box: Box, width: float) -> bool:
    """Whether a line this wide may show outside the box. Clipping slows every viewer."""
    spare = width / 2 - 10**-_PLACES
    return bool((places < np.add(box[:2], spare)).any() or (places > np.add(box[2:], -spare)).any())
