"""Fixtures for tests that drive the built site. Any console error, CSP violation or outside request fails a test."""

from contextlib import ExitStack, contextmanager
from functools import partial

import pytest
from playwright.sync_api import sync_playwright

from browser.gathering import Gathering
from browser.phone import LIGHT, Phone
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
def install(launch):
    """Makes a phone that has a site stored for offline use, and that many tests can share."""

    @contextmanager
    def installed(folder):
        with launch(folder, **LIGHT) as phone:
            phone.keep_warm()
            phone.open()
            phone.settle()
            yield phone

    return installed


@pytest.fixture(scope="session")
def installed_phone(install, site):
    with install(site) as phone:
        yield phone


@pytest.fixture(scope="session")
def gather(playwright, tmp_path_factory):
    """Makes a `Gathering` with that many players."""

    @contextmanager
    def gathered(players):
        folder = tmp_path_factory.mktemp("gathering")
        with Gathering.of(playwright, folder, players, **LIGHT) as gathering:
            for phone in gathering.phones:
                phone.is_still = True
                phone.keep_warm()
            yield gathering

    return gathered


@pytest.fixture
def phone(installed_phone, request):
    """The usual, quick one: the app stays installed from test to test, and localStorage starts empty."""
    installed_phone.is_still = not request.node.get_closest_marker("motion")
    installed_phone.host.start()
    installed_phone.keep_warm()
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
        options = options or LIGHT  # Some options need the whole browser.
        phones.append(stack.enter_context(launch(folder, **options)))
        return phones[-1]

    with ExitStack() as stack:
        yield make
    assert [problem for phone in phones for problem in phone.problems] == []
