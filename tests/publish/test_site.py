import gzip
import json
import re
import urllib.error
import urllib.request
from importlib.metadata import requires, version
from urllib.parse import urldefrag, urljoin

import pytest

from bentcoin.publish.build import build, check
from bentcoin.publish.digests import libraries
from bentcoin.reading.problems import InputError
from tests.helpers import BENT, COURSE, Page, pages_host, pdf_text, snapshot, solved, write
from tests.links import symlink
from tests.repetition import repetition

fetch = urllib.request.build_opener(urllib.request.ProxyHandler({})).open
SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><circle r="4"/></svg>'


def site_of(folder, files, **options):
    build(write(folder, files), folder / "site", **{"pdf": False} | options)
    return snapshot(folder / "site")


def test_every_link_works_under_a_sub_path(example_site):
    with pages_host(example_site) as root:
        anchors, wanted, waiting = {}, set(), [root + "index.html"]
        while waiting:
            if (url := waiting.pop()) in anchors:
                continue
            assert url.startswith(root)
            with fetch(url) as reply:
                text = reply.read().decode("utf-8", "replace")
            page = Page(text if url.endswith(".html") else "")
            anchors[url] = page.ids
            links = [a[key] for _, a in page.tags for key in ("href", "src") if key in a]
            for link in links + (re.findall(r"url\((.*?)\)", text) if url.endswith(".css") else []):
                assert not link.startswith("/")
                wanted.add(target := urldefrag(urljoin(url, link)))
                waiting.append(target.url)
    assert sum(url.endswith("index.html") for url in anchors) == len(COURSE) + 1 > 15
    assert all(target.fragment in anchors[target.url] for target in wanted if target.fragment)


def test_the_first_lesson_is_light(example_site):
    loaded = ["bent-coins/index.html", "assets/style.css", "assets/lesson.js", "assets/icon.svg"]
    loaded += [f"assets/fonts/{face}.woff2" for face in ("text", "italic", "bold", "math")]
    assert (
        sum(len(gzip.compress((example_site / name).read_bytes(), 6)) for name in loaded) <= 100_000
    )


def test_a_lesson_has_its_data_files(tmp_path):
    site = site_of(tmp_path, {"scenarios/a.yaml": BENT})
    assert json.loads(site["a/results.json"]) == solved(BENT)
    assert site["a/table.csv"].splitlines()[4].startswith(b"3,0.3,0.0909090909091,0.2397")
    assert site["a/scenario.yaml"] == BENT.encode() and ".nojekyll" in site
    assert (
        not any(name.endswith((".pdf", ".xml")) for name in site)
        and b".pdf" not in site["a/index.html"]
    )


def test_long_input_is_summarised(tmp_path):
    site = site_of(
        tmp_path, {"scenarios/a.yaml": {"coins": {"points": 10001}, "data": "HTT" * 20_000}}
    )
    assert len(site["a/index.html"]) < 300_000 and b"evenly spaced" in site["a/index.html"]
    assert len(site["a/table.csv"].splitlines()) == 10_002


def test_order_addresses_and_sitemap(tmp_path):
    names = [
        "2-b.yaml",
        "10-a.yml",
        "11-part/1-z.yaml",
        "11-part/week 2.yaml",
        "11-part/week 10.yaml",
        "2024.yaml",
    ]
    site = site_of(
        tmp_path, {f"scenarios/{name}": BENT for name in names}, url="https://example.org/c/"
    )
    addresses = re.findall(r"example.org/c/(.+)/<", site["sitemap.xml"].decode())
    assert addresses == ["b", "a", "part/z", "part/week%202", "part/week%2010", "2024"]
    assert b'href="https://example.org/c/"' in site["404.html"]


def test_images_and_links_between_lessons(tmp_path):
    intro = "intro: '![A dot](<my dot.svg>) [1](../01-b.yaml#the-recipe) [2](b) [3](../../b/)'"
    files = {
        "scenarios/c/a.yaml": BENT + intro,
        "scenarios/c/my dot.svg": SVG,
        "scenarios/01-b.yaml": BENT,
    }
    site = site_of(tmp_path, files, pdf=True)
    page = site["c/a/index.html"].decode()
    assert site["c/a/files/scenarios/c/my dot.svg"] == SVG.encode()
    assert 'src="files/scenarios/c/my%20dot.svg" alt="A dot"' in page
    assert re.findall(r'href="([^"]+)">\d<', page) == [
        "../../b/index.html#the-recipe",
        *["../../b/index.html"] * 2,
    ]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        (
            {"a.yaml": BENT + "intro: '[x](bb.yaml)'", "b.yaml": BENT},
            r"a\.yaml:4:13: .* no lesson.*'b\.yaml'\?",
        ),
        ({"a.yaml": BENT + "intro: '[x](b)'", "b.yaml": BENT + "publish: draft"}, "is a draft"),
        ({"a.yaml": BENT + "intro: '![x](x.png)'", "x.png": "no picture"}, "damaged"),
        ({"01-a.yaml": BENT, "02-A.yml": BENT}, "both have the address"),
        ({"a.yaml": BENT, "a/b.yaml": BENT}, "a chapter both"),
        ({"Assets.yaml": BENT}, "reserved"),
        ({"a.yaml.txt": BENT}, "added .txt"),
        ({"../templates/why.md.j2": "", "a.yaml": BENT}, "templates/lesson/questions/why.md.j2"),
        (
            {"a.yaml": "title: A", "b.yaml": "title: B\ncoins: [0]\ndata: H"},
            r"(?s)a\.yaml:1.*b\.yaml:3",
        ),
    ],
)
def test_faults_of_a_course(tmp_path, files, message):
    write(tmp_path / "scenarios", files)
    before = snapshot(tmp_path)
    for command in (check, lambda folder: build(folder, folder / "site")):
        with pytest.raises(InputError, match=message):
            command(tmp_path)
    assert snapshot(tmp_path) == before and not (tmp_path / "site").exists()


@pytest.mark.parametrize(
    "name", ["scenarios/b.yaml", "scenarios/d.csv", "templates/web/assets/x.css", "course.yaml"]
)
def test_links_out_of_the_course_are_not_followed(tmp_path, name):
    write(tmp_path, {"private": BENT, "course/scenarios/a.yaml": BENT})
    link = tmp_path / "course" / name
    link.parent.mkdir(parents=True, exist_ok=True)
    symlink(link, tmp_path / "private")
    with pytest.raises(InputError, match="outside the course"):
        site_of(tmp_path / "course", {})


def test_an_exercise_publishes_no_answer(tmp_path):
    lesson = (
        BENT
        + "outro: SECRET\nquestions:\n  - why:\n    note: SECRET ![x](SECRET.svg)\n  - most_likely\n"
    )
    files = {"scenarios/a.yaml": lesson, "scenarios/SECRET.svg": SVG}
    assert b"0.311" in site_of(tmp_path, files, pdf=True)["a/index.html"]
    site = site_of(tmp_path, {"scenarios/a.yaml": lesson + "publish: exercise"}, pdf=True)
    assert sorted(name for name in site if name.startswith("a/")) == [
        "a/card.svg",
        "a/index.html",
        "a/worksheet.pdf",
    ]
    for name, data in site.items():
        text = pdf_text(data) if name.endswith(".pdf") else data.decode("latin-1")
        assert not re.search(r"SECRET|0\.311|0\.306|0\.0701|0\.0852|[Cc]oin 3", text), name
    other = site_of(
        tmp_path, {"scenarios/a.yaml": lesson.replace("TTTH", "HHHH") + "publish: exercise"}
    )
    assert other["a/card.svg"] == site["a/card.svg"]


def test_a_draft_leaves_no_trace(tmp_path):
    alone = site_of(tmp_path, {"scenarios/a.yaml": BENT})
    assert site_of(tmp_path, {"scenarios/b.yaml": BENT + "publish: draft"}) == alone


@pytest.mark.parametrize(
    ("name", "draft"),
    [
        ("b.yaml", BENT + "piror: uniform\npublish: draft"),
        ("b.yaml", "{title: B, publish: draft}"),
        ("b.yaml", "title: B: c\r\nPublish: 'Draft'  # publish: lesson\r\n".encode("utf-16")),
        ("b.yaml", "title: 'B\npublish: draft\nintro: 'c'\n"),
        ("b.yaml", "title: Café\npublish: draft".encode("cp1252")),
        ("b.yaml", BENT + "intro: '[x](nowhere)'\npublish: draft"),
        ("0-a.yaml", BENT + "publish: draft"),
    ],
)
def test_a_mistake_in_a_draft_is_told_and_the_rest_is_published(tmp_path, name, draft):
    alone = site_of(tmp_path, {"scenarios/a.yaml": BENT})
    assert site_of(tmp_path, {f"scenarios/{name}": draft}) == alone
    assert f"{name}:" in build(tmp_path, tmp_path / "site", pdf=False).remarks[0]
    with pytest.raises(InputError, match=f"{name}:"):
        check(tmp_path)


@pytest.mark.parametrize(
    "text",
    [
        "# publish: draft",
        "intro: |\n  publish: draft",
        "intro: 'Type\npublish: draft\nto hide it.'",
        "publish: draft\npublish: lesson",
        "publish: drafty",
    ],
)
@pytest.mark.parametrize("mistake", ["piror: uniform\n", "credit: a: b\n"])
def test_a_broken_lesson_is_not_guessed_to_be_a_draft(tmp_path, mistake, text):
    with pytest.raises(InputError):
        site_of(tmp_path, {"scenarios/a.yaml": BENT + mistake + text})


def test_a_link_to_a_broken_draft_stops_the_build(tmp_path):
    files = {"a.yaml": BENT + "intro: '[x](b)'", "b.yaml": "title: [\npublish: draft"}
    write(tmp_path / "scenarios", files)
    with pytest.raises(InputError, match="is a draft"):
        site_of(tmp_path, {})


def test_the_product_s_digest_has_the_version_of_each_dependency():
    needed = [re.match(r"[\w-]+", r)[0] for r in requires("bentcoin") if "extra ==" not in r]
    assert libraries() == {name.replace("-", "_").lower(): version(name) for name in needed}


def test_a_course_replaces_templates_file_by_file(tmp_path):
    wording = """{% macro ask(q) %}Welche Münze?{% endmacro %}{% macro answer(q, s) %}Münze {{ s.leader.name }}.{% endmacro %}
    {% macro working(q, s) %}{% endmacro %}{% macro picture(q, s) %}{% endmacro %}"""
    name = "templates/lesson/questions/most_likely.md.j2"
    site = site_of(tmp_path, {"scenarios/a.yaml": BENT, name: wording}, pdf=True)
    assert "Münze 3." in site["a/index.html"].decode() and "Münze 3." in pdf_text(site["a/key.pdf"])
    for broken in (wording.replace("s.leader", "s.laeder"), "{% if %}"):
        write(tmp_path, {name: "\n" + broken})
        with pytest.raises(InputError, match=r"most_likely\.md\.j2:2:"):
            check(tmp_path)


def test_the_example_course_seldom_repeats_itself(example_site):
    shared, total = repetition(example_site)
    assert 0 < shared.total() < 0.12 * total


def test_each_chapter_of_the_example_course_has_practice():
    chapters = {path.parent for path in COURSE if path.parent.name != "scenarios"}
    assert {path.parent for path in COURSE if b"publish: practice" in path.read_bytes()} == chapters
