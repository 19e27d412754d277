from xml.etree.ElementTree import fromstring

from PIL import Image

from bentcoin.publish.handouts import write_handouts
from bentcoin.render.blocks import Figure
from bentcoin.render.inlines import plain_text
from tests.helpers import document, write

SVG = "{http://www.w3.org/2000/svg}"
SOURCE = {
    "coins": {"<b> & co": 0.2, "fair": 0.5},
    "data": "HHT",
    "questions": [{"probability": {"below": 0.3}, "ask": "Is it ../low: yes/no?"}],
}


def exported(folder, source, count=None):
    write_handouts(
        write(folder, {"s.yaml": source}) / "s.yaml", folder / "out", count, 1, "figures"
    )
    return folder / "out/figures"


def test_each_figure_stands_alone_with_its_caption(tmp_path):
    folder = exported(tmp_path, SOURCE)
    figures = [block for block in document(SOURCE) if isinstance(block, Figure)]
    drawings, captions = sorted(folder.glob("*.svg")), (folder / "captions.txt").read_text("utf-8")
    assert any(path.name.endswith("-1-is-it-low-yes-no.svg") for path in drawings)
    assert "<b> & co" in "".join(fromstring(drawings[0].read_bytes()).itertext())
    for figure, path in zip(figures, drawings, strict=True):
        root = fromstring(path.read_bytes())
        assert root.get("width") == "390pt" and root.find(f"{SVG}title").text == figure.alt
        assert b"var(" not in path.read_bytes() and b"#0102" not in path.read_bytes()
        assert all(
            words in captions for words in (path.name, figure.alt, plain_text(figure.caption))
        )
        with Image.open(path.with_suffix(".png")) as image:
            assert image.width > 2000 and round(image.info["dpi"][0]) == 400
            assert (
                image.getpixel((0, 0)) == (255, 255, 255)
                and image.convert("L").getextrema()[0] < 60
            )


def test_each_variant_of_a_sheet_has_a_folder(tmp_path):
    folder = exported(
        tmp_path, {"problems": [{"title": "One", "coins": [0.2, 0.5], "data": "H"}]}, 2
    )
    assert sorted(path.name for path in folder.iterdir()) == ["variant-01", "variant-02"]
    assert (folder / "variant-02/02-problem-1-one-the-result.png").is_file()
