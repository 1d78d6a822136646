"""Skills and items as users enter them."""

import pytest

from support.howling import fight, foe, item_of, pc, skill_of, table
from support.play import play, reloaded
from support.tapper import Tapper
from takumori.games.howling.attacks import Adjust, Attack, Resolve, Respond
from takumori.games.howling.belongings import Bond, Skill
from takumori.games.howling.rounds import Proceed
from takumori.games.howling.scenes import dice_in
from takumori.games.howling.skills import Use

PUNCH = Attack("pc1", ("npc1",))


def sheet(state, *more):
    return Tapper(state, "/".join(("#/characters/pc1", *more)), language="en")


@pytest.mark.parametrize(("count", "dice"), [(1, 3), (0, 2)])
def test_an_item_that_is_always_on_counts_while_there_is_one(count, dice):
    state = fight(pc(items=(item_of("Charm", id="c", timing="passive", dice=1, count=count),)), foe())
    assert dice_in(PUNCH.strike(state).pool) == dice


def test_what_a_major_gives_its_user_for_one_main_process_lasts_through_the_next():
    state = fight(pc(skills=(skill_of("Charge", id="c", target="self", dice=3, lasts="turn"),)), foe())
    state = play(play(state, Use("pc1", "c", ("pc1",))), Proceed())
    assert (state.fight.round, dice_in(PUNCH.strike(state).pool)) == (2, 5)
    assert play(state, Proceed()).get("pc1").boosts == ()


def test_outside_a_fight_an_attack_is_only_paid_for_and_heals_its_user():
    drain = skill_of("Drain", id="d", attack="magic", healing="3", cost=1)
    state = table(pc(wounds=5, skills=(drain,)), foe(wounds=5))
    assert Use("pc1", "d", ("npc1",)).refusal(state)
    after = sheet(state).tap("Drain").state
    assert [(hero.wounds, hero.spent) for hero in after.characters] == [(2, 1), (5, 0)]


@pytest.mark.parametrize(
    ("fields", "line"),
    [
        ({"timing": "reaction"}, "Reaction · cost 1 · Dice +2 (Dodges) · Healing 3"),
        ({"timing": "passive"}, "Always on · Dice +1 (Attacks) · Dice +2 (Dodges) · ☐ Healing 3"),
        ({"attack": "magic"}, "Major · Magic · One · Scene · cost 1 · Dice +1 (Attacks) · Healing 3"),
    ],
)
def test_a_sheet_promises_only_the_numbers_that_count(fields, line):
    skill = skill_of("S", id="s", target="self", dice=1, dodge=2, healing="3", cost=1, **fields)
    assert f"Skills S {line} Equipment" in sheet(table(pc(skills=(skill,)))).text


def test_an_attack_cannot_be_aimed_at_its_user_in_the_editor():
    tapper = sheet(table(pc(skills=(Skill("Bolt", id="s", target="self"),))), "edit").tap("Bolt").tap("Magic")
    assert "Target One Several Range" in tapper.text
    assert tapper.tap("Several").state.get("pc1").skills[0].target == "all"


def test_a_sheet_gives_a_skills_whole_text_and_its_bonds_even_in_a_fight():
    hero = pc(skills=(Skill("S", id="s", text="word " * 40 + "end"),), bonds=(Bond("b", "Cat", 2),))
    text = sheet(fight(hero, foe())).text
    assert "word end" in text
    assert "Cat +2 — Bonds cannot be used in combat." in text


def test_an_any_time_skill_serves_in_the_middle_of_an_attack_unless_it_is_one():
    skills = (
        Skill("Parry", id="parry", timing="reaction"),
        skill_of("Blur", id="blur", timing="other", dodge=1),
        Skill("Jab", id="jab", timing="other", attack="weapon"),
    )
    state = play(fight(pc(), foe(skills=skills)), PUNCH, 4, 4)
    assert Attack("npc1", ("pc1",), usable="jab").refusal(state)
    state = play(state, Use("npc1", "blur", ("npc1",)))
    assert state.fight.current == "pc1"
    assert play(state, Resolve(), 4, 4, 4).get("npc1").wounds == 0


@pytest.mark.parametrize(("timing", "before", "after"), [("damage", (4, 4), ()), ("reaction", (), (4, 4))])
def test_a_response_with_free_text_holds_the_damage_for_the_gm(timing, before, after):
    halve = Skill("Halve", id="halve", timing=timing, text="Half damage.")
    state = play(fight(pc(), foe(body=0, max_hp=8, skills=(halve,))), PUNCH, 4, 4, *before)
    state = reloaded(play(state, Respond("npc1", "halve"), *after))
    assert state.clash.held == "Half damage."
    state = play(play(state, Adjust(-3)), Adjust(-1))
    assert [part.amount for part in state.clash.parts if part.amount] == [8, -4]
    assert play(state, Resolve()).get("npc1").hp == 4
    assert Adjust(-1).refusal(play(state, Adjust(-9)))


def test_a_pasted_skill_shows_the_level_and_the_range_that_were_read():
    app = Tapper.sample("howling", "#/characters/pc1/edit").tap("paste-list")
    app.fill("import-text", "《手当て》Lv2 メジャー - 単体 シーン コスト2 対象のHPを2D6+LV点回復する。")
    row = app.tap("import-preview").find("proposed").text
    assert "LV2・メジャー・単体・シーン" in row
    assert "自動：HP回復2D6+2" in row
