"""From format 2's flat numbers to clauses. The other tests' `skill_of` plays migrated skills too."""

import json
from pathlib import Path

import pytest

from support.howling import skill_of
from support.play import play, reloaded
from support.tapper import Tapper
from takumori.base.errors import Error
from takumori.base.text import named_texts
from takumori.exchange.own_files import read_character
from takumori.games.howling.attacks import Attack, Resolve
from takumori.games.howling.blows import usual_dodge
from takumori.games.howling.rounds import Proceed
from takumori.games.howling.scenes import Check, dice_in
from takumori.games.howling.skills import Use
from takumori.saves.backup import read_backup

SAVES = Path(__file__).parents[1] / "saves"
NUMBERS = {
    "dice": 1,
    "dodge": 2,
    "damage": "3",
    "defence": 4,
    "softening": "5",
    "max_hp": 6,
    "initiative": 7,
    "healing": "8",
}


def released(change=lambda state: None):
    """96f5219's own table, in the middle of a fight. It is the archer's turn."""
    backup = json.loads((SAVES / "96f5219" / "backup.json").read_bytes())
    backup["tables"] = [each for each in backup["tables"] if each["game"] == "howling"]
    change(backup["tables"][0]["state"])
    return read_backup(json.dumps(backup))[0].state


@pytest.mark.parametrize(
    ("fields", "counted"),
    [
        ({"timing": "passive"}, "123467"),
        ({"timing": "reaction"}, "2458"),
        ({"timing": "reaction", "shields": True}, "458"),
        ({"timing": "damage"}, "3458"),
        ({"attack": "magic"}, "138"),
        ({"timing": "minor"}, "12348"),
    ],
)
def test_every_number_is_kept_and_only_those_that_counted_count(fields, counted):
    clauses = skill_of(**NUMBERS, **fields).clauses
    assert "".join(each.amount for each in clauses) == "12345678"
    assert "".join(each.amount for each in clauses if each.is_on) == counted


def test_the_released_sheets_roll_as_they_did():
    state = released()
    cut = Attack("pc1", (), "sword", "cut").strike(state)
    assert (dice_in(cut.pool), cut.power, [each.formula for each in cut.extras]) == (7, 4, ["1D6"])
    wounds = state.get("pc1").wounds
    while state.fight.current != "pc3":
        state = play(state, Proceed())
    assert play(state, Use("pc3", "lullaby", ("pc1",)), 3, 3).get("pc1").wounds == wounds - 8


def test_a_boost_and_an_attack_under_way_go_on():
    def change(state):
        state["characters"][3]["boosts"] = [
            {"name": "殻", "dodge": -2, "defence": 2, "wards": True, "lasts": "scene"}
        ]
        state["characters"][3]["wounds"] = 0
        extras = [{"name": "鈴", "dice": 5, "dodge": 5, "damage": "1D6", "defence": 9}]
        state["clash"] = {
            "actor": "pc2",
            "targets": ["npc1"],
            "magic": True,
            "successes": 1,
            "extras": extras,
        }

    state = reloaded(released(change))
    hound = state.get("npc1")
    assert (dice_in(usual_dodge(hound)), dice_in(Check("npc1", "body").parts(state))) == (0, hound.body)
    assert play(state, Resolve(), 2, 2, 5).get("npc1").wounds == 7


def stored_hero(*skills):
    sheet = {"name": "P", "skills": list(skills)}
    return {"takumori": "character", "version": 2, "game": "howling", "character": sheet}


@pytest.mark.parametrize(("answer", "damage"), [("keep-numbers", "2"), ("import-confirm", "LV*2")])
def test_a_differing_reading_is_offered_once_and_an_agreeing_one_never(answer, damage):
    text = "ダメージに＋[LV×2]する。"
    stale = {
        "id": "s",
        "name": "古い技",
        "attack": "weapon",
        "level": 3,
        "damage": "2",
        "text": text,
        "covered": [text],
    }
    same = [
        {
            "id": "a",
            "name": "鼓舞",
            "timing": "setup",
            "dice": 1,
            "text": "ラウンド中、対象の命中判定のダイス+1個。",
        },
        {"id": "b", "name": "見切り", "timing": "reaction", "dodge": 2, "text": "ダイス+2個。"},
        {"id": "c", "name": "手当て", "healing": "2D6", "text": "HPを2D6点回復する。"},
    ]
    file = "sheet.json", json.dumps(stored_hero(stale, *same)).encode()
    app = Tapper().go("#/import").fill("import-file", file).tap("import-confirm").go("#/characters/pc1")
    assert "文章と数値が違う効果（1件）" in app.text
    app.tap("review-effect").tap(answer)
    assert "文章と数値が違う効果" not in app.text
    assert app.state.get("pc1").usable("s").clauses[0].amount == damage


@pytest.mark.parametrize("fault", [{"dice": "2"}, {"damage": 3}, {"lasts": ["ever"]}, {"wards": 1}])
def test_a_faulty_number_is_refused_by_its_name(fault):
    with pytest.raises(Error, match=rf"skills\[0\].*{next(iter(fault))}"):
        read_character(stored_hero({"id": "s", **fault}))


def test_the_labels_that_old_log_lines_name_still_have_their_words():
    released()
    lines = (
        line for path in (SAVES / "schemas").glob("*.txt") for line in path.read_text("utf-8").splitlines()
    )
    prefixes = ("text howling.Boost.", "text howling.Usable.")
    ids = {line[5:].partition("(")[0] for line in lines if line.startswith(prefixes)}
    assert ids <= named_texts().keys()
    assert named_texts()["howling.Boost.dice"].ja == "命中・魔術のダイス"
