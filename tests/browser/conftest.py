"""Fixtures for tests that drive the built site. Any console error, CSP violation or outside request fails a test."""

import shutil

import pytest
from playwright.sync_api import sync_playwright

from browser.hosting import Host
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
def installed_phone(playwright, site, tmp_path_factory):
    phone = Phone(playwright, Host(site), tmp_path_factory.mktemp("profile"))
    yield phone
    phone.close()
    phone.host.stop()
    shutil.rmtree(phone.profile, ignore_errors=True)


@pytest.fixture
def phone(installed_phone):
    """The usual, quick one: the app stays installed from test to test, and localStorage starts empty."""
    installed_phone.set_storage({})
    installed_phone.problems.clear()
    yield installed_phone
    installed_phone.close_tabs()
    assert installed_phone.problems == []


@pytest.fixture
def new_phone(playwright, site, tmp_path_factory):
    """Makes phones that have never seen the app, each with a host of its own. Options are Playwright's."""
    phones = []

    def make(folder=site, profile=None, **options):
        phones.append(
            Phone(playwright, Host(folder), profile or tmp_path_factory.mktemp("profile"), **options)
        )
        return phones[-1]

    yield make
    for phone in phones:
        phone.close()
        phone.host.stop()
        shutil.rmtree(phone.profile, ignore_errors=True)
    assert [problem for phone in phones for problem in phone.problems] == []
