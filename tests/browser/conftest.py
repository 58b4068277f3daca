import pytest

from .lab import QUIET, find_chromium


@pytest.fixture(scope="module")
def chromium():
    api = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed: uv sync --group ci")
    if not find_chromium():
        pytest.skip("Chromium is not on the PATH")
    api.expect.set_options(timeout=15_000)
    with api.sync_playwright() as playwright:
        yield playwright.chromium


@pytest.fixture(scope="module")
def browser(chromium):
    with chromium.launch(executable_path=find_chromium(), args=QUIET) as launched:
        yield launched


@pytest.fixture(scope="module")
def expect(chromium):
    from playwright.sync_api import expect

    return expect
