"""Numbers that 96f5219 stored in fields act as they did, now that they are clauses."""

import json
from pathlib import Path

import pytest

from cthulhufica.sessions import progress
from cthulhufica.test_effects import made
from support.play import play
from support.tapper import Tapper
from takumori.base.errors import Error
from takumori.effects.clauses import Clause
from takumori.games.cthulhufica.combat.reactions import RollDamage, TakeIt
from takumori.games.cthulhufica.migrations import MIGRATIONS
from takumori.games.cthulhufica.sheet.assets import Combo
from takumori.games.cthulhufica.state import State
from takumori.live.snapshots import upgraded_snapshot
from takumori.saves.chains import Chains, chain_of, link_place
from takumori.saves.codec import decode
from takumori.saves.storage import MemoryStorage
from takumori_ui.memory import MemoryPlatform

STORED = json.loads((Path(__file__).parents[1] / "saves/96f5219-numbers/storage.json").read_bytes())
CHARM = (Clause("total", "3", skills=("will",)),)


def opened(table, stored=STORED):
    storage = MemoryStorage()
    storage.values = dict(stored)
    app = Tapper(platform=MemoryPlatform(storage=storage))
    app.device.tables.open(table)
    return app.go("#/characters/pc2")


def head(table):
    return json.loads(STORED[f"takumori:table:{table}"])


def numbers(state):
    attacks = (made(state, "pc2", Combo(skill=skill, attack=True)) for skill in ("melee", "will"))
    return state.get("pc2").max_hp, [(each.check.command, each.damage[-4:]) for each in attacks]


def test_a_sheet_rolls_what_it_rolled_in_96f5219():
    state = opened("fighting").state
    assert numbers(state) == (33, [("3DX10", "+2+6"), ("8DX10+5", "+2+6")])
    assert state.get("pc2").assets[0].uses_left == 1


def test_an_attack_under_way_still_lands_its_status_and_its_penalty():
    state = opened("fighting").state
    before = made(state, "pc1").check
    state = play(play(state, TakeIt("pc1")), RollDamage("1"))
    after = made(state, "pc1").check
    assert (after.dice - before.dice, after.modifier - before.modifier) == (-1, -2)
    assert [(each.name, each.until) for each in state.get("pc1").statuses] == [("毒", "rounds")]


def test_items_keep_their_numbers_wherever_they_are_kept():
    state = opened("shopping").state
    now, scenario = progress(state), state.session.scenario
    items = (now.scene.shortfall.item, *scenario.goods, *now.gone[0].items, *now.outset[1].items)
    assert [each.clauses for each in items] == [CHARM] * 4
    assert scenario.find("prize:shard").clauses == (Clause("max_hp", "5"),)


def test_undo_and_the_log_go_back_past_the_change():
    app = opened("fighting")
    texts = [event.text.render("ja") for entry in app.table.log.recent for event in entry.events]
    assert any("ダメージへの加算：LV+5 → LV+4" in each for each in texts)
    assert any("鉄の腕の効果を得た（シーン中）" in each for each in texts)
    table = app.table
    while table.past:
        table = table.undo()
    assert table.state.get("pc2").assets[0].clauses == (Clause("damage", "LV+5", "either", "scene"),)


def test_a_scenario_that_format_2_stored_apart_is_converted_too():
    old, chains = head("fighting") | {"version": 2, "past": []}, Chains()
    old["state"]["session"]["scenario"]["notes"] = "覚え書き。" * 2000
    old["state"] = chains.stored(old["state"], ())
    assert chain_of(old["state"])
    links = {link_place("fighting", key): link for key, link in chains.links.items()}
    state = opened("fighting", {"takumori:table:fighting": json.dumps(old), **links}).state
    assert state.session.scenario.goods[0].clauses == CHARM


def test_a_visiting_phones_copy_is_converted():
    stored = {"game": "cthulhufica", "view": head("fighting")["state"], "entries": {}}
    assert numbers(decode(upgraded_snapshot(stored, 1)["view"], State)) == numbers(opened("fighting").state)


@pytest.mark.parametrize(("answer", "pool"), [("keep-numbers", 3), ("import-confirm", 1)])
def test_a_reading_that_differs_is_offered_once(answer, pool):
    app = opened("shopping").tap("review-effect").tap(answer)
    assert made(app.state, "pc2").check.dice == pool
    assert "文章と数値が違う" not in app.go("#/characters/pc2").text


@pytest.mark.parametrize(
    "sheet",
    [
        {"assets": 3},
        {"assets": [3, {"dice": 3, "level": "高い", "timing": "minor"}]},
        {"assets": [{"dice": ["1"], "timing": ["minor"], "lasts": {}}]},
        {"items": [{"numbers": []}]},
        {"readied": [{"damage": {"a": 1}}], "prized": "なし"},
    ],
)
def test_what_is_faulty_is_refused_and_does_not_crash_the_step(sheet):
    with pytest.raises(Error, match="characters"):
        decode(MIGRATIONS[2]({"state": {"characters": [sheet]}})["state"], State)
