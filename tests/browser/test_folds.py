"""A brief lesson on a phone: its folds, with and without scripts, and in print."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from bentcoin.publish.build import build
from tests.browser.test_pages import PHONE, RULES
from tests.helpers import pages_host, write

ASKED = {"detail": "brief", "show": [], "questions": ["estimate", {"probability": {"above": 0.5}}]}
LESSONS = {
    "batches": {"coins": {"points": 11}, "batches": ["HHT", "TTTH"]},
    "groups": {"coins": "continuous", "groups": {"first arm": "HHT", "second arm": "TTTH"}},
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    files = {f"scenarios/{name}.yaml": source | ASKED for name, source in LESSONS.items()}
    course = write(tmp_path_factory.mktemp("brief"), files)
    build(course, course / "site", pdf=False)
    with pages_host(course / "site") as address:
        yield address


def open_every_fold(page):
    for summary in page.locator("article summary:visible").all():
        summary.click()


@pytest.mark.parametrize("name", LESSONS)
def test_folds_open_without_scripts(new_page, site, name):
    page = new_page(java_script_enabled=False, viewport=PHONE)
    page.goto(site + name + "/")
    expect(page.locator(".step").first).to_be_hidden()
    open_every_fold(page)
    expect(page.locator(".step").first).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


@pytest.mark.parametrize("name", LESSONS)
def test_what_is_unfolded_is_accessible(new_page, site, name):
    page = new_page(viewport=PHONE)
    page.goto(site + name + "/")
    open_every_fold(page)
    report = Axe().run(page, options=RULES)
    assert report.violations_count == 0, report.generate_report()


def test_print_keeps_the_scale_and_no_label_of_a_closed_fold(new_page, site):
    page = new_page()
    page.goto(site + "batches/")
    page.emulate_media(media="print")
    expect(page.locator("article summary:visible")).to_have_count(0)
    assert "Blais" in page.locator(".credit").inner_text()
