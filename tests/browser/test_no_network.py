"""The scanner, with a film of the app's own codes as the camera; and the room's window."""

from io import BytesIO

import segno
from PIL import Image, ImageFilter
from playwright.sync_api import expect

from browser.phone import overflows, violations
from support.codes import long_text, with_handout
from support.tapper import Tapper

_WATCH_CAMERA = """
const ask = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
window.streams = [];
navigator.mediaDevices.getUserMedia = (wanted) => ask(wanted).then((stream) => (streams.push(stream), stream));0
"""
_LIVE = "() => streams.filter((stream) => stream.active).length"


def menu(page, name):
    page.get_by_role("button", name="メニュー").tap()
    page.get_by_role("button", name=name).tap()


def film(path, pictures):
    """Each picture for half a second, askew and a little out of focus, as YUV4MPEG2."""
    size, frames = (1280, 720), []
    for data in pictures:
        code = Image.open(BytesIO(data)).convert("L").resize((560, 560), Image.BICUBIC)
        frame = Image.new("L", size, 70)
        frame.paste(code.rotate(7, Image.BICUBIC, expand=True, fillcolor=70), (320, 40))
        light = frame.filter(ImageFilter.GaussianBlur(0.8)).tobytes()
        frames.append(b"FRAME\n" + light + b"\x80" * (len(light) // 2))
    path.write_bytes(b"YUV4MPEG2 W1280 H720 F2:1 Ip A1:1 C420jpeg\n" + b"".join(frames))
    return path


def test_the_camera_gathers_a_long_handout_and_stops_when_it_is_not_needed(phone, new_phone, tmp_path):
    text = long_text(700)
    gm = phone.open(storage=Tapper(with_handout(text=text)).storage)
    menu(gm, "渡す・招待")
    gm.get_by_role("button", name="切符").tap()
    expect(gm.get_by_test_id("qr-part")).to_contain_text("2 /")
    gm.get_by_role("button", name="止める").tap()
    pictures = []
    for _ in range(int(gm.get_by_test_id("qr-part").inner_text().split("/")[1])):
        pictures.append(gm.get_by_test_id("qr").screenshot())
        gm.get_by_role("button", name="次のコード").tap()
    assert violations(gm) == []

    camera = f"--use-file-for-fake-video-capture={film(tmp_path / 'codes.y4m', pictures[::-1])}"
    player = new_phone(arguments=["--use-fake-device-for-media-stream", camera], permissions=["camera"])
    page = player.open()
    page.evaluate(_WATCH_CAMERA)
    assert not page.evaluate(
        "performance.getEntriesByType('resource').some((r) => r.name.endsWith('scanner.js'))"
    )
    menu(page, "読み取る・参加")
    expect(page.locator(".kept")).to_contain_text(text)
    assert page.evaluate(_LIVE) == 0

    # With a part of another set at hand, the film is refused and the scanner stays.
    page.goto(f"{player.host.url}#/part/00000000.1.2.AAAA")
    page.get_by_test_id("scan").tap()
    expect(page.get_by_test_id("scan-fault")).to_contain_text("続きのQRコードではありません")
    assert violations(page) == []
    for hidden in (True, False):
        page.evaluate(
            """(value) => { Object.defineProperty(document, "hidden", { value, configurable: true });
                document.dispatchEvent(new Event("visibilitychange")); }""",
            hidden,
        )
        page.wait_for_function(f"() => ({_LIVE})() === {int(not hidden)}")
    page.get_by_role("link", name="戻る").tap()
    page.wait_for_function(f"() => ({_LIVE})() === 0")


def test_with_no_camera_a_picture_is_read_and_a_foreign_code_is_only_shown(phone):
    page = phone.open(storage=Tapper(with_handout()).storage)
    menu(page, "渡す・招待")
    page.get_by_role("button", name="切符").tap()
    screenshot, foreign, blank = page.screenshot(), BytesIO(), BytesIO()
    segno.make_qr("https://example.org/").save(foreign, "png", scale=6, light=None)
    Image.new("L", (50, 50), 255).save(blank, "png")

    page = phone.open(storage={})
    menu(page, "読み取る・参加")
    expect(page.get_by_test_id("no-camera")).to_be_visible()
    for data, place, words in (
        (foreign.getvalue(), "[data-testid=scan-text]", "https://example.org/"),
        (blank.getvalue(), "[data-testid=scan-fault]", "見つかりませんでした"),
        (b"words", "[data-testid=scan-fault]", "画像として読めません"),
        (screenshot, ".kept", "行き先がない。"),
    ):
        page.get_by_test_id("scan-file").set_input_files(
            {"name": "a.png", "mimeType": "image/png", "buffer": data}
        )
        expect(page.locator(place)).to_contain_text(words)


def test_the_rooms_window_follows_the_gms_and_never_becomes_it(phone):
    gm = phone.open(storage=Tapper(with_handout()).storage)
    menu(gm, "渡す・招待")
    gm.get_by_role("link", name="みんなの画面").tap()
    with phone.context.expect_page() as opened:
        gm.get_by_test_id("open-room").tap()
    room = phone.ready(opened.value)
    room.set_viewport_size({"width": 1366, "height": 768})
    gm.get_by_role("link", name="戻る").tap()
    gm.get_by_test_id("command").fill("1D6+100")
    gm.get_by_test_id("roll").tap()
    expect(room.get_by_test_id("room-roll")).to_contain_text("1D6+100")
    assert violations(room) == []
    assert not overflows(room)

    gm.wait_for_function("() => localStorage['takumori:screen']?.includes('1D6+100')")
    stored = phone.storage()
    room.add_init_script("""new MutationObserver(() => (window.sawShell ||= !!document.getElementById("top")))
        .observe(document, { childList: true, subtree: true })""")
    for address in ("#/tables", "?again#/roll", ""):
        room.goto(phone.host.url + address)
        phone.ready(room)
        expect(room).to_have_url(phone.host.url + address.partition("#")[0] + "#/room")
        assert not room.evaluate("window.sawShell")
    room.reload()
    expect(phone.ready(room).get_by_test_id("room")).to_be_visible()
    room.goto("about:blank")
    assert phone.storage() == stored
