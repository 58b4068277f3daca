import pytest

from .lab import QUIET, find_chromium


@pytest.fixture(scope="module")
def browser():
    api = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed: uv sync --group ci")
    if not find_chromium():
        pytest.skip("Chromium is not on the PATH")
    api.expect.set_options(timeout=15_000)
    with api.sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=find_chromium(), args=QUIET)
        yield chromium
        chromium.close()


@pytest.fixture(scope="module")
def expect(browser):
    from playwright.sync_api import expect

    return expect
