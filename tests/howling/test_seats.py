"""What each seat is told and may do."""

import pytest

from support.anything import send_anything
from support.canaries import given_in_any_game, planted, play_watched
from support.howling import declaring, fight, foe, item_of, pc, skill_of, switches_and_buttons, table
from support.play import belongs_to, play, with_character
from support.seats import Desk
from support.tapper import Tapper
from takumori.base.records import replace
from takumori.effects.clauses import Clause
from takumori.effects.conditions import Condition
from takumori.effects.entries import Carried
from takumori.engine.events import GM, PLAYERS
from takumori.engine.roster import SetHidden
from takumori.exchange.logs import log_text
from takumori.games.howling.actions import GoFirst, Wait
from takumori.games.howling.attacks import Adjust, Attack, Resolve, Respond
from takumori.games.howling.belongings import Skill
from takumori.games.howling.game import GAME
from takumori.games.howling.health import Hurt
from takumori.games.howling.rounds import Declare, EndBattle, Pass, Proceed, StartBattle
from takumori.games.howling.scenes import Check
from takumori.games.howling.skills import Use
from takumori.systems.common import COMMON_FEATURES
from takumori.table.guard import ASK_THE_GM
from takumori.table.seat import STALE, Done, Refused, WordedText

STANCE = skill_of("Stance", id="stance", timing="setup", target="self", defence=1)
SMITE = skill_of("Smite", id="smite", timing="damage", damage="1D6", defence=1)
PARRY = skill_of("Parry", id="parry", timing="reaction", dodge=1)
HEX = skill_of("Hex", id="hex", timing="minor", dice=-1, dodge=-1)
VENOM = skill_of("Venom", id="venom", timing="passive", damage="1D4")
STORM = Skill("Storm", id="storm", attack="magic", target="all")
BALM = item_of("Balm", id="balm", timing="other", target="all", healing="1D6")
JINX = Skill(
    "Jinx",
    id="jinx",
    attack="magic",
    clauses=(
        Clause(amount="-1", whose="defender", words="No dodging."),
        Clause(amount="-1", whose="target", lasts="round", words="Shaken."),
        Clause(stat="damage", amount="-1", whose="target", lasts="scene", switch="off", words="At night."),
    ),
)
AURA = Skill(
    "Aura",
    id="aura",
    timing="passive",
    clauses=(
        Clause(amount="-1", whose="attacker", words="Hard to see."),
        Clause(amount="-1", whose="defender", words="Hard to dodge."),
        Clause(stat="healing", amount="1", words="Mends."),
        Clause(stat="hp_loss", amount="1D4", whose="defender", when=Condition("hit"), words="Burns."),
        Clause(stat="reduction", amount="1D4", switch="off", words="In water."),
    ),
)


def heard(desk, viewer=PLAYERS):
    return log_text(tuple(desk.seat(viewer).entries())[::-1], "en", 0)


def pair(*skills):
    return pc(body=1, skills=skills), pc(9, name="Q", skills=skills), foe(body=0)


def at_the_damage():
    return play(fight(*pair(SMITE)), Attack("pc1", ("npc1",)), 6, 1, 1)


@pytest.mark.parametrize("seed", [3])
def test_no_marker_reaches_a_seat_that_the_rules_have_not_given_it_to(seed):
    state = GAME.sample("en")[1]
    more = [replace(c, skills=(*c.skills, HEX, VENOM, SMITE, JINX, AURA)) for c in state.characters]
    state = planted(replace(state, characters=(*more[:-1], replace(more[-1], hidden=True))))
    felt, reached = set(), set()

    def given(state, viewer, trail):
        match trail:
            case ("characters", hero, "boosts", boost, "name") if hero.is_pc:
                reached.add("boost")
                if any(not c.hidden and boost.name in [u.name for u in c.skills] for c in state.characters):
                    felt.add(boost.name)
                return boost.name in felt
            case ("characters", hero, "skills" | "items" | "gear", thing, "name") if not hero.is_open:
                # What is used in the open is named in the log. Armour and passive skills never are.
                unseen = getattr(thing, "timing", "") == "passive" or getattr(thing, "kind", "") == "worn"
                reached.update(["death"] * hero.dead)
                return thing.name in felt or not (hero.hidden or unseen)
            case ("scene" | "past_scenes", *_):
                return True
            case ("clash", *_):
                reached.add("clash")
        return given_in_any_game(state, viewer, trail)

    def weight(command):
        own = not belongs_to(command, *COMMON_FEATURES)
        return {Attack: 4, Use: 6, StartBattle: 50, EndBattle: 0}.get(type(command), int(own))

    def extra(state, random):
        return [Hurt(random.choice(state.characters).id, 99)] * 2 + [*switches_and_buttons(state, random)]

    watch = play_watched(state, given, seed, 110, weight=weight, extra=extra)
    assert reached == {"boost", "clash", "death"}
    assert "‹" in heard(watch.desk)
    assert watch.allowed("pc1") != watch.allowed("pc2")


def _check(before, after, viewer, command):
    """Others are only healed, hurt, boosted and moved, and nobody's chance or turn is spent for them."""
    actor = getattr(command, "who", None) or getattr(command, "path", (0, None))[1]
    if isinstance(command, GoFirst | Proceed):
        actor = before.fight.current
    own = {hero.id for hero in before.pcs if viewer in (PLAYERS, hero.id)}
    assert not actor or actor in own
    for old, new in zip(before.characters, after.characters, strict=True):
        in_play = {name: getattr(old, name) for name in ("wounds", "dead", "boosts", "place", "statuses")}
        assert old.id in own or replace(new, **in_play) == old
        assert not old.hidden or (new.wounds, new.boosts) == (old.wounds, old.boosts)
    assert after.book == before.book


def _states():
    heroes = [replace(each, items=(BALM,)) for each in pair(STORM, HEX)]
    lurker = foe(1, hidden=True)
    yield table(*heroes, lurker)
    yield declaring(pc(), pc(1), foe())
    yield fight(*heroes, lurker)
    yield fight(*pair(STANCE))
    yield at_the_damage()
    yield fight(*pair(JINX, AURA), foe(skills=(AURA,)), lurker)
    yield play(fight(pc(skills=(PARRY,)), pc(), foe(20)), Attack("npc1", ("pc1",)), 6, 6)


@pytest.mark.parametrize("state", list(_states()))
def test_a_seat_that_sends_anything_changes_only_what_it_may(state):
    accepted = send_anything(state, 1, _check, each=3)
    assert any(not belongs_to(command, *COMMON_FEATURES) for _, command in accepted)


@pytest.mark.parametrize(
    "command",
    [
        Attack("pc1", ("npc1", "npc1"), usable="storm"),
        Use("pc1", "balm", ("pc1", "pc1")),
        Attack("pc1", ("npc1",), damage=50),
        Attack("pc1", ("npc1",), dice=100),
        Check("pc1", "body", difficulty=-1),
        Check("pc2", "body"),
    ],
)
def test_a_player_gets_no_more_than_the_screens_offer(command):
    desk = Desk(fight(pc(skills=(STORM,), items=(BALM,)), pc(1), foe()))
    assert isinstance(desk.give("pc1", command), Refused)


def test_a_hidden_target_is_refused_like_a_missing_one():
    desk = Desk(fight(pc(skills=(HEX,)), foe(), foe(hidden=True)))
    for aimed in (lambda who: Attack("pc1", (who,)), lambda who: Use("pc1", "hex", (who,))):
        assert desk.give("pc1", aimed("npc2")) == desk.give("pc1", aimed("npc9"))


def test_a_player_cannot_deal_damage_that_waits_for_the_gm_though_their_view_allows_it():
    state = at_the_damage()
    assert isinstance(Desk(state).give(PLAYERS, Resolve()), Done)
    desk = Desk(replace(state, clash=replace(state.clash, held="Halve it")))
    assert desk.may_give(PLAYERS, Resolve())
    assert desk.give(PLAYERS, Resolve()) == Refused(WordedText.of(ASK_THE_GM))


def test_a_command_of_the_gms_is_refused_as_such_whatever_else_stands_in_its_way():
    assert Desk(fight(*pair())).give("pc1", Adjust(1)) == Refused(WordedText.of(ASK_THE_GM))


def test_a_refusal_does_not_tell_that_an_enemy_is_no_slower():
    desk = Desk(fight(pc(5), foe(5)))
    assert Wait("pc1").refusal(desk.seat("pc1").view) is None
    assert desk.give("pc1", Wait("pc1")) == Refused(WordedText.of(ASK_THE_GM))


def test_hiding_an_attacker_takes_back_its_extra_damage_too():
    desk = Desk(fight(pc(body=0), foe(20, skills=(VENOM,))))
    desk.give(GM, Attack("npc1", ("pc1",)))
    assert "Extra damage" in heard(desk)
    desk.give(GM, SetHidden("npc1", True))
    assert "Extra damage" not in heard(desk)


def test_what_an_enemys_hit_brings_does_not_name_the_skill_that_is_always_on():
    desk = Desk(fight(pc(body=0), foe(20, skills=(AURA,))))
    desk.give(GM, Attack("npc1", ("pc1",)))
    assert "loses HP" in heard(desk)
    assert "Aura" not in heard(desk)


def test_a_hidden_enemys_effect_on_a_pc_has_no_name_and_is_not_doubled():
    state = fight(pc(), foe(20, hidden=True, skills=(replace(HEX, timing="other"),)))
    for _ in range(2):
        state = play(state, Use("npc1", "hex", ("pc1",)))
    assert state.get("pc1").boosts == (
        Carried(clauses=tuple(replace(each, whose="user") for each in HEX.clauses)),
    )


@pytest.mark.parametrize(
    ("state", "first", "second"),
    [
        (table(*pair()), Check("pc1", "body"), Check("pc2", "body")),
        (fight(*pair(STANCE)), Pass("pc2"), Pass("pc1")),
        (fight(*pair(STANCE)), Pass("pc2"), Use("pc1", "stance", ("pc1",))),
        (at_the_damage(), Pass("pc2"), Respond("pc1", "smite")),
    ],
)
def test_players_who_answer_at_the_same_moment_are_both_heard(state, first, second):
    desk = Desk(state)
    orders = [(each.who, desk.order(each.who, each)) for each in (first, second)]
    assert all(isinstance(desk.send(*order), Done) for order in orders)
    after = desk.table.state
    assert after.clash is None
    assert not after.fight or after.fight.process == "main"


def test_an_answer_to_one_attack_is_stale_for_the_next():
    desk = Desk(fight(pc(skills=(PARRY,)), foe(20), foe(19)))
    desk.give(GM, Attack("npc1", ("pc1",)), faces=(6, 6))
    late = desk.order("pc1", Resolve())
    desk.give(GM, Resolve(), faces=(1, 1, 1, 1))
    desk.give(GM, Attack("npc2", ("pc1",)), faces=(6, 6))
    assert desk.send("pc1", late) == Refused(WordedText.of(STALE))


def test_no_player_spends_anothers_chance_or_takes_their_turn():
    desk = Desk(fight(*pair(STANCE)))
    assert isinstance(desk.give("pc2", Use("pc2", "stance", ("pc2",))), Refused)
    assert isinstance(Desk(at_the_damage()).give("pc2", Respond("pc2", "smite")), Refused)
    assert isinstance(Desk(declaring(pc(), pc(1), foe())).give("pc1", Declare("pc2", "rear")), Refused)
    tied = Desk(fight(pc(), pc(), foe()))
    assert isinstance(tied.give("pc2", GoFirst("pc2")), Refused)
    assert isinstance(tied.give("pc1", GoFirst("pc2")), Done)


def test_one_pcs_seat_says_whom_it_waits_for_and_declines_for_itself():
    tapper = Tapper(fight(*pair(STANCE)), "#/combat", language="en", viewer="pc2")
    assert "P decides first" in tapper.find("next").text
    assert "Waiting for P." in tapper.tap("next").text
    assert tapper.state.passed == ("pc2",)
    tapper = Tapper(at_the_damage(), "#/combat", language="en", viewer="pc1")
    assert "Waiting for Q." in tapper.tap("Use no skill").text


def test_a_player_sees_the_effects_on_their_sheet_and_is_offered_no_damage_modifier():
    state = with_character(fight(pc(), foe()), "pc1", boosts=(Carried("Hex", clauses=HEX.clauses),))
    tapper = Tapper(state, "#/characters/pc1", language="en", viewer="pc1")
    assert "Hex" in tapper.text
    tapper.go("#/combat").tap("attack").tap("Modifier")
    assert "Dice modifier" in tapper.text
    assert "Damage modifier" not in tapper.text
