"""What each seat gets of a table of 千幻抄, and what it may do to it."""

import pytest

from support.anything import send_anything
from support.canaries import given_in_any_game, places, planted, play_watched
from support.play import play, with_character
from support.seats import Desk
from support.tapper import Tapper
from takumori.base.errors import Error
from takumori.base.records import replace
from takumori.engine.edits import Edit, Insert, Remove, Reorder
from takumori.engine.events import GM, PLAYERS
from takumori.engine.roster import RemoveCharacter, SetHidden, SetResource
from takumori.engine.tracker import OnFighter
from takumori.games.sengensho.attempts import Bless, Check, Spend
from takumori.games.sengensho.battle import BeginTurns, Declare, EndTurn, StartFight
from takumori.games.sengensho.calls import Answer, CloseCall, OpenCall
from takumori.games.sengensho.contests import (
    CallOff,
    Challenge,
    Conclude,
    DealDamage,
    Oppose,
    Release,
    ResistAgain,
    StepIn,
    Yield,
)
from takumori.games.sengensho.game import GAME
from takumori.games.sengensho.plans import Asked, Plan
from takumori.games.sengensho.state import OWN, Call, Pair
from takumori.games.sengensho.terms import SECRECIES
from takumori.table.seat import STALE, Done, Refused, WordedText

TABLE = GAME.sample("ja")[1]
MARKED = planted(TABLE, leave=("Move.skill",))
FOX = "npc3"  # Hidden.
SHOT, BIND, MAZE = (
    Plan("sense", kind="shot", move="e1"),
    Plan("will", power="bind"),
    Plan("will", power="maze"),
)
RESIST = Plan("will", resists=True)
CALL = Call(who=("pc1", "pc2", "npc1"), pairs=(Pair("sense", target=15),), money=True)

DECLARING = play(TABLE, StartFight(("pc1", "pc2", "pc3", "npc1", FOX)))
FIGHT = play(DECLARING, BeginTurns())
CALLED = play(play(TABLE, OpenCall(CALL)), OpenCall(replace(CALL, secrecy="secret")), *[3] * 9)
ATTACKED = play(FIGHT, Challenge("npc1", SHOT, ("pc1", "pc3")), 3, 3, 3)
HIT = play(play(FIGHT, Challenge("pc1", SHOT, ("npc1",)), 3, 3, 3), Yield("npc1"))
SPELLBOUND = play(play(TABLE, SetHidden(FOX, False)), Challenge(FOX, MAZE, ("pc1",)), 3, 3, 3)
HELD = play(play(SPELLBOUND, Yield("pc1")), Conclude())


def told(desk, viewer=PLAYERS):
    return [event for entry in desk.seat(viewer).entries() for event in entry.events]


class Oracle:
    """An NPC's sheet is closed, but what it does in sight is named aloud, and so is a call that is not secret."""

    def __init__(self):
        self.spoken, self._state = set(), None

    def _listen(self, state):
        def seen(*who):
            return not any(state.get(each).hidden for each in who)

        said = [each for each in state.calls if each.secrecy != "secret" and any(map(seen, each.who))]
        said += [each.label for each in state.holds if seen(each.actor, each.who)]
        for each in state.attempts:
            # A roll from the sheet is heard as it is made. One on the table is there for all who come to see.
            old = each.place == OWN and self._state and each in self._state.attempts
            if each.secrecy != "secret" and seen(each.who) and not old:
                said += [each.label]
        if self._state:  # Whoever left in plain sight stays known, whatever becomes of a copy.
            said += [each.name for each in self._state.characters if not (each.hidden or state.find(each.id))]
        self.spoken |= {marker for marker, _ in places(tuple(said))}
        self._state = state

    def __call__(self, state, viewer, trail):
        if state is not self._state:
            self._listen(state)
        text = state
        for step in trail:
            text = step if isinstance(text, tuple) else getattr(text, step)
        markers = {marker for marker, _ in places(text)}
        return markers <= self.spoken or given_in_any_game(state, viewer, trail)


def gms_moves(state, random):
    mark, ids = random.randrange(10**6, 10**7), [hero.id for hero in state.characters]
    who = random.choice(ids)
    pairs = (Pair("sense", f"技‹{mark}1›", 15),)
    asked = tuple(random.sample(ids, random.randint(1, 2)))
    yield OpenCall(Call("", f"謎‹{mark}›", asked, pairs, secrecy=random.choice(list(SECRECIES))))
    yield Check(who, Plan("will", f"秘‹{mark}›"), secret=True)
    yield SetResource(who, "hp", random.choice([0, 9]))
    for hero in state.characters:
        if hero.powers and not hero.is_pc and who != hero.id:
            yield Challenge(hero.id, Plan("will", power=hero.powers[0].id), (who,))


def weight(command):
    rare = {"EndFight": 0.3, "Adjust": 0.2, "Bless": 0.2, "Spend": 0.2, "Answer": 0.3, "Declare": 0.3}
    return 0.05 if isinstance(command, Check | OnFighter) else rare.get(type(command).__name__, 3)


def watched(seed, steps=45):
    state = MARKED if seed % 2 else play(play(MARKED, StartFight(FIGHT.fight.fighters)), BeginTurns())
    return play_watched(state, Oracle(), seed, steps, weight=weight, extra=gms_moves)


def test_no_marker_reaches_a_seat_that_was_not_given_it():
    """Play goes on until all of these have happened, and players have heard the name of an NPC's move."""
    lacking = {"roster.revealed", "sengensho.call.called", "sengensho.contest.hurt", "sengensho.contest.won"}
    closed = {marker for marker, trail in places(MARKED.characters[3:]) if trail[1] != "name"}
    heard = set()
    for seed in range(8, 30):
        desk = watched(seed).desk
        lacking -= {event.text.id for event in told(desk, GM)}
        heard |= closed & {marker for marker, _ in places(tuple(told(desk)))}
        if heard and not lacking:
            return
    pytest.fail(f"never reached: {lacking or 'a move of an NPC'}")


_SPENT = ("wounds", "spirit_spent", "dp_spent", "declared", "tokens", "money", "statuses")


def only_their_own(before, after, viewer, command):
    def theirs(who):
        return before.get(who).is_open and viewer in (PLAYERS, who)

    assert after.calls == before.calls
    for old, new in zip(before.characters, after.characters, strict=True):
        if not theirs(old.id):
            hit = isinstance(command, DealDamage) and old.id in [d.id for d in before.contest.defenders]
            assert replace(new, wounds=old.wounds) == old if hit else new == old
        elif not isinstance(command, Edit | Insert | Remove | Reorder):
            free = () if isinstance(command, SetResource) else ("spirit", "dp", "tokens", "money")
            assert all(getattr(new, name) <= getattr(old, name) for name in free)
            assert replace(new, **{name: getattr(old, name) for name in _SPENT}) == old
    for attempt in set(after.attempts) - set(before.attempts):
        assert theirs(attempt.who)
        assert attempt.secrecy != "secret"
    if isinstance(command, DealDamage | Conclude):
        assert theirs(before.contest.actor)
    if isinstance(command, Yield | EndTurn):
        assert theirs(command.who)
    if isinstance(command, Challenge):
        assert not any(before.get(who).hidden for who in command.targets)
    if isinstance(command, Check | Challenge | Oppose):
        hero, plan = before.get(command.who), command.plan
        cost = sum(each.cost for each in hero.powers if each.id == plan.power)
        cost += sum(each.cost for each in hero.moves if each.id == plan.move)
        assert hero.spirit - after.get(hero.id).spirit in (cost, (cost + 1) // 2)


MID_PLAY = {
    "called": (play(CALLED, Answer("call1", "pc1"), 2, 3, 4), {Answer, Spend, Bless}),
    "declaring": (DECLARING, {Declare}),
    "turn": (FIGHT, {Challenge, EndTurn}),
    "attacked": (ATTACKED, {Oppose, Yield, StepIn}),
    "hit": (HIT, {DealDamage}),
    "held": (HELD, {ResistAgain}),
}


@pytest.mark.parametrize("moment", MID_PLAY)
def test_a_seat_that_sends_anything_changes_only_its_own(moment):
    state, expected = MID_PLAY[moment]
    accepted = {type(command) for _, command in send_anything(state, 1, only_their_own, each=7)}
    assert accepted >= expected


@pytest.mark.parametrize(
    ("state", "command"),
    [
        (TABLE, Check("pc1", RESIST)),
        (CALLED, Answer("call1", "pc1")),
        (DECLARING, Declare("pc1", 5)),
        (FIGHT, Challenge("pc1", SHOT, ("npc1",))),
        (FIGHT, EndTurn("pc1")),
        (ATTACKED, Oppose("pc1", RESIST)),
        (ATTACKED, Yield("pc1")),
        (HIT, DealDamage()),
        (HIT, Bless("pc1", "active", 1)),
        (HELD, ResistAgain("hold1", RESIST)),
    ],
)
def test_a_pcs_command_is_for_its_own_player(state, command):
    assert isinstance(Desk(state).give("pc2", command), Refused)
    assert isinstance(Desk(state).give("pc1", command), Done)


def test_the_table_looks_up_a_spells_cost_and_a_moves_numbers():
    move = replace(TABLE.get("pc1").moves[0], modifier=2, cost=3)
    desk = Desk(with_character(FIGHT, "pc1", moves=(move,)))
    desk.give("pc1", Check("pc1", BIND), faces=(3, 3, 3))
    desk.give("pc1", Challenge("pc1", replace(SHOT, modifier=1), ("npc1",)), faces=(3, 3, 3))
    state = desk.table.state
    assert (state.get("pc1").spirit, state.attempts[-1].total, state.contest.damage) == (8, 17, "2D6+2")


@pytest.mark.parametrize(
    "plan",
    [
        replace(BIND, kind="shot", dp=9),
        replace(SHOT, luck=True),
        replace(SHOT, kind="other"),
        replace(SHOT, move="e99"),
        replace(SHOT, way="granted"),
        Plan("will", luck=True),
        Asked("will", free=True),
        MAZE,
    ],
)
def test_a_plan_cannot_pass_for_a_cheaper_one(plan):
    with pytest.raises(Error):
        Desk(FIGHT).table.play(Challenge("pc1", plan, ("npc1",)), Desk(FIGHT).dice, 0, "pc1")


def test_a_hidden_opponent_is_refused_like_a_missing_one():
    hidden, missing = (Desk(FIGHT).give("pc1", Challenge("pc1", SHOT, (who,))) for who in (FOX, "npc9"))
    assert isinstance(hidden, Refused)
    assert hidden == missing


@pytest.mark.parametrize(
    ("state", "command"),
    [
        (TABLE, lambda who: Check(who, RESIST)),
        (play(TABLE, OpenCall(replace(CALL, who=("pc1", "pc3")))), lambda who: Answer("call1", who)),
        (DECLARING, lambda who: Declare(who, 6)),
        (ATTACKED, lambda who: Oppose(who, RESIST)),
        (ATTACKED, Yield),
    ],
)
def test_players_who_act_at_the_same_moment_do_not_make_each_other_stale(state, command):
    desk = Desk(state)
    orders = {who: desk.order(who, command(who)) for who in ("pc1", "pc3")}
    assert all(isinstance(desk.send(who, order), Done) for who, order in orders.items())


def test_anothers_check_does_not_make_a_turns_action_stale():
    desk, who = Desk(FIGHT), FIGHT.fight.current
    order = desk.order(who, EndTurn(who))
    other = next(pc.id for pc in FIGHT.pcs if pc.id != who)
    assert isinstance(desk.give(other, Check(other, RESIST)), Done)
    assert isinstance(desk.send(who, order), Done)


def test_an_answer_to_one_attack_is_not_taken_for_the_next():
    desk = Desk(ATTACKED)
    late = desk.order("pc1", Yield("pc1"))
    desk.give(GM, CallOff())
    desk.give(GM, Challenge("npc1", SHOT, ("pc1",)), faces=(6, 6, 6))
    assert desk.send("pc1", late) == Refused(WordedText.of(STALE))


@pytest.mark.parametrize("then", [[], [RemoveCharacter(FOX)]])
@pytest.mark.parametrize(
    ("state", "command"),
    [(SPELLBOUND, Yield("pc1")), (SPELLBOUND, StepIn("pc1", "pc2")), (HELD, Release("hold1"))],
)
def test_hiding_an_enemy_takes_what_was_about_it_out_of_the_log(state, command, then):
    desk = Desk(state)
    desk.give(GM, command)
    assert told(desk)
    for each in (SetHidden(FOX, True), *then):
        desk.give(GM, each)
    assert told(desk) == []


@pytest.mark.parametrize("terms", [{"who": (FOX,)}, {"secrecy": "secret"}])
def test_an_unseen_call_leaves_no_line_and_no_gap_in_the_ids(terms):
    desk = Desk(TABLE)
    (unseen,) = desk.give(GM, OpenCall(replace(CALL, **terms))).made
    desk.give(GM, CloseCall(unseen))
    assert (told(desk), desk.give(GM, OpenCall(CALL)).made) == ([], ("call1",))


def test_an_effect_that_came_and_went_unseen_is_not_named_when_its_maker_appears():
    desk = Desk(play(HELD, SetHidden(FOX, True)))
    desk.give(GM, Release("hold1"))
    desk.give(GM, SetHidden(FOX, False))
    assert [event.text.id for event in told(desk)] == ["roster.revealed"]


def test_a_roll_against_an_enemy_that_is_then_hidden_keeps_its_total_and_loses_its_verdict():
    desk = Desk(SPELLBOUND)
    desk.give("pc1", Oppose("pc1", RESIST), faces=(3, 3, 3))
    assert [(event.roll.total, event.roll.success) for event in told(desk)] == [(13, False)]
    desk.give(GM, SetHidden(FOX, True))
    assert [(event.roll.total, event.roll.success) for event in told(desk)] == [(13, None)]


def test_an_enemy_that_appears_does_not_bring_its_last_roll():
    state = play(play(TABLE, Check(FOX, MAZE), 3, 3, 3), SetHidden(FOX, False))
    assert GAME.view(state, PLAYERS).attempts == ()


def test_what_a_secret_roll_costs_is_not_announced():
    desk = Desk(FIGHT)
    desk.give(GM, Check("pc1", BIND, secret=True), faces=(6, 6, 6))
    desk.give(GM, Bless("pc1", "secret", 1))
    assert (desk.table.state.get("pc1").spirit, told(desk, "pc1")) == (11, [])


def test_a_player_covers_a_friend_from_their_own_seat():
    tapper = Tapper(ATTACKED, "#/combat", viewer="pc2").tap("岩鉄が紫苑をカバー")
    assert [each.id for each in tapper.state.contest.defenders] == ["pc1", "pc2"]
    assert tapper.faces(4, 4).tap("dp-2").state.attempts[-1].total == 16


def test_a_player_can_change_every_field_of_the_edit_screen():
    def fields(viewer):
        tapper = Tapper(TABLE, "#/characters/pc1/edit", viewer=viewer)
        return sum(
            each.tag in ("input", "textarea") and "disabled" not in each.attributes
            for each in tapper.top.walk()
        )

    hero, desk = TABLE.get("pc1"), Desk(TABLE)
    assert fields(GM) - fields("pc1") <= 1  # Whether it is hidden.
    assert all(desk.may_give("pc1", Edit(("characters", "pc1", name), 3)) for name in hero.suggested)
    assert not any(desk.may_give("pc1", Edit(("characters", "pc1", name), 0)) for name in _SPENT[:4])
