"""The colours of figures and PDFs, read from the style sheet so that they are set in one place."""

import re

from ..reading.nodes import Source
from ..reading.problems import Place, quoted, read_each
from . import css

Palette = tuple[tuple[str, str], ...]
ROLES = (
    "ink",
    "muted",
    "rule",
    "prior",
    "likelihood",
    "posterior",
    "second",
    "third",
    "fourth",
    "fifth",
    "wash",
    "paper",
)
# Figures are drawn in stand-in colours, which svg.py swaps for the page's or the paper's.
STAND_INS = {role: f"#0102{position + 16:02x}" for position, role in enumerate(ROLES)}
_PLAIN = re.compile(r"#[0-9a-f]{6}")
_DARKEST_WASH, _PALEST_INK = 0.46, 0.6  # lightness, from 0 for black to 1 for white


def read_palettes(text: str, file: str) -> tuple[Palette, Palette]:
    """The light and the dark palette, as a browser would find them."""
    return _Theme(text, file, "screen", "light").palette, _Theme(
        text, file, "screen", "dark"
    ).palette


def read_paper_palette(text: str, file: str) -> Palette:
    """Paper is white and its text is black, whatever the page's colours are."""
    theme = _Theme(text, file, "print", "light")
    colours = dict(theme.palette)
    faults = {
        "wash": _lightness(colours["wash"]) < _DARKEST_WASH and "too dark behind black text",
        "ink": _lightness(colours["ink"]) > _PALEST_INK and "too pale on white",
    }
    for role, fault in faults.items():
        if fault:
            raise theme.place(role).error(
                f"this colour is {fault}, as the PDFs have it. Give them their own, at the end: "
                "@media print { :root { --ink: #1d2126; --wash: #e9f0f7; } }"
            )
    return theme.palette


class _Theme:
    def __init__(self, text: str, file: str, medium: str, scheme: str) -> None:
        self._source, self._scheme = Source(file, text, text.split("\n")), scheme
        self._known = css.variables(text, medium, scheme)
        if medium == "print":
            # Colours that are set for the screen alone serve too.
            on_screen = css.variables(text, "screen", scheme)
            self._known = on_screen | self._known
            self._known["--paper"] = css.Declaration("#ffffff", 0)
        self.palette = tuple(zip(ROLES, read_each(self._colour, ROLES), strict=True))

    def place(self, role: str) -> Place:
        before = self._source.text[: self._known[f"--{role}"].offset].split("\n")
        return self._source.place(len(before) - 1, len(before[-1]))

    def _colour(self, role: str) -> str:
        if f"--{role}" not in self._known:
            raise Place(self._source.name).error(
                f"figures need a colour here, such as :root {{ --{role}: #0b62a4; }}"
            )
        typed = self._known[f"--{role}"].value
        value = css.resolved(typed, self._known, self._scheme).lower()
        if _PLAIN.fullmatch(value):
            return value
        from coloraide import Color

        try:
            return Color(value).convert("srgb").to_string(hex=True)
        except ValueError:
            raise self.place(role).error(
                f"figures and PDFs cannot use {quoted(typed)} as a colour. "
                "Write one such as #0b62a4, navy or rgb(11 98 164), and end it with a semicolon."
            ) from None


def _lightness(colour: str) -> float:
    """On white, which shows through a colour that is not opaque."""
    red, green, blue, opacity = (byte / 255 for byte in bytes.fromhex(f"{colour}ff"[1:9]))
    return 1 - opacity * (1 - (0.3 * red + 0.59 * green + 0.11 * blue))
