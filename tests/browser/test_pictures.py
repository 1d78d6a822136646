"""A photograph from the picker to a backup, with IndexedDB and without."""

import base64
import json
from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from browser.phone import overflows, violations
from support.tapper import Tapper

IN_STORE = """new Promise((done) => (indexedDB.open("takumori").onsuccess = ({ target }) => {
  const store = target.result.transaction("pictures", "readwrite").objectStore("pictures");
  %s.onsuccess = ({ target }) => done(target.result);
}))"""


def sideways_photograph():
    """Stored lying down with red on the left, which its metadata turns to the top."""
    image, exif, file = Image.new("RGB", (4000, 3000), "blue"), Image.Exif(), BytesIO()
    image.paste("red", (0, 0, 2000, 3000))
    exif.update({0x0112: 6, 0x010F: "Camera maker"})
    image.save(file, "JPEG", exif=exif)
    return file.getvalue()


@pytest.mark.parametrize("blocked", [False, True])
def test_a_photograph_is_scaled_shown_exported_kept_and_swept(phone, blocked):
    page = phone.open("#/characters/pc1/edit", storage=Tapper.sample("coc6").storage)
    if blocked:
        page.add_init_script(
            "IDBFactory.prototype.open = () => { throw new DOMException('', 'SecurityError') }"
        )
        page = phone.reload()

    def choose(name, data):
        page.get_by_test_id("choose-picture").set_input_files({"name": name, "mimeType": "", "buffer": data})

    choose("memo.jpg", b"not a picture")
    expect(page.locator("#app")).to_contain_text("「memo.jpg」は画像として開けません")
    choose("photo.jpg", sideways_photograph())
    shown = page.locator("stored-picture img").first
    expect(shown).to_have_js_property("naturalHeight", 640)
    expect(page.get_by_text("画像を保存できません")).to_have_count(int(blocked))
    page.get_by_role("button", name="画像を拡大").tap()
    expect(page.locator("dialog img")).to_be_visible()
    assert violations(page) == []
    assert not overflows(page)

    page.evaluate("location.hash = '#/tables'")
    with page.expect_download() as download:
        page.get_by_test_id("export-backup").tap()
    (text,) = json.loads(download.value.path().read_bytes())["pictures"].values()
    small = Image.open(BytesIO(data := base64.b64decode(text))).convert("RGB")
    assert small.size == (480, 640)
    assert small.getpixel((400, 100))[0] > 200 > small.getpixel((80, 540))[0]
    assert b"Camera maker" not in data

    page.evaluate("location.hash = '#/characters'")
    page = phone.reload()
    expect(page.locator("stored-picture .icon" if blocked else "stored-picture img")).to_be_visible()
    assert page.locator("stored-picture").bounding_box()["height"] == 44
    if not blocked:
        page.evaluate(IN_STORE % "store.put({ bytes: new Uint8Array(1), time: 0 }, 'stray')")
        page = phone.reload()
        expect(page.locator("stored-picture img")).to_be_visible()
        phone.wait_until(lambda: page.evaluate(IN_STORE % "store.count('stray')") == 0)
