"""Releases: whole, agreed to, and downloaded only where they differ."""

import hashlib
import json
import shutil

import pytest
from playwright.sync_api import expect

from browser.host.probing import build_probe
from browser.hosting import AS_ON_PAGES, SUB_PATH

UPDATE_READY = '"update_ready": true'


@pytest.fixture(scope="module")
def next_site(tmp_path_factory):
    return build_probe(tmp_path_factory.mktemp("next"), lambda source: source.replace('"one"', '"two"'))


@pytest.fixture
def phone(new_phone):
    phone = new_phone()
    phone.host.cache_control = AS_ON_PAGES
    phone.open()
    phone.settle()
    return phone


def version_offline(phone):
    phone.host.stop()
    phone.restart()
    version = phone.open().text_content("h1")
    phone.host.start()
    return version


def stored(page):
    return page.evaluate("""async () => (await Promise.all((await caches.keys()).map(async (name) =>
        (await (await caches.open(name)).keys()).map(({ url }) => url)))).flat()""")


def test_an_update_takes_only_what_changed_and_waits_for_consent(phone, next_site):
    before = stored(phone.page)
    phone.host.publish(next_site)
    phone.host.requests.clear()
    expect(phone.reload().locator("#status")).to_contain_text(UPDATE_READY)
    fetched = {path.removeprefix(SUB_PATH) for path in phone.host.requests} - {"service-worker.js"}
    assert {name.split("-")[0] for name in fetched} == {"release.json", "", "python/app.bin"}

    assert version_offline(phone) == "one", "closing the browser is no consent"
    phone.host.stop()
    page = phone.reload()
    expect(page.locator("#status")).to_contain_text(UPDATE_READY)
    with page.expect_navigation():
        page.tap("#update")
    assert phone.ready().text_content("h1") == "two"
    phone.settle()
    assert version_offline(phone) == "two"
    # The old version is cleared away after the look for an update, which no signal waits for.
    phone.wait_until(lambda: len(stored(phone.page)) == len(before))


def test_an_accepted_update_brings_its_own_script_and_styles(phone, next_site, tmp_path):
    folder = shutil.copytree(next_site, tmp_path / "site")
    release = json.loads((folder / "release.json").read_bytes())
    for name, more in {"app.js": b";window.edition = 2", "app.css": b"h1 { order: 2 }"}.items():
        (folder / name).write_bytes(data := (folder / name).read_bytes() + more)
        release["files"][name] = {"sha256": hashlib.sha256(data).hexdigest(), "size": len(data)}
    (folder / "release.json").write_text(json.dumps(release))
    phone.host.publish(folder)
    page = phone.reload()
    expect(page.locator("#status")).to_contain_text(UPDATE_READY)
    with page.expect_navigation():
        page.tap("#update")
    expect(phone.ready().locator("h1")).to_have_css("order", "2")
    assert page.evaluate("window.edition") == 2


def test_an_update_that_is_cut_off_leaves_the_old_version_whole(phone, next_site):
    phone.host.publish(next_site)
    phone.host.cut_off.add("app.bin")
    with phone.page.expect_response(lambda response: "app.bin" in response.url):
        phone.reload()
    phone.settle()
    assert UPDATE_READY not in phone.page.text_content("#status")
    assert version_offline(phone) == "one"
    phone.problems.clear()
    phone.host.cut_off.clear()
    expect(phone.reload().locator("#status")).to_contain_text(UPDATE_READY)


def test_two_copies_on_one_origin_keep_their_own_files(phone, next_site):
    # The hardest place: the first copy's worker sees the second's requests.
    place = SUB_PATH + "inner/"
    phone.host.folders[place] = next_site
    phone.page.goto(phone.host.origin + place)
    phone.ready()
    phone.settle()
    assert version_offline(phone) == "one"
    phone.host.stop()
    phone.page.goto(phone.host.origin + place)
    assert phone.ready().text_content("h1") == "two"


def test_caches_that_another_site_wiped_are_filled_again(phone):
    phone.page.evaluate(
        "caches.keys().then((names) => Promise.all(names.map((name) => caches.delete(name))))"
    )
    phone.reload()
    phone.settle()
    assert version_offline(phone) == "one"
