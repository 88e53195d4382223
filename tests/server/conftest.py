import shutil

import pytest
from playwright.sync_api import sync_playwright
from server.running import publish, serving


@pytest.fixture(scope="session")
def miniature_build(tmp_path_factory):
    return publish(tmp_path_factory.mktemp("miniature"), "one")


@pytest.fixture(scope="session")
def site(miniature_build):
    with serving(miniature_build, "--max-result", "1", "--max-memory", "200") as running:
        yield running


@pytest.fixture(scope="module")
def browser(need):
    chromium = need(shutil.which("chromium"), "Chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def page(browser, site):
    """A page that must make no outside request, and neither fail nor break its own policy."""
    faults, addresses = [], []
    with browser.new_context(base_url=site.url) as context:
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("console", lambda said: "Policy" in said.text and faults.append(said.text))
        context.on("request", lambda request: addresses.append(request.url))
        yield context.new_page()
    assert faults == [] and all(address.startswith(site.url) for address in addresses)
