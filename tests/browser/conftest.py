import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.helpers import pages_host

NAMES = ("chromium", "chromium-browser", "google-chrome")


@pytest.fixture(scope="module")
def browser():
    program = os.environ.get("BENTCOIN_BROWSER") or next(
        filter(None, map(shutil.which, NAMES)), None
    )
    if not program:
        stop = pytest.fail if os.environ.get("BENTCOIN_REQUIRE_BROWSER") else pytest.skip
        stop("the browser tests need Chromium: put it on PATH, or name it in BENTCOIN_BROWSER")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=["--disable-quic"])


@pytest.fixture(scope="module")
def root(example_site):
    with pages_host(example_site) as address:
        yield address


@pytest.fixture
def new_page(browser):
    contexts = []

    def open_page(**options):
        contexts.append(browser.new_context(**options))
        return contexts[-1].new_page()

    yield open_page
    for context in contexts:
        context.close()
