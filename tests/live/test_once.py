"""An order is played once or not at all, whatever is reloaded or lost, and its giver learns which."""

import pytest

from investigation.tables import FAILURE, SPECIAL, SUCCESS, item, started
from support import crowds
from support.campaigns import ending
from support.party import Party
from support.play import play, random_play
from support.rooms import Room, give, notes
from takumori.dice.sources import TypedDice
from takumori.engine.commands import Command
from takumori.engine.edits import Edit
from takumori.engine.events import GM, PLAYERS
from takumori.engine.game import is_open_to, load_game, refusal_of
from takumori.engine.notes import WriteNote
from takumori.engine.registry import NAMES
from takumori.engine.rolling import RollLine
from takumori.engine.roster import SetResource
from takumori.engine.tracker import EndFight, StartFight
from takumori.games.coc6.combat.attacks import Attack
from takumori.saves.storage import SEATS_KEY
from takumori.systems.investigation import flow
from takumori.systems.investigation.actions import DeclineExtra, Investigate
from takumori.systems.investigation.board import run_of
from takumori.table.seat import Done, Refused
from takumori.table.staleness import is_stale

SAMPLE = load_game("coc6").sample("ja")[1]
FIGHT = play(SAMPLE, StartFight(("pc1", "pc2")))
ATTACK = Attack("pc1", FIGHT.get("pc1").weapons[0].id, target="pc2")


def seated(state=SAMPLE, *, real_dice=False):
    party = Party(state)
    phone = party.seat("pc1", "#/roll")
    phone.device.preferences.change(real_dice=real_dice)
    party.wait()
    return party, phone


def lost_hp(party):
    return SAMPLE.get("pc1").hp - party.gm.state.get("pc1").hp


def play_and_die(party):
    """The table takes what is on its way, and its reply never leaves."""
    relay = party.gm.platform.relay
    relay.send = lambda *_: setattr(relay, "cut", True)
    party.network.flush()
    del relay.send


def come_back(party):
    party.gm.platform.relay.cut = False
    party.gm.reload()
    party.wait(5)


@pytest.mark.parametrize("seconds", [0, 60])
def test_an_order_that_was_saved_just_before_a_reload_is_reported_as_played(seconds):
    party, phone = seated()
    phone.enter("command", ":HP-2")
    play_and_die(party)
    party.wait(seconds)
    assert "もう一度" not in phone.text
    come_back(party)
    assert lost_hp(party) == 2
    assert not (phone.device.feedback.notice and phone.device.feedback.notice.fault)
    assert phone.device.feedback.own_result


@pytest.mark.parametrize(("seconds", "lost"), [(0, 2), (60, 0)])
def test_an_order_that_a_reload_lost_is_played_if_it_is_still_fresh_and_refused_if_not(seconds, lost):
    party, phone = seated()
    party.gm.platform.relay.cut = True
    phone.enter("command", ":HP-2")
    party.wait(seconds)
    come_back(party)
    assert lost_hp(party) == lost
    assert ("実行されませんでした" in phone.text) == (not lost)


def test_an_edit_that_turns_out_to_be_played_loses_its_warning():
    party, phone = seated()
    phone.go("#/characters/pc1/edit").fill("プレイヤー", "あおい")
    play_and_die(party)
    party.wait(10)
    assert "応答がありません" in phone.text
    come_back(party)
    assert "応答がありません" not in phone.text
    assert "実行されました" in phone.find("notice").text


def test_neither_an_undo_nor_other_seats_play_makes_the_table_forget_an_order():
    room = Room()
    away, busy = room.join("pc1"), room.join("pc2")
    outcomes = give(away, WriteNote("once"), faces=())
    away.relay.cut = True
    room.wait()
    room.table = room.table.undo()
    for _ in range(20):
        give(busy, RollLine("1d6"))
        room.wait(0.5)
    room.restart()
    away.relay.cut = False
    room.wait(3)
    assert (type(outcomes[-1]), notes(room)) == (Done, ["once"])


def test_every_order_that_waited_behind_an_unanswered_one_is_refused_aloud():
    room = Room()
    remote = room.join("pc1")
    room.relay.cut = True
    outcomes = [give(remote, WriteNote(words)) for words in "abc"]
    room.wait(10)
    assert [[type(each) for each in told] for told in outcomes] == [[Refused]] * 3


@pytest.mark.parametrize("seats_saved", [True, False])
def test_a_character_arrives_once_wherever_the_table_is_killed(seats_saved):
    party = Party(SAMPLE, "#/seats")
    phone, stored = party.join(len(SAMPLE.pcs)), party.gm.platform.storage.values
    seats = {key: text for key, text in stored.items() if key.startswith(SEATS_KEY)}
    phone.tap("bring-new")
    play_and_die(party)
    stored.update({} if seats_saved else seats)
    come_back(party)
    assert [pc.id for pc in party.gm.state.pcs[len(SAMPLE.pcs) :]] == [phone.device.seating.viewer] == ["pc5"]


def test_a_character_that_turns_out_to_have_arrived_loses_its_warning():
    party = Party(SAMPLE, "#/seats")
    phone = party.join(len(SAMPLE.pcs)).tap("bring-new")
    play_and_die(party)
    party.wait(10)
    assert "応答がありません" in phone.find("notice").text
    come_back(party)
    assert (phone.device.seating.viewer, phone.device.feedback.notice) == ("pc5", None)


def test_faces_that_were_played_are_not_played_again_after_the_phone_reloads():
    party, phone = seated(real_dice=True)
    phone.enter("command", "1d6")
    party.wait()
    phone.tap("4")
    play_and_die(party)
    phone.reload()
    come_back(party)
    assert (party.gm.table.log.last_number, phone.device.feedback.prompt) == (1, None)


def typed_while_away(command, noticed=8):
    party, phone = seated(FIGHT, real_dice=True)
    phone.device.orders.do(command)
    party.wait()
    party.gm.platform.relay.cut = True
    party.wait(noticed)
    phone.enter("出目を入力", "7")
    party.wait(20)
    return party, phone


@pytest.mark.parametrize("noticed", [0, 8])
@pytest.mark.parametrize("reload", [False, True])
@pytest.mark.parametrize("command", [ATTACK, RollLine("1d100")])
def test_faces_that_are_typed_while_the_gm_is_away_wait_and_then_go(command, noticed, reload):
    party, phone = typed_while_away(command, noticed)
    assert "7" in (phone.reload() if reload else phone).find("faces-waiting").text
    come_back(party)
    (entry,) = party.gm.table.log.recent
    assert [event.roll.total for event in entry.events if event.roll] == [7]
    assert phone.device.feedback.prompt is None
    assert "この端末だけ" not in phone.html


def test_waiting_faces_are_not_played_once_given_up():
    party, phone = typed_while_away(ATTACK)
    phone.tap("やめる")
    come_back(party)
    assert party.gm.state == FIGHT


def test_faces_that_were_lost_and_given_up_are_not_played_when_the_gm_is_back_at_once():
    party, phone = seated(real_dice=True)
    phone.enter("command", ":HP-1d6")
    party.wait()
    party.gm.platform.relay.cut = True
    phone.tap("4")
    party.wait(2)
    phone.tap("やめる")
    party.gm.platform.relay.cut = False
    party.wait(3)
    assert lost_hp(party) == 0


def test_waiting_faces_are_not_played_after_the_scenario_has_ended():
    party, phone = typed_while_away(RollLine(":HP-1d10", "pc1"))
    party.gm.device.orders.do(EndFight())
    party.gm.device.orders.do(ending(party.gm.state))
    phone.reload()
    come_back(party)
    assert lost_hp(party) == 0
    assert phone.device.feedback.notice.fault


def test_waiting_faces_are_not_played_into_another_fight():
    party, phone = typed_while_away(ATTACK)
    for command in (EndFight(), StartFight(("pc1", "pc2", "pc3"))):
        party.gm.device.orders.do(command)
    come_back(party)
    assert party.gm.table.log.last_number == 2
    assert phone.device.feedback.notice.fault
    assert phone.device.feedback.prompt.typed == "7"


def test_a_roll_that_costs_something_only_with_some_faces_waits_for_the_table():
    party, phone = seated(real_dice=True)
    party.gm.platform.relay.cut = True
    party.wait(8)
    phone.enter("command", ":HP-(6-1d6)").tap("5")
    come_back(party)
    assert lost_hp(party) == 1


@pytest.mark.parametrize("game_id", NAMES)
def test_what_may_be_rolled_alone_changes_nothing_but_sheets(game_id):
    """Those are checked with each roll. 千幻抄 also notes the last roll, so that points may be added to it."""
    start = FIGHT if game_id == "coc6" else load_game(game_id).sample("ja")[1]
    assert not ATTACK.only_rolls
    for before, command, _ in random_play(start, 1, 40):
        if command.only_rolls:
            after = load_game(game_id).for_views.apply(before, command, Room().dice)[0]
            assert {name for name, value in vars(after).items() if value != vars(before)[name]} <= {
                "characters",
                "attempts",
            }


def at_once(*faces):
    room = Room(state=started(*map(item, "abcd")))
    remotes = [room.join(who) for who in ("pc1", "pc2", "pc3")]
    room.dice = TypedDice(faces)
    told = [
        give(remote, Investigate(remote.viewer, at, "目星"))
        for remote, at in zip(remotes, "abc", strict=True)
    ]
    room.wait()
    return room, told


def test_three_players_who_tap_different_items_at_once_all_succeed():
    _, told = at_once(SUCCESS, SUCCESS, SUCCESS)
    assert [type(outcome) for (outcome,) in told] == [Done] * 3


@pytest.mark.rule("I5")
def test_those_whom_a_special_holds_up_follow_by_themselves():
    room, told = at_once(SPECIAL, SUCCESS, FAILURE)
    room.wait(30)
    assert run_of(room.table.state).acted == ("pc1",)
    give(room.remotes[0], DeclineExtra("pc1"))
    room.wait()
    assert [type(outcomes[-1]) for outcomes in told] == [Done] * 3


def test_an_order_that_was_held_up_does_not_follow_into_the_next_round():
    room, told = at_once(SPECIAL)
    room.give(GM, DeclineExtra("pc1"))
    room.give(GM, flow.EndRound())
    room.wait()
    assert [type(outcomes[-1]) for outcomes in told] == [Done, Refused, Refused]
    assert run_of(room.table.state).acted == ()


@pytest.mark.parametrize("game_id", NAMES)
def test_a_change_to_a_sheet_makes_stale_only_the_orders_that_it_bears_on(game_id):
    sheet = load_game(game_id).sample("ja")[1].get("pc1")
    life = sheet.resources()[0]
    for command, outcome in [
        (RollLine("2d6", "pc1"), Done),
        (Edit(("characters", "pc1", "notes"), "x"), Done),
        (RollLine(f":{life.names[0]}-1", "pc1"), Refused),
        (SetResource("pc1", life.field, life.value - 1), Refused),
        (Edit(("characters", "pc1", "player"), "x"), Refused),
    ]:
        room = Room(game_id)
        order = room.order("pc1", command)
        room.give(GM, SetResource("pc1", life.field, life.value - 2))
        room.give(GM, Edit(("characters", "pc1", "player"), "y"))
        assert type(room.send("pc1", order)) is outcome


def by_situation(command):
    return type(command).stale_if_changed is Command.stale_if_changed


@pytest.mark.parametrize("game_id", ["coc6", "coc7", "cthulhufica", "sengensho"])
def test_a_step_that_two_seats_take_at_once_is_taken_once(game_id):
    """For the commands that go by the situation alone, such as ending a turn or a scene."""
    game, taken = load_game(game_id), 0
    for seed, start in enumerate((game.sample("ja")[1], crowds.fight(game_id))):
        for before, command, after in random_play(
            start, seed, 70, weight=lambda each: 1 + 50 * by_situation(each)
        ):
            then, now = game.view(before, PLAYERS), game.view(after, PLAYERS)
            if then != now and by_situation(command) and is_open_to(command, then, PLAYERS):
                taken += 1
                assert refusal_of(command, now) or is_stale(game, PLAYERS, command, then, now), command
    assert taken
