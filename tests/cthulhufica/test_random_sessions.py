"""Random sessions: the invariants, and that no viewer's screens or log depend on what they may not know."""

from random import Random

import pytest

from cthulhufica.sessions import progress, sample, with_scenario
from support.play import random_play
from support.tapper import Tapper
from takumori.base.records import replace
from takumori.dice.sources import RandomDice
from takumori.engine.edits import Remove
from takumori.engine.game import refusal_of
from takumori.engine.roster import RemoveCharacter, SetHidden
from takumori.games.cthulhufica.game import GAME
from takumori.games.cthulhufica.session import flow
from takumori.games.cthulhufica.session.board import party, seating, with_progress
from takumori.games.cthulhufica.session.knowledge import Forget, Grant, MakePublic
from takumori.games.cthulhufica.session.scenario import Quest
from takumori.games.cthulhufica.session.scenes import BringBack, LeaveGame
from takumori.table.table import Table

STAGES = ("preplay", "quest", "climax", "backtrack", "ending", "over")
VIEWERS = ("players", "pc1", "pc2", "pc3")
WEIGHTS = {
    "Search": 8,
    "EndScene": 3,
    "EndBattle": 10,
    "Begin": 10,
    "Brave": 5,
    "Share": 0.1,
    "Boost": 0.1,
    "GiveUp": 0.1,
}


def weight(command):
    return WEIGHTS.get(type(command).__name__, 1)


def meddling(state, random):
    """The GM's overrides and deletions, now and then."""
    pieces = list(state.session.scenario.pieces())
    if state.paused or not state.characters or not pieces or random.random() < 0.7:
        return []
    who, piece = random.choice(state.characters).id, random.choice(pieces)
    commands = [
        *(kind(who) for kind in (LeaveGame, BringBack, flow.Skip, RemoveCharacter)),
        *(SetHidden(who, random.random() < 0.5), Grant(who, piece.key), Forget(who, piece.key)),
        *(MakePublic(piece.key), flow.Ambush(piece.key, who)),
        Remove(("session", "scenario", f"{piece.id_prefix}s", piece.id)),
    ]
    return [command for command in [random.choice(commands)] if not refusal_of(command, state)]


def check(before, after):
    old, new = progress(before), progress(after)
    assert STAGES.index(new.stage) - STAGES.index(old.stage) in (0, 1)
    assert old.cycle <= new.cycle <= after.session.scenario.cycles
    for each in (new.led, new.passed, new.due, new.fired, new.shown, [fact.key for fact in new.facts]):
        assert len(set(each)) == len(each)
    assert set(new.due) <= set(new.fired)
    assert len({seat.who for seat in seating(after)}) == len(seating(after))
    assert all(pc.wealth >= 0 and pc.stock_points >= 0 for pc in after.pcs)
    if new.cycle > old.cycle:
        assert {pc.id for pc in party(before)} <= set(old.led)
        assert all(2 <= pc.collapse - before.get(pc.id).collapse <= 20 for pc in party(after))
    if scene := new.scene:
        assert set(scene.present) <= {character.id for character in after.characters}
        assert len(set(scene.used)) == len(scene.used)
    assert new.stage in ("preplay", "over") or GAME.legal(after)


@pytest.mark.parametrize("seed", range(6))
def test_a_random_session_reaches_its_end_and_nobody_forgets(seed):
    for before, _, after in random_play(sample(), seed, 900, weight=weight):
        check(before, after)
        now = progress(after)
        assert all(set(fact.holders) <= set(now.holders(fact.key)) for fact in progress(before).facts)
        assert all(
            each.holder in now.holders(each.prize) for each in now.holdings if each.holder.startswith("pc")
        )
    assert progress(after).stage == "over"


@pytest.mark.parametrize("seed", range(8))
def test_the_gm_can_meddle_at_any_point(seed):
    for number, (before, _, after) in enumerate(
        random_play(sample(), seed, 250, weight=weight, extra=meddling)
    ):
        check(before, after)
        if number % 12 == 0:
            for viewer in (None, *(pc.id for pc in party(after)[:1])):
                assert all(screens(after, viewer))


def screens(state, viewer):
    app = Tapper(state, "#/session", viewer=viewer)
    if state.paused:
        return [app.html]
    tabs = [control.name for control in app.controls() if control.parent.attributes.get("class") == "tabs"]
    return [app.tap(tab).html for tab in tabs]


def otherwise(state, viewer):
    """A state that differs in everything that the viewer may not know."""
    now, scenario = progress(state), state.session.scenario
    known = {fact.key for fact in now.facts if fact.to_all or viewer in fact.holders}
    staged = {each.about for each in now.history} | ({now.scene.about} if now.scene else set())
    staged |= {now.scene.inset.key} if now.scene and now.scene.inset else set()
    own = next((seat.handout for seat in seating(state) if seat.who == viewer), "")

    def piece(old):
        new = replace(old, notes="X") if hasattr(old, "notes") else old
        if old.id_prefix == "trigger":
            return replace(new, condition="X") if old.key in staged else type(old)(old.id, "X", "X")
        if old.key in known:
            return new
        unseen = old.id_prefix == "prize" or (old.hidden and old.key not in now.shown)
        return replace(new, secret="X", **({"name": "X", "text": "X"} if unseen else {}))

    def handout(old):
        opening = old.opening if f"opening:{old.id}" in known else replace(old.opening, secret="X")
        if old.id == own or f"reverse:{old.id}" in now.shown:
            return replace(old, opening=opening)
        return replace(
            old, text="X", purpose="X", opening=opening, reverse=replace(old.reverse, text="X", purpose="X")
        )

    lists = {
        name: tuple(map(piece, getattr(scenario, name))) for name in ("quests", "prizes", "npcs", "triggers")
    }
    lists["quests"] = (Quest("more", "X", hidden=True), *lists["quests"])
    state = with_scenario(state, notes="X", handouts=tuple(map(handout, scenario.handouts)), **lists)
    facts = tuple(
        fact if fact.to_all else replace(fact, holders=(viewer,))
        for fact in reversed(now.facts)
        if fact.key in known
    )
    holdings = tuple(each for each in now.holdings if each.holder == viewer)
    return with_progress(state, facts=facts, holdings=holdings, due=(), fired=())


@pytest.mark.rule("C21")
@pytest.mark.parametrize("seed", range(3))
def test_no_view_depends_on_what_the_viewer_may_not_know(seed):
    for number, (_, _, state) in enumerate(random_play(sample(), seed, 300, weight=weight)):
        for viewer in VIEWERS:
            other = otherwise(state, viewer)
            assert GAME.view(other, viewer) == GAME.view(state, viewer)
            if number % 40 == 0:
                assert screens(other, viewer) == screens(state, viewer)


@pytest.mark.rule("C21")
@pytest.mark.parametrize("seed", range(4))
def test_the_log_names_nothing_that_is_not_in_the_readers_view(seed):
    random, state = Random(seed), sample("en")
    scenario = state.session.scenario
    while commands := GAME.legal(state):
        state, events = GAME.apply(
            state, random.choices(commands, [weight(each) for each in commands])[0], RandomDice(random)
        )
        for viewer in VIEWERS:
            view = GAME.view(state, viewer)
            heard = (Table("", "", GAME, state).heard(event, viewer) for event in events)
            told = " ".join(event.text.render("en") for event in heard if event)
            sheets = " ".join(character.name for character in view.characters)
            for piece in scenario.pieces():
                assert view.session.scenario.find(piece.key) or piece.name in sheets or piece.name not in told
                assert getattr(piece, "secret", piece.text) not in told
