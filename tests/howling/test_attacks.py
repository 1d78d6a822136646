from fractions import Fraction

import pytest

from support.howling import fight, foe, pc, skill_of
from support.play import play, play_logged, reloaded
from takumori.dice.sources import NeedDice, TypedDice
from takumori.engine.character import Status
from takumori.engine.events import PLAYERS
from takumori.engine.roster import RemoveCharacter
from takumori.games.howling.attack_odds import attack_odds
from takumori.games.howling.attacks import Attack, Resolve, Respond
from takumori.games.howling.belongings import Gear, Skill
from takumori.games.howling.blows import usual_dodge
from takumori.games.howling.character import QuickEnemy
from takumori.games.howling.game import GAME
from takumori.games.howling.health import Hurt
from takumori.games.howling.rounds import Proceed
from takumori.games.howling.scenes import dice_in
from takumori.games.howling.skills import Use

rule = pytest.mark.rule

SWORD = Gear("sword", accuracy=1, power=4)
MAIL = Gear("mail", kind="worn", evasion=-1, defence=3)
BOLT = Skill("Bolt", id="bolt", attack="magic", cost=2)
PUNCH, CUT = Attack("pc1", ("npc1",)), Attack("pc1", ("npc1",), "sword")


def lost(state, who="npc1"):
    return state.get(who).wounds


@rule("H14")
def test_each_kind_of_attack_rolls_its_own_ability():
    gear = (SWORD, Gear("bow", kind="shooting", accuracy=-1), Gear("lens", kind="worn", accuracy=2))
    hero = pc(
        body=1,
        sense=10,
        intellect=20,
        gear=gear,
        skills=(BOLT,),
        statuses=(Status("dazed", "lasting", modifier=-1),),
    )
    state = fight(hero, foe())
    attacks = (CUT, Attack("pc1", ("npc1",), "bow"), Attack("pc1", ("npc1",), usable="bolt"))
    assert [dice_in(attack.strike(state).pool) for attack in attacks] == [3, 10, 19]


@rule("H15")
@pytest.mark.parametrize(
    ("tie", "attack", "dodge", "hit"),
    [
        ("hit", 4, 4, True),
        ("hit", 1, 1, True),
        ("hit", 1, 4, False),
        ("miss", 4, 4, False),
        ("miss", 4, 3, True),
    ],
)
def test_an_attack_misses_only_a_better_dodge(tie, attack, dodge, hit):
    state = play(fight(pc(body=1), foe(gear=(MAIL,)), tie=tie), PUNCH, attack, dodge, *[6, 6] * hit)
    assert bool(lost(state)) == hit
    assert state.fight.current == "npc1"


@rule("H15")
def test_a_reaction_pauses_the_attack_and_counts_for_it_alone():
    parry = skill_of("Parry", id="parry", timing="reaction", dodge=1, defence=2, cost=1)
    state = reloaded(play(fight(pc(), foe(skills=(parry,))), PUNCH, 4, 1))
    assert Proceed().refusal(state)
    assert lost(play(state, Resolve(), 1, 1, 3, 3)) == 7
    parried = play(state, Respond("npc1", "parry"), 1, 1, 1, 3, 3)
    assert (lost(parried), parried.get("npc1").spent, parried.get("npc1").boosts) == (5, 1, ())
    assert play(state, RemoveCharacter("npc1")).outcome == "won"


@rule("H16")
@pytest.mark.parametrize(("setting", "counted"), [("failed", 2), ("successful", 1)])
def test_weapon_damage_is_dice_and_power_less_defence_and_2d6(setting, counted):
    state = fight(pc(gear=(SWORD,)), foe(gear=(MAIL,)), damage_dice=setting)
    assert lost(play(state, CUT, 1, 3, 5, 2, 4, 6)) == counted + 4 - 3 + 10


@rule("H16")
def test_magic_ignores_power_and_defence_and_damage_stops_at_zero():
    state = fight(pc(gear=(SWORD,), skills=(BOLT,)), foe(body=0, gear=(Gear(kind="worn", defence=50),)))
    assert lost(play(state, Attack("pc1", ("npc1",), usable="bolt"), 1, 1, 6, 2, 2)) == 6
    assert lost(play(state, CUT, 1, 1, 1, 6, 6)) == 0


@rule("H10")
def test_damage_roll_skills_go_one_each_in_order_and_stop_only_where_they_help():
    more = skill_of("More", id="more", timing="damage", damage="1D6")
    less = skill_of("Less", id="less", timing="damage", defence=4, target="self")
    state = fight(pc(skills=(more,)), pc(9, skills=(more,)), foe(body=0, skills=(less, more)), foe(body=0))
    state = play(state, PUNCH, 4, 4, 3, 3)
    assert Respond("npc1", "more").refusal(state)
    state = play(state, Respond("pc2", "more"), 5)
    assert state.clash.damage == 11
    assert all(Respond(who, "more").refusal(state) for who in ("pc1", "pc2"))
    assert lost(play(state, Resolve())) == 11
    assert lost(play(state, Respond("npc1", "less"))) == 7
    bystander = fight(pc(), foe(skills=(less,)), foe(body=0))
    assert lost(play(bystander, Attack("pc1", ("npc2",)), 4, 4, 3, 3), "npc2") == 6


def test_one_roll_serves_several_targets_who_each_dodge():
    storm = skill_of("Storm", id="storm", attack="magic", target="all", damage="1")
    state = fight(pc(intellect=1, skills=(storm,)), foe(), foe())
    assert Attack("pc1", ("npc1", "npc2")).refusal(state)
    state = play(state, Attack("pc1", ("npc1", "npc2"), usable="storm"), 4, 6, 6, 1, 1, 2, 3)
    assert (lost(state), lost(state, "npc2")) == (0, 6)


@rule("H17")
def test_the_downed_lose_their_turn_cannot_dodge_and_die_of_any_more_damage():
    state = play(fight(pc(), pc(9), foe(max_hp=3), foe(1), tie="miss"), PUNCH, 4, 4, 1, 1, 6, 6)
    assert (state.get("npc1").hp, state.get("npc1").dead) == (0, False)
    assert "npc1" in state.fight.acted
    state = play(state, Attack("pc2", ("npc1",)), 1, 1, 1, 1)
    assert state.get("npc1").dead
    assert (state.fight.fighters, state.fight.current) == (("pc1", "pc2", "npc2"), "npc2")


@rule("H17")
def test_healing_lifts_the_downed_who_act_again_next_round():
    state = fight(pc(skills=(skill_of("Mend", id="mend", healing="4"),)), pc(9), foe())
    state = play(play(state, Hurt("pc2", 99)), Use("pc1", "mend", ("pc2",)))
    assert (state.get("pc2").hp, state.fight.current) == (4, "npc1")
    assert play(play(state, Proceed()), Proceed()).fight.current == "pc2"


def test_players_are_told_the_dice_and_the_damage_but_not_an_enemys_numbers():
    events = play_logged(fight(pc(), foe(max_hp=77, gear=(MAIL,))), PUNCH, 4, 4, 1, 3, 3)[1]
    seen = [each for event in events if (each := event.seen_by(PLAYERS))]
    assert [len(event.parts) for event in seen] == [1, 0, 0, 0]
    assert seen[-1].text.render("en") == "E takes 3 damage."


@pytest.mark.parametrize("kind", ["melee", "shooting", "magic"])
def test_a_quick_enemy_has_the_numbers_that_were_typed(kind):
    enemy = QuickEnemy(hp=9, initiative=20, dice=3, power=2, dodge=5, defence=1, attack=kind).build()
    attack = Attack("npc1", ("pc1",), *(("", "magic") if kind == "magic" else ("weapon",)))
    power = 0 if kind == "magic" else 2
    assert lost(play(fight(pc(body=0), enemy), attack, 4, 4, 4, 1, 1), "pc1") == 2 + power
    assert (enemy.hp, dice_in(usual_dodge(enemy)), enemy.defence) == (9, 5, 1)


def outcomes(state, command, faces=()):
    try:
        yield Fraction(1, 6 ** len(faces)), *GAME.apply(state, command, TypedDice(faces))
    except NeedDice:
        for face in range(1, 7):
            yield from outcomes(state, command, (*faces, face))


@pytest.mark.parametrize(
    ("target", "skill", "settings"),
    [
        (foe(max_hp=6, gear=(MAIL,)), "", {}),
        (foe(max_hp=6, gear=(MAIL,)), "", {"tie": "miss", "damage_dice": "successful"}),
        (foe(max_hp=9, body=0, gear=(MAIL,)), "1d6－2", {}),
        (foe(wounds=20, gear=(Gear(kind="worn", defence=8),)), "-1", {"tie": "miss"}),
    ],
)
def test_the_odds_shown_are_those_of_every_way_that_the_dice_can_fall(target, skill, settings):
    hero = pc(body=1, skills=(skill_of("S", id="s", attack="weapon", damage=skill),))
    state, attack = fight(hero, target, foe(), **settings), Attack("pc1", ("npc1",), usable="s")
    damage = down = hit = 0
    for chance, after, events in outcomes(state, attack):
        dealt = [dict(e.text.params).get("amount") for e in events]
        hit += chance * any(each is not None for each in dealt)
        damage += chance * sum(filter(None, dealt))
        down += chance * (not after.get("npc1").hp if target.standing else after.get("npc1").dead)
    assert attack_odds(attack.strike(state), state.get("npc1"), state.settings) == (hit, damage, down)


def test_an_attack_roll_is_the_attackers_in_statistics_and_exports():
    events = play_logged(fight(pc(name="Ann"), foe(gear=(MAIL,))), PUNCH, 4, 4, 1, 3, 3)[1]
    rolled = next(event for event in events if event.roll)
    assert (rolled.who, rolled.speaker) == (("pc1", "npc1"), "Ann")
