"""Takes the README's screenshots from the built site. Run it with `PYTHONPATH=py:web:tests`."""

from pathlib import Path

from browser.phone import phone_with_site
from support.tapper import Tapper
from takumori.games.game import load_game
from takumori.table.table import Table

FOLDER = Path(__file__).parent.parent / "docs" / "screenshots"


def sample(game_id, route):
    game, tapper = load_game(game_id), Tapper()
    name, state = game.sample("ja")
    tapper.app.sitting.adopt(Table("", name, game, state))
    return tapper.go(route)


def roller(phone):
    tapper = sample("cthulhufica", "#/roll")
    for command in ("2D10 崩壊率", "6DX8+3>=20 白兵"):
        tapper.fill("command", command).tap("roll")
    page = phone.open("#/roll", tapper.storage, scheme="dark")
    page.get_by_role("button", name="ダイスを増やす").tap()
    page.get_by_role("button", name="12 ").tap()
    return page


def sheet(phone):
    page = phone.open("#/characters/pc1", sample("coc6", "#/characters").storage, scheme="light")
    page.get_by_role("button", name="アイデア").tap()
    return page


def fight(phone):
    tapper = sample("howling", "#/combat").tap("戦闘開始")
    while not any(each.attributes.get("data-testid") == "attack" for each in tapper.controls()):
        dock = next(each for each in tapper.top.walk() if each.attributes.get("id") == "dock")
        tapper.press(next(each for each in dock.walk() if "primary" in each.attributes.get("class", "")))
    return phone.open("#/combat", tapper.storage, scheme="dark")


def board(phone):
    return phone.open("#/session", sample("coc6", "#/session").tap("start-phase").storage, scheme="light")


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    with phone_with_site(device_scale_factor=1.5) as phone:
        phone.open()
        phone.settle()
        for scene in (roller, sheet, fight, board):
            scene(phone).screenshot(path=FOLDER / f"{scene.__name__}.png", animations="disabled")
