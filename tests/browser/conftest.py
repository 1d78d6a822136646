"""Fixtures for tests that drive the built site. Any console error, CSP violation or outside request fails a test."""

from contextlib import ExitStack
from functools import partial

import pytest
from playwright.sync_api import sync_playwright

from browser.phone import Phone
from takumori_site.builder import build


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    build(folder)
    return folder


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="session")
def launch(playwright):
    return partial(Phone.with_host, playwright)


@pytest.fixture(scope="session")
def installed_phone(launch, site):
    with launch(site) as phone:
        phone.open()
        phone.settle()
        yield phone


@pytest.fixture
def phone(installed_phone):
    """The usual, quick one: the app stays installed from test to test, and localStorage starts empty."""
    installed_phone.set_storage({})
    installed_phone.problems.clear()
    yield installed_phone
    installed_phone.close_tabs()
    assert installed_phone.problems == []


@pytest.fixture
def new_phone(launch, site):
    """Makes phones that have never seen the app, each with a host of its own. Options are Playwright's."""
    phones = []

    def make(folder=site, **options):
        phones.append(stack.enter_context(launch(folder, **options)))
        return phones[-1]

    with ExitStack() as stack:
        yield make
    assert [problem for phone in phones for problem in phone.problems] == []
