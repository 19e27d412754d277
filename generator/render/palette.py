"""The colours of figures and PDFs, read from the style sheet so that they are set in one place."""

import re

from ..scenario.problems import Place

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


def read_palettes(css: str, file: str) -> tuple[Palette, Palette]:
    """The light and the dark palette: the first and the second value of each variable."""
    found = {role: re.findall(rf"--{role}:\s*(#[0-9a-fA-F]{{3,6}})\b", css) for role in ROLES}
    if missing := [role for role, colours in found.items() if not colours]:
        raise Place(file).error(f"figures need a colour such as --{missing[0]}: #0b62a4; here.")
    light = tuple((role, colours[0]) for role, colours in found.items())
    return light, tuple((role, colours[:2][-1]) for role, colours in found.items())
