"""What the player view may know and do in a fight."""

import pytest

from support.howling import fight, foe, pc, skill_of
from support.play import play, play_logged
from takumori.engine.events import PLAYERS
from takumori.games.howling.attacks import Attack, Resolve, Respond
from takumori.games.howling.belongings import Skill
from takumori.games.howling.rounds import Proceed
from takumori.games.howling.skills import Use

PUNCH = Attack("pc1", ("npc1",))
STANCE = skill_of("Stance", id="stance", timing="setup", target="self", defence=1)
SMITE = skill_of("Smite", id="smite", timing="damage", damage="3", defence=1)


def heard(state, command, *faces):
    return [seen for event in play_logged(state, command, *faces)[1] if (seen := event.seen_by(PLAYERS))]


@pytest.mark.parametrize("side", ["pc", "ally"])
def test_a_sweep_reads_the_same_whether_or_not_it_caught_someone_hidden(side):
    skills = (
        skill_of("Storm", id="s", attack="magic", target="all", damage="1D6"),
        Skill(id="h", target="all"),
    )
    state = fight(foe(body=0), foe(body=0, hidden=True), pc(side=side, intellect=1, skills=skills))
    who, both = state.fight.current, ("npc1", "npc2")
    alone = heard(state, Attack(who, both[:1], usable="s"), 4, 1, 1, 1)
    assert heard(state, Attack(who, both, usable="s"), 4, 1, 1, 1, 2, 2, 2) == alone
    assert heard(state, Use(who, "h", both)) == heard(state, Use(who, "h", both[:1]))


def test_players_see_an_enemys_extra_dice_but_not_the_skill_behind_them():
    state = fight(pc(body=0), foe(20, skills=(skill_of("Venom", id="v", timing="passive", damage="1D6"),)))
    extra = heard(state, Attack("npc1", ("pc1",)), 4, 4, 1, 1, 5)[3]
    assert (extra.text.render("en"), extra.roll.total) == ("Extra damage", 5)


@pytest.mark.parametrize(
    ("initiative", "armed", "may_use", "may_pass"),
    [(20, False, True, True), (5, True, True, False), (20, True, False, False)],
)
def test_players_use_and_decline_their_own_skills_but_never_spend_an_npcs_chance(
    initiative, armed, may_use, may_pass
):
    state = fight(pc(skills=(STANCE, SMITE)), foe(initiative, body=0, skills=(STANCE, SMITE) * armed))
    assert Use("pc1", "stance", ("pc1",)).open_to(state, PLAYERS) == may_use
    assert Proceed().open_to(state, PLAYERS) == may_pass
    while state.fight.current != "pc1":
        state = play(state, Proceed())
    state = play(state, PUNCH, 4, 4, 1, 1)
    assert Respond("pc1", "smite").open_to(state, PLAYERS) == may_use
    assert Resolve().open_to(state, PLAYERS) == may_pass
