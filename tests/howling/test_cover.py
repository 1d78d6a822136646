"""Covering an ally, and finishing off the fallen."""

import pytest

from support.howling import fight, foe, pc, skill_of
from support.play import play, with_character
from support.tapper import Tapper
from takumori.games.howling.attacks import Attack, Respond
from takumori.games.howling.belongings import Gear, Skill
from takumori.games.howling.game import GAME
from takumori.games.howling.listing import SKILLS
from takumori.games.howling.rounds import Pass

COVER = skill_of("かばう", id="cover", timing="reaction", shields=True, cost=1, defence=1)


def armour(defence):
    return (Gear("mail", kind="worn", defence=defence),)


def attacked(target):
    state = fight(pc(body=1, gear=armour(2)), pc(body=1, gear=armour(5), skills=(COVER,)), foe(20, body=1))
    return play(state, Attack("npc1", (target,)), 6, 1, 6, 6)


def wounds(state):
    return [hero.wounds for hero in state.pcs]


@pytest.mark.rule("H16")
def test_a_cover_moves_the_damage_and_counts_the_coverers_defence():
    state = attacked("pc1")
    assert GAME.summons(GAME.view(state, "pc2"), "pc2")
    covered = Tapper(state, "#/combat", viewer="pc2").tap(f"{state.get('pc2').title}：かばう").state
    assert (wounds(covered), covered.get("pc2").spent, covered.clash) == ([0, 6], 1, None)
    assert wounds(play(state, Pass("pc2"))) == [10, 0]


def test_nobody_covers_themselves():
    state = attacked("pc2")
    assert wounds(state) == [0, 7]
    assert Respond("pc2", "cover").refusal(state)


@pytest.mark.parametrize(
    ("text", "shields"),
    [
        ("味方が受けるダメージを代わりに受ける。", True),
        ("味方１人をかばう。", True),
        ("この攻撃はカバーできない。", False),
    ],
)
def test_a_cover_is_read_from_its_words(text, shields):
    read = SKILLS.reread(Skill(timing="reaction", text=text))
    assert (read.shields, not read.left_to_table) == (shields, shields)


@pytest.mark.rule("H17")
def test_the_buttons_that_kill_say_so():
    state = fight(pc(), foe(), foe())
    state = with_character(state, "npc1", wounds=state.get("npc1").full_hp)
    assert "にとどめ（死亡）" in Tapper(state, "#/combat", viewer="pc1").tap("攻撃").text
    app = Tapper(state, "#/characters/npc1").tap("ダメージを与える").tap("与えて死亡させる")
    assert app.state.get("npc1").dead


def softener(timing, text="受けるダメージを1D6点軽減する。"):
    return SKILLS.reread(Skill("庇護", id="soft", timing=timing, text=text))


@pytest.mark.rule("H16")
@pytest.mark.parametrize(
    ("timing", "before", "after"), [("damage", (1, 6, 6), (5,)), ("reaction", (), (1, 5, 6, 6))]
)
def test_a_reduction_with_dice_is_read_and_rolled(timing, before, after):
    skill = softener(timing)
    assert ([(each.stat, each.amount) for each in skill.clauses], skill.left_to_table) == (
        [("reduction", "1D6")],
        "",
    )
    state = play(fight(pc(body=1, skills=(skill,)), foe(20, body=1)), Attack("npc1", ("pc1",)), 6, *before)
    assert "ダメージ軽減1D6" in Tapper(state, "#/combat").text
    assert wounds(play(state, Respond("pc1", "soft"), *after)) == [7]


def test_a_rolled_reduction_does_not_stop_its_own_sides_attack():
    state = fight(pc(20, body=1, skills=(softener("damage"),)), foe(body=1))
    assert play(state, Attack("pc1", ("npc1",)), 6, 1, 1, 1).clash is None


def test_a_cover_rolls_its_reduction():
    cover = softener("reaction", "味方をかばう。受けるダメージを1D6点軽減する。")
    state = fight(pc(body=1), pc(body=1, skills=(cover,)), foe(20, body=1))
    state = play(state, Attack("npc1", ("pc1",)), 6, 1, 6, 6)
    assert wounds(play(state, Respond("pc2", "soft"), 4)) == [0, 8]
