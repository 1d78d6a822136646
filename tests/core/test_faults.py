"""Drafts of the wrong types, faults in dialogs and a device's refusals are all survived or said."""

import json

import pytest

from support.logs import GAMES
from support.tapper import Tapper
from takumori_ui.app import App
from takumori_ui.device.drafts import Drafts

WRONG = (
    [1],
    [[1], {}, None],
    ["a", 1, 2],
    {key: [{}] for key in ("modifier", "target", "name", "hits")},
    1.5,
)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("wrong", WRONG, ids=str)
def test_every_draft_may_be_of_the_wrong_type(game, wrong, monkeypatch):
    get = Drafts.get
    monkeypatch.setattr(Drafts, "get", lambda drafts, key: wrong if (v := get(drafts, key)) is None else v)
    tapper = Tapper.sample(game)
    for seed, route in enumerate(("#/roll", "#/characters/pc1", "#/combat", "#/session")):
        assert all("アプリの不具合" not in each.html for each in tapper.go(route).monkey(seed, 6))


@pytest.mark.parametrize("stored", ["[[1, 2]]", "7", "[" * 5_000, '{"dice/gm/roller/history": [1]}'], ids=len)
def test_the_stored_drafts_may_be_anything(stored):
    tapper = Tapper()
    tapper.platform.storage.set("takumori:drafts", stored)
    tapper.reload().fill("command", "2D6").tap("roll")
    assert json.loads(tapper.storage["takumori:drafts"])["dice/gm/roller/history"] == ["2D6"]


def test_a_fault_in_a_dialog_is_shown_in_it_and_can_be_closed():
    tapper = Tapper()
    tapper.app = App(tapper.platform)
    tapper.app.stage.dialogs.append(lambda ui: 1 // 0)
    assert "ZeroDivisionError" in tapper.draw().text
    assert tapper.top.tag == "dialog"
    assert tapper.send(tapper.top.attributes["data-close"]).find("roll")


@pytest.mark.parametrize("line", ["1d6*{}", "1d6*{}>=5", "1d6>={}", "1d6<=-{}", "1d100*{}", "1d6-{}"])
def test_a_chart_of_totals_beyond_any_float_is_drawn(line):
    tapper = Tapper().fill("command", line.format("9" * 320)).tap("roll").fill("command", "1D6").tap("roll")
    tapper.press(next(e for e in tapper.controls() if e.attributes.get("id") == "roll-1")).tap("確率")
    assert tapper.find("chart")


def test_a_refused_wake_lock_is_said_while_it_is_wanted():
    tapper = Tapper(route="#/settings")
    tapper.platform.state = tapper.platform.state._replace(awake_refused=True)
    assert "消灯を止められません" not in tapper.draw().text
    assert "消灯を止められません" in tapper.fill("画面を消灯させない", True).text
    tapper.platform.state = tapper.platform.state._replace(awake_refused=False)
    assert "消灯を止められません" not in tapper.draw().text


def test_an_iphone_is_told_to_open_its_icon_once_while_online():
    assert "通信できるうちに一度開き" in Tapper(route="#/tables").text
