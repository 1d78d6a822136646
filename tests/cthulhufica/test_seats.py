"""What each seat gets of a table of クトゥルフィカ, and what it may do there."""

import pytest

from cthulhufica.sessions import begun, in_scene, opened, progress, questing, sample, with_scenario
from support.anything import send_anything
from support.campaigns import ending
from support.canaries import given_in_any_game, places, planted, play_watched
from support.play import play
from support.seats import Desk
from support.tapper import Tapper
from takumori.base.records import replace
from takumori.effects.clauses import Clause
from takumori.engine.edits import Edit, Remove
from takumori.engine.rolling import RollLine
from takumori.engine.roster import RemoveCharacter, SetHidden
from takumori.exchange.logs import log_text
from takumori.games.cthulhufica.combat.actions import Act, RollCheck, RollCollapse
from takumori.games.cthulhufica.combat.battle import Proceed, StartBattle
from takumori.games.cthulhufica.combat.reactions import DODGE, Cover, React, RollDamage, TakeIt
from takumori.games.cthulhufica.session import flow
from takumori.games.cthulhufica.session.board import handout_of, seating
from takumori.games.cthulhufica.session.drama import HandOver, Purchase, Search
from takumori.games.cthulhufica.session.knowledge import Forget, Grant, MakePublic, MovePrize, Share
from takumori.games.cthulhufica.session.preplay import Stock
from takumori.games.cthulhufica.session.scenes import Boost, BringBack, EndScene, LeaveGame, SetPresent
from takumori.games.cthulhufica.session.triggers import Brave, PlayTrigger, RevealReverse
from takumori.games.cthulhufica.sheet.assets import Combo
from takumori.games.cthulhufica.sheet.character import Item
from takumori.games.cthulhufica.state import Blow, Clash
from takumori.table.recall import RecallQuery
from takumori.table.seat import STALE, Done, Refused

_GM_FIELDS = ("notes", "foes", "sheets")
BELFRY = "quest:belfry"


def log_of(desk, viewer):
    return log_text(tuple(desk.seat(viewer).entries())[::-1], "ja", 0)


def played(state, *commands):
    desk = Desk(state)
    for command in commands:
        assert isinstance(outcome := desk.give("gm", command), Done), outcome
    return desk


def known(desk, viewer):
    return {fact.key for fact in progress(desk.seat(viewer).view).facts}


def name(key):
    return sample().session.scenario.find(key).name


def secret(key):
    return sample().session.scenario.find(key).secret


def given(state, viewer, trail):
    """C8, C10, C14 and C20-C23."""
    if (shared := given_in_any_game(state, viewer, trail)) is not None:
        return shared
    now = progress(state)
    owners = {seat.handout: seat.who for seat in seating(state)}
    scenes = {each.about for each in (*now.history, now.scene) if each}
    scenes |= {now.scene.inset.key} if now.scene and now.scene.inset else set()

    def knows(key):
        return now.told_to_all(key) if viewer == "players" else viewer in now.holders(key)

    match trail[1:]:
        case ("scenario", "name" | "intro" | "goods", *_):
            return True
        case ("scenario", "climax", "text"):
            return now.stage not in ("preplay", "quest")
        case ("scenario", "handouts", handout, *field):
            own, opening, reverse = (
                owners.get(handout.id) == viewer,
                f"opening:{handout.id}",
                f"reverse:{handout.id}",
            )
            match field:
                case ["name"]:
                    return handout.id in owners
                case ["notes"]:
                    return False
                case ["linkage"]:  # It is written on the PC's open sheet.
                    return True
                case ["opening", "text"]:
                    return opening in scenes
                case ["opening", "secret"]:
                    return knows(opening)
                case ["reverse", "scene"]:
                    return reverse in scenes
                case ["reverse", _]:
                    return own or reverse in now.shown or viewer in now.holders(reverse)
            return own
        case ("scenario", "quests" | "npcs" as kind, piece, field, *_) if field not in _GM_FIELDS:
            started = now.cycle if kind == "quests" else now.stage != "preplay"
            public = started and (not piece.hidden or piece.key in now.shown)
            return knows(piece.key) or (public and field != "secret")
        case ("scenario", "prizes", prize, field) if field != "notes":
            return knows(prize.key)
        case ("scenario", "triggers", trigger, "won" | "lost" as end):
            insets = [(m.about, m.outcome) for m in now.history]
            insets += (
                [(now.scene.inset.key, now.scene.inset.outcome)] if now.scene and now.scene.inset else []
            )
            outcomes = ("failure",) if end == "lost" else ("success", "broken")
            return any((trigger.key, outcome) in insets for outcome in outcomes)
        case ("scenario", "triggers", trigger, "name" | "text" | "speciality"):
            return trigger.key in scenes
        case ("progress", "ending"):
            return now.stage == "over"
        case ("progress", "gone" | "outset", entry, "assets" | "combos" | "items" | "linkages", *_):
            return entry.who.startswith("pc")
        case ("progress", "scene", "shortfall", *_):
            return True
    return False


def meddling(state, random):
    pieces, who = list(state.session.scenario.pieces()), random.choice(state.pcs).id
    piece = random.choice(pieces)
    path = ("session", "scenario", f"{piece.id_prefix}s", piece.id)
    yield from (Grant(who, piece.key), Grant(who, piece.key), MakePublic(piece.key))
    yield from (flow.Ambush(piece.key, who), MovePrize(piece.key, random.choice(["", who])))
    yield from (BringBack(who), random.choice([LeaveGame(who), Edit(("characters", who, "dead"), True)]))
    yield from (SetHidden(pc.id, False) for pc in state.pcs if pc.hidden)
    if hasattr(piece, "hidden"):
        yield Edit((*path, "hidden"), not piece.hidden)
    if facts := progress(state).facts:
        fact = random.choice(facts)
        yield from (Forget(random.choice(fact.holders), fact.key), Share("", fact.key, (who,)))
        yield Share(fact.holders[0], fact.key, (piece.key,))
    if random.random() < 0.05 and len(pieces) > 5:
        yield random.choice([Remove(path), flow.Restart()])


WEIGHTS = {"Search": 8, "EndScene": 4, "EndBattle": 6, "Begin": 20, "Brave": 5, "HandOver": 2}
WEIGHTS |= {"Share": 0.2, "Boost": 0.1, "GiveUp": 0.1, "SetPresent": 0.4}


def watched(start, seed, steps):
    # Both are copied onto sheets that anyone sees.
    marked = planted(sample(), leave=("Clause.name", "QuickEnemy.name"))
    return play_watched(
        start(marked), given, seed, steps, weight=lambda c: WEIGHTS.get(type(c).__name__, 1), extra=meddling
    )


@pytest.mark.rule("C21")
@pytest.mark.parametrize(("start", "seed"), [(lambda state: state, 0), (questing, 2)])
def test_no_marker_reaches_a_seat_that_the_rules_have_not_given_it_to(start, seed):
    watch = watched(start, seed, 70)
    state = watch.desk.table.state
    secrets = {marker for marker, trail in places(state) if trail[-1] == "secret"}
    got = [secrets & {m for m, _ in places(watch.desk.table.view(viewer))} for viewer in watch.viewers()]
    assert progress(state).scenes >= 2
    assert any(got)
    assert all(each < secrets for each in got)
    assert got[0] < set().union(*got)


def fighting():
    return play(play(questing(), StartBattle(("pc1", "pc2", "pc3", "npc1"))), Proceed())


def attacked(total=12):
    clash = Clash("npc1", total, True, ("pc1", "pc2"), (Blow("npc1", total, "2D10"),))
    return replace(fighting(), clash=clash)


def in_company():
    state = play(in_scene("pc2", BELFRY), SetPresent("pc3", True))
    return play(play(state, Grant("pc2", "prize:shard")), Grant("pc1", "quest:sleepers"))


def check(before, after, viewer, command):
    assert after.session.scenario == before.session.scenario
    assert seating(after) == seating(before)
    if isinstance(command, RollLine) and not command.who:  # Nobody's roll is open to every seat.
        assert after == before
        return
    actor = command.by if isinstance(command, Cover) else getattr(command, "who", viewer)
    assert viewer in (actor, "players") or isinstance(command, SetPresent), command
    felt = {"statuses", "readied"} | ({"wounds"} if isinstance(command, RollDamage | EndScene) else set())
    felt |= {"items", "prized"} if isinstance(command, HandOver) else set()
    felt |= {"assets"} if isinstance(command, EndScene | Proceed) else set()
    for old, new in zip(before.characters, after.characters, strict=True):
        if old.id != viewer and not (viewer == "players" and old.is_open):
            assert {field for field, value in vars(old).items() if getattr(new, field) != value} <= felt, (
                command
            )
        assert new == old or not old.hidden, command
    for fact in progress(after).facts:
        if fact.holders != progress(before).holders(fact.key):
            assert isinstance(command, Share | Search | HandOver | flow.PlayOpening) or progress(before).scene
    if isinstance(command, Share):
        assert viewer in progress(before).holders(command.fact)


def braving():
    return play(questing(), PlayTrigger("trigger:shards"))


def with_switches():
    """Every sheet has an offer and a button, and a prize has both too."""
    state, clauses = in_company(), (Clause("dice", "1", switch="off"), Clause("collapse", "1"))
    for each in state.characters:
        state = state.put(replace(each, items=(Item("i", clauses=clauses),)))
    return play(state, Edit(("session", "scenario", "prizes", "shard", "clauses"), clauses))


@pytest.mark.parametrize(
    "start", [sample, begun, questing, in_company, braving, fighting, attacked, with_switches]
)
def test_a_seat_that_sends_anything_changes_only_what_it_may(start):
    accepted = send_anything(start(), 0, check, each=5)
    assert len({type(command) for _, command in accepted}) >= 4


@pytest.mark.rule("C10")
@pytest.mark.parametrize("loss", [LeaveGame("pc1"), SetHidden("pc1", True), RemoveCharacter("pc1")])
def test_the_last_pc_left_keeps_a_reverse_handout_from_the_room(loss):
    desk = played(questing(), LeaveGame("pc2"), loss)
    true = handout_of(desk.table.state, "pc3").reverse.text
    assert true in repr(desk.seat("pc3").view)
    assert true not in repr(desk.seat("players").view)


@pytest.mark.rule("C21")
def test_a_death_tells_the_room_nothing_until_the_survivor_shares_with_all():
    desk = played(questing(), Grant("pc3", BELFRY), LeaveGame("pc1"), LeaveGame("pc2"))
    assert not known(desk, "players")
    app = Tapper(desk.table.state, "#/session", viewer="pc3").tap("全員に共有")
    assert BELFRY in known(Desk(app.state), "players")


@pytest.mark.rule("C21")
@pytest.mark.parametrize(
    "commands",
    [
        (RemoveCharacter("pc3"), Grant("pc1", BELFRY), Share("pc1", BELFRY, ("pc2",))),
        (Grant("pc1", BELFRY), Share("pc1", BELFRY, ("pc2",)), RemoveCharacter("pc3")),
        (Grant("pc1", BELFRY), Share("pc1", BELFRY, ("pc2", "pc3"))),
        (Grant("pc1", BELFRY), Grant("pc2", BELFRY), Grant("pc3", BELFRY)),
        (RemoveCharacter("pc2"), RemoveCharacter("pc3"), Grant("pc1", BELFRY)),
    ],
)
def test_what_every_pc_happens_to_know_reaches_the_room_only_once_it_is_shared_with_all(commands):
    desk = played(questing(), *commands)
    assert all(BELFRY in known(desk, pc.id) for pc in desk.table.state.pcs)
    assert known(desk, "players") == set()
    assert secret(BELFRY) not in Tapper(desk.table.state, "#/room").html
    ended = played(desk.table.state, ending(desk.table.state))
    told = [
        secret(BELFRY) in str(ended.seat(each).recall(RecallQuery("episode", 1)))
        for each in ("pc1", "players")
    ]
    assert told == [True, False]
    assert isinstance(desk.give("pc1", Share("pc1", BELFRY, ("players",))), Done)
    assert secret(BELFRY) in Tapper(desk.table.state, "#/room").text
    assert "全員に共有した" in log_of(desk, "players")


@pytest.mark.rule("C21")
def test_a_secret_that_one_pc_must_forget_leaves_the_room_and_is_private_when_learnt_again():
    desk = played(questing(), Grant("pc1", BELFRY), Share("", BELFRY, ("players",)))
    assert known(desk, "players") == {BELFRY}
    for command in (Forget("pc2", BELFRY), Grant("pc2", BELFRY)):
        desk.give("gm", command)
        assert (known(desk, "players"), "全員" in log_of(desk, "players")) == (set(), False)


@pytest.mark.rule("C21")
def test_a_player_sees_whom_they_have_told_but_not_who_else_knows():
    desk = played(questing(), Grant("pc1", BELFRY), Share("pc1", BELFRY, ("pc2",)), Grant("pc3", BELFRY))

    def holders():
        return [progress(desk.seat(viewer).view).holders(BELFRY) for viewer in ("pc1", "pc2", "pc3")]

    assert holders() == [("pc1", "pc2"), ("pc2", "pc1"), ("pc3",)]
    desk.give("gm", Forget("pc2", BELFRY))
    assert holders() == [("pc1",), (), ("pc3",)]


def test_hidden_pcs_come_back_to_their_own_handouts():
    desk = played(opened(), SetHidden("pc1", True), SetHidden("pc3", True), SetHidden("pc3", False))
    assert handout_of(desk.table.state, "pc3") == handout_of(opened(), "pc3")


@pytest.mark.rule("C21")
def test_what_the_gm_records_as_shared_is_put_down_to_nobody():
    app = Tapper(played(questing(), Grant("pc1", BELFRY), Grant("pc2", BELFRY)).table.state, "#/session")
    app.tap("秘密").tap(f"{app.state.get('pc3').title} × {name(BELFRY)}")
    desk = Desk(app.state)
    desk.table = app.table
    assert [name(BELFRY) in log_of(desk, viewer) for viewer in ("pc1", "pc2", "pc3")] == [False, False, True]


@pytest.mark.parametrize(
    ("command", "key"),
    [
        (MakePublic("quest:stair"), "quest:stair"),
        (Grant("pc1", "prize:clapper"), "prize:clapper"),
        (PlayTrigger("trigger:call"), "trigger:call"),
        (flow.Ambush("npc:keeper", "pc1"), "npc:keeper"),
    ],
)
def test_a_name_leaves_the_log_once_it_is_secret_again(command, key):
    desk = played(questing(), command)
    assert name(key) in log_of(desk, "pc1")
    desk.give("gm", flow.Restart())
    assert name(key) not in log_of(desk, "pc1")


def test_undoing_past_a_quests_reveal_takes_its_search_out_of_the_log():
    stair = "quest:stair"
    desk = played(questing(), MakePublic(stair), flow.LeadScene("pc2", stair), Search("pc2", stair))
    assert name(stair) in log_of(desk, "players")
    desk.table = desk.table.undo().undo().undo()
    assert name(stair) not in log_of(desk, "players") + log_of(desk, "pc2")


def test_undoing_past_a_trigger_attack_takes_its_check_out_of_the_log():
    state = questing()
    shards = replace(state.session.scenario.find("trigger:shards"), speciality="落下物")
    desk = played(with_scenario(state, triggers=(shards,)), PlayTrigger(shards.key), Brave("pc1"))
    assert "落下物" in log_of(desk, "pc2")
    desk.table = desk.table.undo().undo()
    assert "落下物" not in log_of(desk, "pc2")


def test_a_trigger_scene_is_no_secret_to_give():
    assert isinstance(Desk(questing()).give("gm", Grant("pc1", "trigger:call")), Refused)


def test_a_secret_that_is_taken_back_leaves_the_log_and_stays_out_under_another_scenario():
    desk = played(questing(), Grant("pc1", "npc:keeper"))
    assert name("npc:keeper") in log_of(desk, "pc1")
    desk.give("gm", Forget("pc1", "npc:keeper"))
    assert name("npc:keeper") not in log_of(desk, "pc1")
    scenario = sample().session.scenario
    other = replace(scenario, npcs=tuple(replace(npc, name="別人") for npc in scenario.npcs))
    for command in (flow.LoadScenario(other), flow.Begin(), Grant("pc1", "npc:keeper")):
        desk.give("gm", command)
    assert "別人" in log_of(desk, "pc1")
    assert name("npc:keeper") not in log_of(desk, "pc1")


def test_a_restart_makes_a_reverse_handout_secret_again():
    desk = played(questing(), RevealReverse("pc3"))
    purpose = handout_of(desk.table.state, "pc3").reverse.purpose
    assert purpose in log_of(desk, "players")
    desk.give("gm", flow.Restart())
    assert purpose not in log_of(desk, "players") + log_of(desk, "pc1")


def test_a_seat_sets_neither_prices_nor_negative_dice():
    lamp = sample().session.scenario.goods[1]
    assert isinstance(Desk(sample()).give("pc1", Stock("pc1", replace(lamp, stock_cost=0))), Refused)
    desk = Desk(in_company())
    assert isinstance(desk.give("pc2", Purchase("pc2", replace(lamp, price=1))), Refused)
    assert isinstance(desk.give("pc2", RollCollapse("pc2", -3)), Refused)
    assert isinstance(desk.give("pc2", Purchase("pc2", Item(name="ロープ", price=1))), Done)


def test_a_player_who_types_another_price_is_told_the_scenarios():
    app = Tapper(in_company(), "#/session", viewer="pc2").tap("進行").tap("購入").tap("投光器")
    assert "「投光器」は10点です" in app.fill("購入P", 6).text


def test_hidden_missing_and_absent_targets_are_refused_alike_and_none_is_hit_twice():
    desk, attack = Desk(fighting()), Combo(attack=True, dice=20)
    outcomes = {desk.give("pc2", Act("pc2", attack, (target,))) for target in ("npc2", "npc3", "npc99")}
    assert [type(outcome) for outcome in outcomes] == [Refused]
    desk.give("pc2", Act("pc2", attack, ("npc1", "npc1")))
    assert desk.table.state.clash.waiting == ("npc1",)


@pytest.mark.rule("C24")
def test_a_pc_in_anothers_scene_uses_its_assets_from_its_own_seat():
    desk, signal = Desk(in_company()), Act("pc3", Combo(timing="setup", assets=("signal",)))
    assert isinstance(desk.give("pc2", signal), Refused)
    app = Tapper(in_company(), "#/session", viewer="pc3").tap("進行")
    assert app.find("先読みの合図")
    assert isinstance(desk.give("pc3", signal), Done)


@pytest.mark.parametrize(
    ("start", "commands"),
    [
        (
            in_company,
            [
                ("pc1", Share("pc1", "quest:sleepers", ("pc2", "pc3"))),
                ("pc3", Boost("pc3", 1)),
                ("pc1", RollCheck("pc1", Combo())),
                ("pc2", Share("pc2", "prize:shard", ("pc1",))),
                ("pc2", Search("pc2", BELFRY)),
                ("pc3", flow.GiveUp()),
            ],
        ),
        (in_company, [("pc1", Share("pc1", "quest:sleepers", ("pc2",))), ("pc2", EndScene())]),
        (attacked, [("pc1", React("pc1", "dodge", DODGE)), ("pc2", TakeIt("pc2"))]),
        (questing, [("pc1", RollCheck("pc1", Combo())), ("pc2", flow.Pass("pc2"))]),
    ],
)
def test_orders_from_the_same_moment_do_not_make_each_other_stale(start, commands):
    desk = Desk(start())
    orders = [(viewer, desk.order(viewer, command)) for viewer, command in commands]
    assert [type(desk.send(*order)) for order in orders] == [Done] * len(orders)


def test_an_answer_to_one_attack_does_not_serve_for_the_next():
    desk = Desk(attacked())
    order = desk.order("pc1", TakeIt("pc1"))
    desk.table = replace(desk.table, state=attacked(30))
    assert desk.send("pc1", order).reason.ja == STALE.ja


@pytest.mark.rule("C21")
@pytest.mark.rule("C18")
@pytest.mark.parametrize("start", [questing, in_company, braving, attacked])
def test_a_player_rereads_shares_and_gives_up_from_their_own_seat(start):
    app = Tapper(play(start(), Grant("pc1", "prize:clapper")), "#/session", viewer="pc1")
    assert secret("prize:clapper") in app.text
    app.tap("選んで共有", 1).tap(app.state.get("pc3").title)
    assert progress(app.state).holders("prize:clapper") == ("pc1", "pc3")
    assert app.go("#/combat").tap("ギブアップ").state.paused
    assert not app.tap("再開する").state.paused
    assert secret("prize:clapper") in app.text


def test_a_players_edit_screens_offer_only_what_the_table_takes():
    app = Tapper(questing(), "#/characters/pc1/edit", viewer="pc1").tap("HP・崩壊率")
    assert "死亡" not in app.text
    assert app.fill("財産点", 5).state.get("pc1").wealth == 5
