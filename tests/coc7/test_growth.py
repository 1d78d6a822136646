"""Which results tick a skill, and how it grows."""

from fractions import Fraction

import pytest

from coc7.fighters import FIGHT, PARTY, attack, lucky, shot
from support.play import play, with_character
from support.tapper import Tapper
from takumori.dice.sources import TypedDice
from takumori.engine.commands import Step
from takumori.engine.rolling import RollLine
from takumori.games.coc7.game import GAME
from takumori.games.coc7.settings import Settings
from takumori.games.coc7.sheet.character import Investigator
from takumori.games.coc7.sheet.opposed import Oppose
from takumori.games.coc7.sheet.rolls import RollSkill
from takumori.games.coc7.sheet.second_chances import SpendLuck
from takumori.games.coc7.sheet.weapon import Weapon
from takumori.games.coc7.state import State
from takumori.systems.investigation.chances import roll_chance
from takumori.systems.investigation.edition import Chance
from takumori.systems.percentile.character import Skill
from takumori.systems.percentile.ending import ENDING, chance_to_grow
from takumori.systems.percentile.growth import RollGrowth, T

pytestmark = pytest.mark.rule("N18")


def table(*skills):
    pc = Investigator(name="澪", skills=skills, weapons=(Weapon("ナイフ", "近接戦闘（格闘）"),))
    return State(settings=Settings(luck="spent")).enrol(pc)


def ticked(state):
    return [skill.name for skill in state.get("pc1").skills if skill.ticked]


@pytest.mark.parametrize(
    ("command", "faces", "names"),
    [
        (RollSkill("pc1", "目星"), (25,), ["目星"]),
        (RollSkill("pc1", "目星"), (26,), []),
        (RollSkill("pc1", "目星", bonus=1), (1, 1, 1), []),
        (RollSkill("pc1", "目星", bonus=-1), (1, 1, 1), ["目星"]),
        (RollSkill("pc1", "目星", difficulty="h"), (12,), ["目星"]),
        (RollSkill("pc1", "目星", difficulty="h"), (13,), []),
        (RollSkill("pc1", "目星", secret=True), (1,), []),
        (RollSkill("pc1", "目星", second="聞き耳"), (22,), ["目星"]),
        *(
            (RollSkill("pc1", name), (1,), [])
            for name in ("STR", "幸運", "アイデア", "信用", "クトゥルフ神話")
        ),
        (RollLine("CC<=25 ナイフ", "pc1"), (5,), ["近接戦闘（格闘）"]),
        (RollLine("ＣＣ１<=25 目星", "pc1"), (1, 1, 1), []),
        (RollLine("x2 CC(1)<=25 目星", "pc1"), (1,) * 6, []),
        (Oppose("pc1", "隠密", 50), (20, 90), ["隠密"]),
        (Oppose("pc1", "隠密", 50), (20, 5), []),
    ],
)
def test_what_ticks(command, faces, names):
    assert ticked(play(table(), command, *faces)) == names


@pytest.mark.parametrize("before", [False, True])
def test_a_win_that_luck_reverses_loses_its_own_tick_and_no_earlier_one(before):
    state = with_character(lucky(PARTY), "pc1", skills=(Skill("隠密", own_base=70),))
    state = with_character(state, "pc2", skills=(Skill("目星", own_base=60, ticked=before),))
    state = play(state, Oppose("pc1", "隠密", rival="pc2", rival_skill="目星"), 75, 50)
    assert state.get("pc2").skill("目星").ticked
    assert play(state, SpendLuck("pc1")).get("pc2").skill("目星").ticked == before
    earned = play(state, RollSkill("pc2", "目星"), 10)
    assert play(earned, SpendLuck("pc1")).get("pc2").skill("目星").ticked


@pytest.mark.parametrize(
    ("asked", "name"),
    [("目星/2", "目星"), ("科学", "科学（化学）"), ("射撃/5", "射撃（ライフル／ショットガン）")],
)
def test_a_roll_of_the_phase_ticks_the_skill_that_it_used(asked, name):
    state, step = table(Skill("科学（化学）", interest=40)), Step(TypedDice((1,)))
    state = roll_chance(state, step, T.roll, state.get("pc1"), Chance(asked, 25, ()))[0]
    assert ticked(GAME.settle(state, step)) == [name]


@pytest.mark.parametrize(
    ("command", "faces", "names"),
    [
        (attack("knife"), (50,), ["近接戦闘（格闘）"]),
        (attack("knife", bonus=1), (1, 1, 1), []),
        (attack(manoeuvre=True), (50,), ["近接戦闘（格闘）"]),
        (attack(manoeuvre=True, bonus=1), (50, 1), []),
        (shot(), (45, 3), ["射撃（拳銃）"]),
    ],
)
def test_a_weapon_ticks_its_skill(command, faces, names):
    assert ticked(play(FIGHT, command, *faces)) == names


def test_a_push_ticks_and_luck_does_not_even_at_the_ending():
    app = Tapper(table(), "#/characters/pc1")
    app.faces(30).tap("目星").tap("spend-luck")
    app.faces(1, 1, 1).tap("bonus-die").tap("図書館")
    app.faces(30, 10).tap("聞き耳").tap("push")
    assert (ticked(app.state), app.state.get("pc1").luck) == (["聞き耳"], 45)
    card = app.tap("tick").go("#/campaign/end").tap("tick-all")
    assert ticked(card.state) == ["聞き耳"]
    assert "目星" not in card.text


@pytest.mark.parametrize(
    ("value", "faces", "grown", "san"),
    [
        (60, (60,), 60, 50),
        (60, (61, 7), 67, 50),
        (99, (95,), 99, 50),
        (99, (96, 3), 102, 50),
        (85, (86, 4), 89, 50),
        (85, (86, 5, 3, 4), 90, 57),
        (90, (91, 1), 91, 50),
    ],
)
def test_growth(value, faces, grown, san):
    state = play(table(Skill("目星", interest=value - 25, ticked=True)), RollGrowth("pc1"), *faces)
    assert (state.get("pc1").value("目星"), state.get("pc1").san, ticked(state)) == (grown, san, [])


@pytest.mark.parametrize("value", [25, 94, 95, 96, 120])
def test_the_chance_to_grow_is_exact(value):
    state = table(skill := Skill("目星", interest=value - 25, ticked=True))
    ends = (GAME.apply(state, RollGrowth("pc1"), TypedDice((face, 1, 1, 1)))[0] for face in range(1, 101))
    grew = sum(end.get("pc1").value("目星") > value for end in ends)
    assert chance_to_grow(state.get("pc1"), skill) == Fraction(grew, 100)


@pytest.mark.parametrize(
    ("body", "fate", "hp", "skill"),
    [
        ({"wounds": 10, "dying": True, "steadied": True}, None, 11, 32),
        ({"wounds": 11, "dying": True}, "瀕死", 0, 25),
        ({"wounds": 11, "dead": True}, "死亡", 0, 25),
    ],
)
def test_the_ending_tells_the_dead_from_the_dying_and_rewards_the_steadied(body, fate, hp, skill):
    state = with_character(table(Skill("目星", ticked=True)), "pc1", major_wound=True, **body)
    assert (found := ENDING.fate(state, state.get("pc1"))) is fate or found.ja == fate
    pc = Tapper(state, "#/campaign/end").faces(90, 7).tap("end-scenario").state.get("pc1")
    assert (pc.hp, pc.value("目星")) == (hp, skill)
