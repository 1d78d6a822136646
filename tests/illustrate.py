"""Takes the README's pictures from the built site. Run it with `PYTHONPATH=py:web:tests`.

The app plays each scene on CPython with given dice, and the site shows the frame, so every run takes the same.
"""

import time
from dataclasses import replace
from io import BytesIO
from pathlib import Path

from PIL import Image

from browser.fingers import dice
from browser.phone import phone_with_site
from support.tapper import Tapper
from takumori.engine.game import load_game
from takumori.games.coc7.state import State
from takumori.scenario.ready_made import of_game
from takumori.table.table import Table
from takumori_ui.memory import MemoryPlatform
from takumori_ui.platform import DeviceStatus

FOLDER = Path(__file__).parent.parent / "docs" / "screenshots"
STEP_MS = 40
SHOW = """({ html, game, scroll }) => {
    document.documentElement.dataset.game = game;
    document.getElementById("app").innerHTML = html;
    scrollTo(0, scroll);
    return Promise.all([...document.images].map((each) => each.decode()));
}"""


def first(route=""):
    platform = MemoryPlatform("ja")
    platform.state = DeviceStatus(offline_ready=True)
    return Tapper(route=route, platform=platform)


def sample(game_id, route):
    game, tapper = load_game(game_id), first("#/roll")
    name, state = game.sample("ja")
    tapper.device.tables.adopt(Table("", name.removeprefix("サンプル："), game, state))
    return tapper.go(route)


def roller():
    tapper = sample("cthulhufica", "#/roll").enter("command", "2D10 崩壊率")
    tapper.tap("ダイスを増やす").tap("12 ").faces(2, 4, 5, 8, 9, 10, 3, 8, 10, 4, 9, 7)
    return tapper.enter("command", "6DX8+3>=20 白兵")


def sheet():
    return sample("coc6", "#/characters/pc1").faces(3).tap("目星")


def board():
    return sample("coc6", "#/session").tap("start-phase").reload()


def fight():
    tapper = sample("howling", "#/combat").tap("戦闘開始")
    while not any(each.attributes.get("data-testid") == "attack" for each in tapper.controls()):
        dock = next(each for each in tapper.top.walk() if each.attributes.get("id") == "dock")
        tapper.press(next(each for each in dock.walk() if "primary" in each.attributes.get("class", "")))
    return tapper.tap("attack").faces(6, 5, 2, 4, 1, 3, 5, 6, 4).tap("ノイズの犬 A")


SCENES = {first: ("dark",), roller: ("dark",), sheet: ("light", 110), board: ("light",), fight: ("dark",)}


def example_table():
    """The example scenario, with the game's ready-made PCs. Its dice will be typed in."""
    tapper, state = first("#/roll"), State()
    for sheet in of_game("coc7", "ja"):
        state = state.enrol(replace(sheet, id=""))
    tapper.device.tables.adopt(Table("", "九つ目の鐘", load_game("coc7"), state))
    text = (FOLDER.parent / "examples/ninth-bell.md").read_text("utf-8")
    tapper.go("#/session").fill("import-text", text).tap("import-preview").tap("import-confirm")
    tapper.device.preferences.change(real_dice=True, reminded=int(time.time()))
    return tapper.tap("outline").tap("3-3. 共同井戸")


def play_the_example(phone):
    """On the running site, since its script lays a document out."""
    page = phone.open("#/session", storage=example_table().storage, scheme="light")
    phone.settle()
    save(page, "scenario")
    page.emulate_media(color_scheme="dark")
    page.get_by_role("button", name="正気度ロール（1/1D6）").tap()
    page.get_by_test_id("who-rolls").get_by_role("button", name="全員").tap()
    dice(page, 23, 78, 3, 41, 90, 2)
    save(page, "party")


def save(page, name):
    picture(page, animations="disabled").save(FOLDER / f"{name}.png", optimize=True)


def show(page, tapper, scheme, scroll=0):
    page.emulate_media(color_scheme=scheme)
    page.evaluate(SHOW, tapper.frame._asdict() | {"scroll": scroll})


def picture(page, **options):
    return Image.open(BytesIO(page.screenshot(**options))).convert("RGB")


def animate(page, tapper):
    """The page's own animations, stepped by hand, so that a slow machine drops no frame."""
    show(page, tapper, "dark")
    page.evaluate("cue => { document.documentElement.dataset.cue = cue; }", tapper.frame.cue)
    page.evaluate("(window.steps = document.getAnimations()).forEach((each) => each.pause())")
    clip, frames = {"x": 0, "y": 0, "width": 360, "height": 400}, []
    for moment in range(0, 1240, STEP_MS):
        page.evaluate("time => steps.forEach((each) => (each.currentTime = time))", moment)
        frames.append(picture(page, clip=clip))
    # The landed roll comes first, for a viewer that shows only one frame.
    *moving, landed = frames
    durations = [1600] + [STEP_MS] * len(moving)
    landed.save(FOLDER / "roll.webp", save_all=True, append_images=moving, duration=durations, quality=45)


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    with phone_with_site(device_scale_factor=1.5) as phone:
        page = phone.open_held_back("")
        page.get_by_role("heading", name="卓守").wait_for()
        page.evaluate("delete document.documentElement.dataset.starting")
        for scene, view in SCENES.items():
            show(page, scene(), *view)
            save(page, scene.__name__)
        animate(page, roller())
        play_the_example(phone)
