"""From one phone to another by a QR code, and onto paper."""

from io import BytesIO

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from browser.phone import overflows, violations
from support.tapper import Tapper
from takumori.engine.registry import NAMES


def test_a_qr_code_carries_a_character_to_a_phone_that_previews_it_first(phone):
    sender = Tapper.sample("coc6")
    page = phone.open("#/characters/pc1", storage=sender.storage)
    page.get_by_role("button", name="その他の操作").tap()
    page.get_by_role("button", name="書き出す").tap()
    assert violations(page) == []
    page.get_by_role("button", name="QRコード").tap()
    (code,) = zxingcpp.read_barcodes(Image.open(BytesIO(page.get_by_test_id("qr").screenshot())))
    assert code.text.startswith(phone.host.url + "?openExternalBrowser=1#/import/")
    assert not overflows(page)
    page.close()

    page = phone.open("#" + code.text.partition("#")[2], storage={})
    name = sender.state.get("pc1").name
    expect(page.get_by_role("heading", name=name)).to_be_visible()
    assert violations(page) == []
    assert not [key for key in phone.storage() if ":table:" in key]
    page.get_by_test_id("import-confirm").tap()
    expect(page.get_by_role("button", name="目星 75%")).to_be_visible()


def test_a_udonarium_zip_goes_out_and_comes_back(phone):
    page = phone.open("#/characters/pc1", storage=Tapper.sample("cthulhufica").storage)
    page.get_by_role("button", name="その他の操作").tap()
    page.get_by_role("button", name="書き出す").tap()
    with page.expect_download() as download:
        page.get_by_role("button", name="ユドナリウム").tap()
    page.get_by_role("button", name="閉じる", exact=True).tap()
    page.evaluate("location.hash = '#/import'")
    page.get_by_test_id("import-file").set_input_files(download.value.path())
    expect(page.get_by_role("button", name="を更新")).to_have_attribute("aria-pressed", "true")


@pytest.mark.parametrize("game_id", NAMES)
def test_a_sheet_prints_on_one_or_two_pages_of_a4(phone, game_id):
    page = phone.open("#/characters/pc1/print", storage=Tapper.sample(game_id).storage)
    assert 1 <= page.pdf(prefer_css_page_size=True).count(b"/Type /Page\n") <= 2
