import re
from collections import Counter
from fractions import Fraction

import pytest
import yaml
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from bentcoin.lesson.work import read_work
from bentcoin.publish.build import build
from bentcoin.reading.outline import find_sources
from bentcoin.reading.problems import Problems
from tests.helpers import EXAMPLES, ROOT, solved, write

SOURCES = {source.address: source.path for source in find_sources(ROOT, Problems())}
PHONE, DESKTOP = {"width": 320, "height": 640}, {"width": 1280, "height": 800}
SETTING = ("coins", "hypotheses", "model", "tests", "outcomes", "misread", "replace")
RULES = {
    "runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"],
    "resultTypes": ["violations"],
}
READABLE = """() => {
  document.querySelectorAll(".screen, #contents, .scripted, noscript").forEach((part) => part.remove());
  return document.querySelector("main").innerText;
}"""


@pytest.mark.parametrize("address", ["", *SOURCES])
def test_page(new_page, root, address):
    url, errors, requests = f"{root}{address}/".replace("course//", "course/"), [], []
    page = new_page(viewport=PHONE)
    page.on("console", lambda message: errors.append(message.text))
    page.on("pageerror", errors.append)
    page.on("request", lambda request: requests.append(request.url))
    page.goto(url)
    page.evaluate("document.fonts.ready")
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
    for scheme, size in (("light", PHONE), ("dark", DESKTOP)):
        page.set_viewport_size(size)
        page.emulate_media(color_scheme=scheme)
        report = Axe().run(page, options=RULES)
        assert report.violations_count == 0, report.generate_report()
    assert errors == []
    assert all(request.startswith((root, "data:")) for request in requests)
    without_scripts = new_page(java_script_enabled=False, viewport=DESKTOP)
    without_scripts.goto(url)
    assert not without_scripts.locator(".explorer").first.is_visible()
    assert without_scripts.evaluate(READABLE) == page.evaluate(READABLE) != ""


def as_float(printed):
    plain = printed.translate(str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789", "\xa0>"))
    return float(plain.replace("×10", "e"))


def assert_shows(page, scenario):
    result = solved(scenario)
    status = page.get_by_role("status").inner_text()
    if "beta" in result:
        assert "Beta({:g}, {:g})".format(*result["beta"]) in status
        return
    if "hypotheses" not in result:
        (parameters,) = (result[form] for form in ("gamma", "normal", "t") if form in result)
        shown = re.findall(r"\d[\d,./]*\d|\d", status.split("posterior")[1].split(")")[0])
        assert [float(Fraction(number.replace(",", ""))) for number in shown] == pytest.approx(
            list(map(abs, parameters.values())), rel=0.005
        )
        return
    posteriors = [row["posterior"] for row in result["hypotheses"]]
    follows_the_first = ": the probability of" in status
    said = status.split("” is " if follows_the_first else ", at ")[1].split(". ")[0].rstrip(".")
    assert as_float(said) == pytest.approx(
        posteriors[0] if follows_the_first else max(posteriors), rel=0.005
    )
    if shown := page.locator(".bars td:last-child").all_inner_texts():
        assert list(map(as_float, shown)) == pytest.approx(posteriors, rel=0.005, abs=0)


def with_statistic(scenario, typed, value):
    group, model = scenario.groups[0], typed.get("model")
    if not model:
        return {"data": {scenario.model.outcome_names[0]: int(value), "total": group.size}}
    if model == "poisson":
        return {"data": {"events": int(value), "exposure": group.size}}
    if model == "exponential":
        return {"data": {"events": group.size, "exposure": str(value)}}
    (sample,) = group.batches
    return {
        "data": [str(y + value - sample.total / sample.size) for y in sample.first(sample.size)]
    }


def beginning(scenario, typed, steps):
    group, names = scenario.groups[0], scenario.model.outcome_names
    if "model" in typed:
        return {"data": list(map(str, group.batches[0].first(steps)))}
    if "tests" in typed:
        return {"data": dict(list(typed["data"].items())[:steps])}
    if group.in_order:
        return {"data": [names[outcome] for outcome in group.batches[0].order[:steps]]}
    return {"batches": [dict(zip(names, b.counts, strict=True)) for b in group.batches[:steps]]}


@pytest.mark.parametrize(
    "address",
    [
        a
        for a, path in SOURCES.items()
        if path in EXAMPLES and (s := read_work(path)).publish == "lesson" and "explorer" in s.show
    ],
)
def test_the_explorer_agrees_with_solve(new_page, root, address):
    scenario, typed = read_work(SOURCES[address]), yaml.safe_load(SOURCES[address].read_bytes())
    if scenario.varied:
        text = SOURCES[address].read_text(encoding="utf-8").partition("\nhypotheses:")[2]
        for name, value in scenario.varied:
            text = text.replace(name, value)
        typed = yaml.safe_load(f"hypotheses:{text}")
    setting = {key: typed[key] for key in SETTING if key in typed} | {"questions": []}
    page = new_page()
    page.goto(f"{root}{address}/")
    for fold in page.locator("details:has(.explorer) > summary").all():
        fold.click()
    for name, prior in typed.get("priors", {"": typed.get("prior", "uniform")}).items():
        if name:
            page.get_by_label(name, exact=True).check()
        assert page.get_by_role("slider").count()
        for slider in page.get_by_role("slider").all():
            slider.press("Home")
            for _ in range(min(3, int(slider.get_attribute("max")))):
                slider.press("ArrowRight")
                value = Fraction(
                    slider.get_attribute("aria-valuetext").replace(",", "").replace("−", "-")
                )
                if slider.get_attribute("name") == "counts":
                    data = with_statistic(scenario, typed, value)
                else:
                    data = beginning(scenario, typed, int(value))
                assert_shows(page, setting | data | {"prior": prior})


def test_the_explorer_by_touch_and_back(new_page, root):
    page = new_page(viewport=PHONE, has_touch=True)
    page.goto(f"{root}bent-coins/")
    page.get_by_label("Number of heads").tap()
    expect(page.get_by_role("status")).to_contain_text("With 6 heads: coin 5 leads")
    page.get_by_role("button").tap()
    expect(page.get_by_role("status")).to_contain_text("coin 3 leads, at 0.311")


def test_back_to_the_real_data_restores_the_bars_and_keeps_the_prior(new_page, tmp_path):
    priors = {"Flat": "uniform", "Fair": [1, 8, 1]}
    lesson = {"coins": [0.2, 0.5, 0.8], "priors": priors, "data": "HTTHT", "show": ["explorer"]}
    build(write(tmp_path, {"scenarios/a.yaml": lesson}), tmp_path / "site", pdf=False)
    page = new_page(reduced_motion="reduce")
    page.goto((tmp_path / "site/a/index.html").as_uri())
    page.get_by_label("Fair").check()

    def shown():
        bars = [bar.bounding_box()["width"] for bar in page.locator(".bars i").all()]
        return bars, page.locator(".explorer").inner_text()

    real = shown()
    for slider in page.get_by_role("slider").all():
        slider.press("Home")
        assert shown() != real
        page.get_by_role("button").click()
        assert shown() == real
        expect(page.get_by_label("Fair")).to_be_checked()


def test_a_screen_reader_meets_the_same_page_on_a_phone(new_page, root):
    page = new_page(viewport=DESKTOP)
    page.goto(f"{root}bent-coins/")
    session = page.context.new_cdp_session(page)

    def heard():
        nodes = session.send("Accessibility.getFullAXTree")["nodes"]
        roles = Counter(node["role"]["value"] for node in nodes if not node["ignored"])
        return {r: n for r, n in roles.items() if re.search("math|table|row|cell|header", r, re.I)}

    wide = heard()
    assert page.locator(".fit > .wrapped:visible").count() == 0
    page.set_viewport_size(PHONE)
    assert page.locator(".fit > .wrapped:visible").count() > 0
    assert heard() == wide and wide["MathMLMath"] and wide["cell"]


def test_the_site_opens_from_disk_with_its_fonts(new_page, example_site):
    page = new_page()
    page.goto((example_site / "index.html").as_uri())
    page.get_by_role("link", name="Bent coins", exact=True).click()
    expect(page.get_by_role("status")).to_contain_text("0.311")
    loaded = page.evaluate(
        "document.fonts.ready.then((all) => [...all].filter((f) => f.status == 'loaded').map((f) => f.family))"
    )
    assert sorted(loaded) == ["Formulas", "Lesson", "Lesson", "Lesson"]


def test_the_404_page_finds_home_from_any_depth(new_page, root):
    page = new_page()
    page.goto(f"{root}no/such/lesson/")
    expect(page.get_by_role("link")).to_have_attribute("href", "/my-course/")
