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
    "20-7e,a0,af,b1,b7,d7,f7,2c6,2dc,302-304,393,394,398,39b,3a0,3a3,3a6,3a9,3b8,2016,2026,2032,203e,"
    "210e,2192,21d2,2208,220f,2211,2212,221a,221d,221e,2223,2229,222a,222b,223c,2248,2260,2264,2265,"
    "20d7,211d,2190,2194,21d4,2202,2205,2282,2286,2308-230b,27e8,27e9,"
    "22c5,22ee,22ef,1d434-1d467,1d6fc-1d714,1d716,1d719"
)


def make(source: Path, name: str, characters: str, features: list[str]) -> None:
    font = TTFont(source, recalcTimestamp=False)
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
    for face, style in (("text", "400-normal"), ("italic", "400-italic"), ("bold", "600-normal")):
        original = Path(sys.argv[2], f"libertinus-serif-latin-{style}.woff2")
        make(original, face, TEXT, ["kern"])
        make(original, f"{face}-accented", ACCENTED, ["kern"])
