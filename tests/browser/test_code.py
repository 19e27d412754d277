"""The folded Python and R, on a phone."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from bentcoin.publish.build import build
from tests.helpers import pages_host, write

NAME = "</code><b>a & b"


def test_the_code_opens_and_scrolls_by_keyboard(new_page, tmp_path):
    write(tmp_path, {"scenarios/a.yaml": {"coins": {NAME: 0.2, "fair": 0.5}, "data": "HHT"}})
    build(tmp_path, tmp_path / "site", pdf=False)
    page = new_page(viewport={"width": 320, "height": 640})
    with pages_host(tmp_path / "site") as root:
        page.goto(f"{root}a/")
        page.get_by_text("Check it in Python or R").press("Enter")
        for language in ("Python", "R"):
            code = page.get_by_role("group", name=f"{language} code")
            expect(code).to_contain_text(f'"{NAME}"')
            expect(code).to_have_attribute("tabindex", "0")
            page.keyboard.press("Tab")
            expect(code).to_be_focused()
            page.keyboard.press("ArrowRight")
            expect(code).not_to_have_js_property("scrollLeft", 0)
        assert page.evaluate("document.documentElement.scrollWidth") <= 320
        for scheme in ("light", "dark"):
            page.emulate_media(color_scheme=scheme)
            report = Axe().run(page)
            assert report.violations_count == 0, report.generate_report()
