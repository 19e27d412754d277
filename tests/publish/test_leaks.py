import base64
import io
import shutil

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageCms, ImageSequence, PngImagePlugin

from bentcoin.publish.build import build, check
from bentcoin.publish.handouts import write_handouts
from bentcoin.publish.output import MANIFEST
from bentcoin.reading.comments import without_comments
from bentcoin.reading.folders import is_litter
from bentcoin.reading.photos import without_tags
from bentcoin.reading.problems import InputError
from tests.helpers import snapshot, write
from tests.links import symlink

SMALL = "title: A\ncoins: [0.2, 0.6]\ndata: HT\nquestions: [most_likely]\nshow: []\n"
COMMENTED = """\
# SECRET é 🎲
title: 'Coin # 1 é' # SECRET
coins: [0.2, # SECRET
  0.6]
intro: | # SECRET
  # A heading
  Text # stays
 # SECRET
outro: "a \\" # b" #SECRET
credit: C#
data: HT
show: []
# SECRET"""


def site_of(course, files, pdf=False):
    build(write(course, files), course / "site", pdf=pdf)
    return snapshot(course / "site")


@pytest.mark.parametrize(
    ("encoding", "end"), [("utf-8", "\n"), ("utf-16", "\r\n"), ("utf-8-sig", "\r")]
)
def test_the_published_yaml_is_the_scenario_without_its_comments(tmp_path, encoding, end):
    typed = COMMENTED.replace("\n", end).encode(encoding)
    published = site_of(tmp_path, {"scenarios/a.yaml": typed})["a/scenario.yaml"]
    assert b"SECRET" not in published
    assert yaml.safe_load(published) == yaml.safe_load(COMMENTED)
    assert b"# A heading\n  Text # stays\n" in published


@given(
    st.lists(st.text("a #'\"\n:|é🎲", max_size=12), max_size=4),
    st.sampled_from([None, "'", '"', "|", ">"]),
)
def test_text_is_never_taken_for_a_comment(texts, style):
    parts = [
        yaml.dump({f"k{n}": t}, default_style=style, allow_unicode=True).removesuffix("...\n")
        for n, t in enumerate(texts)
    ]
    typed = "# SECRET\n".join(["", *parts, ""])
    assert "SECRET" not in without_comments(typed)
    assert yaml.safe_load(without_comments(typed)) == yaml.safe_load(typed)


def photo(kind, **options):
    tags, notes, saved = Image.Exif(), PngImagePlugin.PngInfo(), io.BytesIO()
    tags[0x112], tags[0x13B] = 6, "SECRET"
    tags.get_ifd(0x8825).update({1: "N", 2: (51.0, 30.0, 7.0), 27: b"SECRET"})
    notes.add_text("Author", "SECRET")
    frames = [Image.effect_mandelbrot((48, 32), (-2, -1, n, 1), 30).convert("RGB") for n in (1, 2)]
    options |= {"exif": tags, "pnginfo": notes, "comment": b"SECRET", "xmp": b"<x>SECRET</x>"}
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    more = frames[1:] if options.get("save_all") else []
    frames[0].save(saved, kind, icc_profile=profile, append_images=more, **options)
    return saved.getvalue() + b"SECRET"


def looks(data):
    with Image.open(io.BytesIO(data)) as image:
        facts = image.getexif().get(0x112), image.info.get("icc_profile"), image.info.get("loop")
        frames = [image] if image.format == "MPO" else ImageSequence.Iterator(image)
        return facts, [frame.convert("RGBA").tobytes() for frame in frames]


@pytest.mark.parametrize(
    ("kind", "options"),
    [
        ("JPEG", {}),
        ("JPEG", {"progressive": True, "restart_marker_blocks": 1}),
        *((kind, {}) for kind in ("PNG", "WEBP", "GIF")),
        *((kind, {"save_all": True, "loop": 2}) for kind in ("MPO", "PNG", "WEBP", "GIF")),
    ],
)
def test_a_photo_loses_its_tags_and_nothing_else(kind, options):
    taken = photo(kind, **options)
    published = without_tags(taken)
    assert b"SECRET" not in published and looks(published) == looks(taken)
    assert 0x8825 not in Image.open(io.BytesIO(published)).getexif()


def test_no_way_into_the_site_keeps_a_photo_s_tags(tmp_path):
    embedded = base64.b64encode(photo("JPEG")).decode()
    drawing = f'<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9" content="SECRET"><!-- SECRET --><metadata>SECRET</metadata><image width="9" height="9" href="data:image/jpeg;base64,{embedded}"/></svg>'
    files = dict.fromkeys(
        ["scenarios/p.jpg", "scenarios/q.JFIF", "h.jpg", "templates/web/assets/l.jpg"],
        photo("JPEG"),
    )
    files["scenarios/a.yaml"] = SMALL + "intro: '![p](p.jpg) [q](q.JFIF) ![d](d.svg)'"
    files |= {"scenarios/d.svg": drawing, "course.yaml": "intro: '![h](h.jpg)'"}
    site = site_of(tmp_path, files, pdf=True)
    assert not [name for name, data in site.items() if b"SECRET" in data]
    assert without_tags(photo("JPEG"))[-200:] in site["a/lesson.pdf"]
    assert embedded[:99].encode() not in site["a/files/scenarios/d.svg"]


@pytest.mark.parametrize(("name", "data"), [("p.HEIC", b"x"), ("p.jpg", b"\xff\xd8\xff\xe1")])
def test_a_photo_that_cannot_be_cleaned_is_refused(tmp_path, name, data):
    write(
        tmp_path, {"scenarios/a.yaml": SMALL + f"intro: '[p]({name})'", f"scenarios/{name}": data}
    )
    with pytest.raises(InputError, match=rf"a\.yaml:6:13: '{name}'"):
        check(tmp_path)


def test_backups_and_litter_are_not_published(tmp_path):
    names = [
        "style.css~",
        "style.css.bak",
        "a.css.orig",
        "a.swp",
        "#a.css#",
        "Thumbs.db",
        "desktop.ini",
        ".git/HEAD",
        "__MACOSX/a",
        "a.css.~1~",
    ]
    litter = {f"templates/web/assets/{name}": "x" for name in names}
    litter |= dict.fromkeys(["scenarios/a.bak.yaml", "scenarios/a (conflicted copy).yaml"], SMALL)
    assert site_of(tmp_path, {"scenarios/a.yaml": SMALL}) == site_of(tmp_path, litter)
    assert not any(map(is_litter, ["old.yaml", "1.old", "2.orig.yaml", "backup.css", "c#.yaml"]))


@pytest.mark.parametrize("manifest", [None, "", '{"files": {}}'])
@pytest.mark.parametrize("change", ["publish: exercise", "publish: draft", None])
def test_without_its_manifest_a_build_names_what_would_stay_public(tmp_path, manifest, change):
    site, own = tmp_path / "site", {"CNAME": b"x", "c/a/notes.txt": b"y", "old/key.pdf": b"%PDF"}
    site_of(tmp_path, {"scenarios/c/a.yaml": SMALL})
    write(site, own | {"c/a/key.pdf": "%PDF Typst", MANIFEST: manifest or ""})
    if manifest is None:
        (site / MANIFEST).unlink()
    source = write(tmp_path, {"scenarios/c/a.yaml": SMALL + (change or "")}) / "scenarios/c/a.yaml"
    if not change:
        source.rename(source.with_name("b.yaml"))
    for _ in range(2):  # first what would stay, then what is in the way
        with pytest.raises(InputError) as caught:
            build(tmp_path, site, pdf=False)
        for problem in caught.value.problems:
            (site / problem.place.file).unlink()
    build(tmp_path, tmp_path / "fresh", pdf=False)
    assert site_of(tmp_path, {}) == snapshot(tmp_path / "fresh") | own


def test_the_manifest_names_nothing_that_an_exercise_or_draft_hides(tmp_path):
    files = {
        "scenarios/a.yaml": SMALL.replace("HT", "{file: SECRET.csv}") + "publish: exercise",
        "scenarios/b.yaml": SMALL + "publish: exercise\noutro: '[x](SECRET.csv)'",
        "scenarios/SECRET.yaml": SMALL + "publish: draft",
        "scenarios/SECRET.csv": "flip\nH\n",
    }
    assert b"SECRET" not in site_of(tmp_path, files)[MANIFEST]
    assert build(tmp_path, tmp_path / "site", pdf=False).made == 0


@pytest.mark.parametrize(
    "out", ["docs", "docs/keys", "docs/a/x/y", "link/keys", "scenarios/../docs/k"]
)
def test_handouts_are_refused_inside_any_site(tmp_path, out):
    build(write(tmp_path, {"scenarios/a.yaml": SMALL}), tmp_path / "docs", pdf=False)
    if out.startswith("link"):
        symlink(tmp_path / "link", tmp_path / "docs/a")
    for _ in ("with the manifest", "without"):
        with pytest.raises(InputError, match="public"):
            write_handouts(tmp_path / "scenarios/a.yaml", tmp_path / out, None, 0)
        (tmp_path / "docs" / MANIFEST).unlink(missing_ok=True)


@pytest.mark.parametrize("count", [None, 2])
def test_a_site_is_refused_around_handouts(tmp_path, count):
    site_of(tmp_path, {"scenarios/a.yaml": SMALL})
    out = write_handouts(tmp_path / "scenarios/a.yaml", None, count, 0).folder
    shutil.copytree(out, tmp_path / "site/keys")
    for _ in ("with the manifest", "without"):
        before = snapshot(tmp_path)
        for site in (out, out.parent, tmp_path / "site"):
            with pytest.raises(InputError, match="public"):
                build(tmp_path, site, pdf=False)
        assert snapshot(tmp_path) == before
        (out / MANIFEST).unlink(missing_ok=True)
