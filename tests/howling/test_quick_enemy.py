import pytest

from support.howling import fight, pc, table
from support.play import play
from support.tapper import Tapper
from takumori.effects.clauses import Clause
from takumori.engine.edits import Insert
from takumori.exchange.own_files import read_character
from takumori.games.howling.attacks import Attack
from takumori.games.howling.character import QuickEnemy
from takumori.games.howling.state import State
from takumori.saves.codec import decode, encode


def dealt(state):
    """With no failed dice, and 1 and 1 for the damage."""
    attack = Attack("npc1", ("pc1",), usable=state.get("npc1").skills[0].id)
    return play(state, attack, 6, 1, 1).get("pc1").wounds


def saved(**skill):
    skills = [{"id": "spell", "attack": "magic", "damage": "3", **skill}]
    sheet = {"side": "enemy", "intellect": 1, "skills": skills}
    _, enemy = read_character({"takumori": "character", "version": 1, "game": "howling", "character": sheet})
    return fight(pc(1, body=0), enemy)


def test_a_quick_enemys_magic_counts_no_power():
    assert dealt(fight(pc(1, body=0), QuickEnemy(dice=1, power=3, attack="magic").build())) == 2


@pytest.mark.parametrize(
    ("skill", "damage"), [({}, 2), ({"name": "Hex"}, 5), ({"damage": "1+2"}, 5), ({"id": "skill1"}, 5)]
)
def test_an_old_saves_quick_enemy_loses_its_power_unless_the_gm_made_the_skill_their_own(skill, damage):
    assert dealt(saved(**skill)) == damage


def test_extra_damage_typed_afterwards_counts_and_outlasts_a_reload():
    state = play(
        saved(),
        Insert(("characters", "npc1", "skills", "magic", "clauses"), Clause(stat="damage", amount="3")),
    )
    assert dealt(decode(encode(state), State)) == 5


def test_the_form_asks_no_power_of_magic_and_is_not_held_up_by_one():
    tapper = Tapper(table(pc()), "#/combat", language="en").tap("Add enemies").fill("Attack power", "lots")
    assert "Attack power" not in tapper.tap("Magic").text
    assert tapper.tap("Add").state.get("npc1").skills[0].attack == "magic"
