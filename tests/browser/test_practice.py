"""Practice pages as a student meets them, opened from disk."""

import gzip
import json
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from bentcoin.publish.build import build
from tests.browser.test_pages import PHONE, RULES
from tests.helpers import write

NORMAL = {"model": {"normal": {"sd": 2}}, "prior": "uniform", "questions": ["estimate"]}
PROBLEMS = {
    "number": {  # 0.018 / 0.116 = 9/58
        "hypotheses": ["ill", "well"],
        "prior": [0.02, 0.98],
        "data": {"likelihood": {"ill": 0.9, "well": 0.1}},
        "questions": [{"probability": {"of": "ill"}}, {"ask": "Why so low?", "answer": "Rarity."}],
    },
    "several": {**NORMAL, "data": [-3, -2, -4, -1], "words": {"unit": "g/cm³"}},  # −2.5 ± 1
    "thousands": {**NORMAL, "data": [1199, 1201, 1200, 1200]},
    "choice": {
        "practice": 3,
        "coins": [0.2, 0.5, 0.8],
        "data": "HHHHT",
        "questions": ["most_likely", "estimate"],
    },
    "tie": {"coins": [0.1, 0.4, 0.6], "data": "HT", "questions": ["most_likely"]},
    "whole": {
        "coins": [0.3, 0.6],
        "data": "HT",
        "questions": [{"separate": {"between": [0.3, 0.6], "level": 0.9}}],
    },
    "tiny": {  # 2⁻²²
        "coins": [0.5, 0.6],
        "data": {"heads": 22, "tails": 0},
        "questions": [{"likelihood": 0.5}],
    },
}
RIGHT, WRONG, UNREAD = "Right", "Not right", "That cannot be read"
ROUNDED = "Close, but rounded too hard"
TYPED = {
    "number": {
        RIGHT: [
            *(
                "0.155",
                ".155",
                "0,155",
                " 0.15517 ",
                "15.5%",
                "15,5 %",
                "9/58",
                "9 / 58",
                "9 in 58",
            ),
            *("0.018/0.116", "1.55e-1", "1.55E−1", "≈ 0.155", "+0.155", "0.155.", "０.１５５"),
        ],
        ROUNDED: ["0.16", "16%"],
        "That is 100 times too large": ["15.5"],
        "The % sign makes": ["0.155%"],
        "Not yet. That is the likelihood": ["0.9", "90%", "9/10"],
        WRONG: ["0.5", "-0.155", "0", "155"],
        UNREAD: [
            "banana",
            "0.1.5",
            "1/0",
            "1/2/3",
            "%",
            ".",
            "0.1 0.2",
            "0.155 kg",
            "<b>",
            "1e999",
        ],
        "Type a number": ["", "  "],
    },
    "several": {
        RIGHT: [
            "-2.5",
            "−2,5",
            "– 2.5",
            "-5/2",
            "5/-2",
            "-2 1/2",
            "-2½",
            "-2.5 g/cm³",
            "-2.5g/cm3",
        ],
        WRONG: ["2.5"],
        UNREAD: ["-2.5 kg", "--2.5"],
    },
    "thousands": {
        RIGHT: ["1200", "1,200", "1.200", "1 200", "1\u202f200,0", "1,200.0", "1.200,0", "1.2e3"],
        ROUNDED: ["1000"],
        WRONG: ["1.2", "1,2"],
    },
    "tiny": {
        RIGHT: [
            "2.38e-7",
            "2.38 × 10⁻⁷",
            "2.38*10^-7",
            "2,38x10^(−7)",
            "0.000000238",
            "1/4,194,304",
        ],
        ROUNDED: ["2e-7", "0.000"],
        WRONG: ["0", "2.38e-6"],
    },
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("practice")
    for name, problem in PROBLEMS.items():
        write(folder, {f"scenarios/{name}.yaml": {"publish": "practice", "practice": 1, **problem}})
    build(folder, folder / "site", pdf=False)
    return folder / "site"


@pytest.fixture
def visit(new_page, site):
    errors = []

    def opened(name, **options):
        page = new_page(viewport=PHONE, **options)
        page.on("pageerror", errors.append)
        page.goto((site / name / "index.html").as_uri())
        return page

    yield opened
    assert errors == []


def verdict(form, answer):
    if isinstance(answer, str):
        (box := form.get_by_role("textbox")).fill(answer)
    else:
        (box := form.get_by_role("radio").nth(answer)).check()
    box.press("Enter")
    return form.get_by_role("status").inner_text()


def key_of(form):
    return json.loads(form.get_attribute("data-key"))


@pytest.mark.parametrize("name", TYPED)
def test_ways_of_typing(visit, name):
    form = visit(name).locator("form").first
    said = {
        typed: (verdict(form, typed), start)
        for start, all_ in TYPED[name].items()
        for typed in all_
    }
    assert {typed: was for typed, (was, start) in said.items() if not was.startswith(start)} == {}


@pytest.mark.parametrize("name", PROBLEMS)
def test_each_answer_and_each_slip(visit, name):
    forms = visit(name).locator("form").all()
    assert forms
    for form in forms:
        key = key_of(form)
        for right in key.get("right") or [key["shown"], repr(key["value"])]:
            assert verdict(form, right).startswith(RIGHT)
        for slip in key["slips"]:
            said = verdict(form, slip["value"] if "right" in key else f"{slip['value']:.6g}")
            assert said.startswith(f"Not yet. {slip['says']}")


def test_a_tie(visit):
    form = visit("tie").locator("form")
    form.get_by_role("button").click()
    expect(form.get_by_role("status")).to_have_text("Choose one first.")
    assert verdict(form, 0).startswith(WRONG)
    assert "It is a tie" in verdict(form, 1) and "It is a tie" in verdict(form, 2)


def test_a_whole_number_must_be_exact(visit):
    form = visit("whole").locator("form")
    count = int(key_of(form)["value"])
    assert verdict(form, f"{count} flips").startswith(RIGHT)
    for near in (count - 1, count + 1, count + 0.2):
        assert verdict(form, str(near)).startswith(WRONG)


def tab_to(page, selector):
    for _ in range(30):
        page.keyboard.press("Tab")
        if page.evaluate("(selector) => document.activeElement.matches(selector)", selector):
            return
    raise AssertionError(f"the keyboard never reaches {selector}")


def test_by_keyboard_alone(visit):
    page = visit("choice")
    choice, mean, _ = page.get_by_role("status").all()
    tab_to(page, "[type=radio]")
    for key, words in (("Space", "swaps heads"), ("ArrowDown", WRONG), ("ArrowDown", RIGHT)):
        page.keyboard.press(key)
        expect(choice).to_be_empty()
        page.keyboard.press("Enter")
        expect(choice).to_contain_text(words)
    tab_to(page, "summary")
    page.keyboard.press("Enter")
    expect(page.locator("details[open]")).to_contain_text("multiply its likelihood by its prior")
    tab_to(page, "[type=text]")
    page.keyboard.type("0.711\n")
    expect(mean).to_have_text("Right: 0.711.")
    for words in ("Round 2 of 3", "Round 3 of 3", "Round 1."):
        tab_to(page, ".another a")
        page.keyboard.press("Enter")
        expect(page.locator(":focus")).to_contain_text(words)


def test_by_touch_with_a_whole_keyboard_and_nothing_sent(visit):
    page, requests = visit("number", has_touch=True), []
    page.evaluate("document.fonts.ready")
    page.on("request", lambda request: requests.append(request.url))
    box = page.get_by_label("Your answer")
    assert box.evaluate("(box) => [box.type, box.inputMode]") == ["text", ""]
    box.fill("9/58")
    page.get_by_role("button", name="Check").tap()
    expect(page.get_by_role("status")).to_have_text("Right: 0.155.")
    assert [url for url in requests if not url.endswith(".woff2")] == []
    assert page.evaluate("localStorage.length + sessionStorage.length + document.cookie") == "0"


def test_with_scripts_off(visit):
    page = visit("choice", java_script_enabled=False)
    start, answer = page.url, page.locator("details .answer").last
    expect(page.get_by_role("button", name="Check")).to_have_count(0)
    page.get_by_label("Posterior mean").press("Enter")
    expect(answer).to_be_hidden()
    page.get_by_text("Answer and working").last.click()
    expect(answer).to_be_visible()
    assert "0.711" in answer.inner_text() and page.url == start
    page.get_by_role("link", name="Another one").click()
    expect(page.locator("#round")).to_contain_text("Round 2 of 3")


def test_the_answer_to_an_own_question_is_folded(visit):
    page = visit("number")
    expect(page.get_by_text("Rarity.")).to_be_hidden()
    page.locator("summary").get_by_text("Answer", exact=True).click()
    expect(page.get_by_text("Rarity.")).to_be_visible()


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize(
    ("name", "states"),
    [("choice", [(0, "x", "0.9"), (2, "0.711", "15")]), ("number", [("0.16",), ("9/58",)])],
)
def test_no_violation_in_any_state(visit, scheme, name, states):
    page = visit(name, color_scheme=scheme)
    for answers in [(), *states]:
        for form, answer in zip(page.locator("form").all(), answers, strict=False):
            assert verdict(form, answer)
        assert page.evaluate("document.documentElement.scrollWidth") <= 320
        report = Axe().run(page, options=RULES)
        assert report.violations_count == 0, report.generate_report()
        page.evaluate("document.querySelectorAll('details').forEach((fold) => (fold.open = true))")


@pytest.mark.parametrize("name", PROBLEMS)
def test_the_first_view_is_under_100_kb(new_page, site, name):
    page, urls = new_page(viewport=PHONE), set()
    page.on("request", lambda request: urls.add(request.url))
    page.goto((site / name / "index.html").as_uri())
    page.evaluate("document.fonts.ready")
    files = [Path(url2pathname(urlsplit(url).path)) for url in urls if url.startswith("file:")]
    assert any(file.suffix == ".woff2" for file in files)
    assert sum(len(gzip.compress(file.read_bytes())) for file in files) < 100_000
