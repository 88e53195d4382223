"""Using a page as people do."""

import pytest
from playwright.sync_api import expect

MARKUP = "<img src=x><b>bold</b>"
PHONE = {"width": 360, "height": 740}
expect.set_options(timeout=20_000)


def shared(page):
    """The page's address, as someone else would open it."""
    page.wait_for_timeout(300)  # for the last of a burst of changes
    other = page.context.new_page()
    other.goto(page.url)
    return other


def tab_to(page, target):
    """Reach an element by Tab alone."""
    expect(target).to_be_visible()
    for _ in range(200):
        if target.evaluate("element => element === document.activeElement"):
            return
        page.keyboard.press("Tab")
    pytest.fail("Tab does not reach it")
