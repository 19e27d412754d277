"""Remakes the subsets in assets/fonts.

    python make_fonts.py latinmodern-math.otf FOLDER

The math font is Latin Modern Math 1.959, from GUST. FOLDER holds the Latin files of Libertinus
Serif 7.051 as Fontsource packages them. The subsets are renamed, so as not to pass for them.
"""

import sys
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

TEXT = "20-7e,a0,b1,d7,2013-2014,2018-2019,201c-201d,2026,2212"
ACCENTED = "a1-b0,b2-d6,d8-ff,152-153"
MATH = (
    "20-7e,a0,af,b1,b7,d7,f7,2c6,2dc,302-304,393,394,398,39b,3a0,3a3,3a6,3a9,2016,2026,2032,203e,"
    "210e,2192,21d2,2208,220f,2211,2212,221a,221d,221e,2223,2229,222a,222b,223c,2248,2260,2264,2265,"
    "20d7,211d,2190,2194,21d4,2202,2205,2282,2286,2308-230b,27e8,27e9,"
    "22c5,22ee,22ef,1d434-1d467,1d6fc-1d714,1d716,1d719,"
    # Chromium fetches a font for the upright letter, even where it draws the italic one.
    "3b1-3c9,"
    # A browser stretches or enlarges a sign only if the first font has it.
    "2033,222c,22c2,22c3,23b4,23b5,23dc-23df"
)
# Fetched only by a page that uses them: bold, script, double-struck and sans letters, more signs.
MORE_MATH = (
    "a8,ac,b0,b4,2c7,2d8-2da,338,391-3a9,3b1-3c9,2020,2021,2034,2102-2138,2191,2193,21a6,21d0,"
    "2200-22ff,27c2,27f5-27fa,2a7d,2a7e,1d400-1d433,1d468-1d4b5,1d538-1d56b,1d5a0-1d5d3,"
    "1d6a8-1d6c0,1d715-1d755,1d7ce-1d7e1"
)


def lower_primes(font: TTFont) -> None:
    """MathML raises a prime as a superscript, so it needs the forms that are not raised already."""
    for table in font["cmap"].tables:
        for code in {0x2032, 0x2033, 0x2034} & table.cmap.keys():
            table.cmap[code] = table.cmap[code].removesuffix(".st") + ".st"  # tables are shared


def make(source: Path, name: str, characters: str, features: list[str]) -> None:
    font = TTFont(source, recalcTimestamp=False)
    if "MATH" in font:
        lower_primes(font)
    options = subset.Options(layout_features=features, hinting=False, desubroutinize=True)
    subsetter = subset.Subsetter(options)
    subsetter.populate(unicodes=subset.parse_unicodes(characters))
    subsetter.subset(font)
    for record in font["name"].names:
        if record.nameID in (1, 3, 4, 6):
            record.string = f"bentcoin-{name}"
    font.flavor = "woff2"
    font.save(Path(__file__).parent / "assets" / "fonts" / f"{name}.woff2")


if __name__ == "__main__":
    make(Path(sys.argv[1]), "math", MATH, [])
    make(Path(sys.argv[1]), "math-more", MORE_MATH, [])
    for face, style in (("text", "400-normal"), ("italic", "400-italic"), ("bold", "600-normal")):
        original = Path(sys.argv[2], f"libertinus-serif-latin-{style}.woff2")
        make(original, face, TEXT, ["kern"])
        make(original, f"{face}-accented", ACCENTED, ["kern"])
