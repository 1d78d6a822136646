"""The seat: orders, their revisions, and what the log tells whom."""

import pytest

from support.backups import write_backup
from support.seats import Desk
from takumori.base.errors import Error
from takumori.base.records import record, replace
from takumori.base.text import Text
from takumori.dice.formula import roll_formula
from takumori.dice.sources import RandomDice
from takumori.engine import rolling
from takumori.engine.commands import Command
from takumori.engine.edits import Edit, Insert, Remove
from takumori.engine.events import EVERYONE, GM, GM_ONLY, PLAYERS
from takumori.engine.features import Feature
from takumori.engine.game import Game, load_game
from takumori.engine.notes import WriteNote
from takumori.engine.registry import NAMES
from takumori.engine.rolling import RollLine
from takumori.engine.roster import AddCharacter, RemoveCharacter, SetHidden, SetResource
from takumori.engine.tracker import Join, StartFight
from takumori.saves.backup import read_backup
from takumori.saves.codec import decode
from takumori.saves.storage import MemoryStorage
from takumori.saves.table_store import TableStore
from takumori.table.guard import ASK_THE_GM
from takumori.table.seat import STALE, Done, NeedsDice, Order, Refused, WordedText
from takumori.table.table import Table

every_game = pytest.mark.parametrize("game_id", NAMES)


@pytest.fixture
def desk(toy, party):
    return Desk(party, game=toy)


def sample(game_id):
    return Desk(load_game(game_id).sample("ja")[1])


def words(desk, viewer):
    return " ".join(e.text.render("en") for entry in desk.seat(viewer).entries() for e in entry.events)


def test_an_order_that_comes_twice_is_played_once(desk):
    order = desk.order("pc1", RollLine("1d100"))
    first = desk.send("pc1", order)
    assert isinstance(first, Done)
    assert desk.send("pc1", order) == first
    assert desk.table.log.last_number == 1


def test_an_order_is_never_played_again_however_late_it_comes_back(desk):
    order = desk.order("pc1", RollLine("1d100"))
    desk.send("pc1", order)
    for _ in range(100):
        desk.give("pc1", RollLine("1d6"))
    assert desk.send("pc1", order) == Refused(WordedText.of(STALE))


def test_an_order_from_before_a_restart_is_stale(desk, toy):
    order = desk.order("pc1", RollLine("1d100"))
    assert Desk(desk.table.state, game=toy).send("pc1", order) == Refused(WordedText.of(STALE))


def test_an_order_is_stale_only_if_what_it_went_by_has_changed(desk):
    orders = [desk.order(who, SetResource(who, "hp", 9)) for who in ("pc1", "pc2")]
    desk.give(GM, SetResource("pc1", "hp", 3))
    assert desk.send("pc1", orders[0]) == Refused(WordedText.of(STALE))
    assert isinstance(desk.send("pc2", orders[1]), Done)
    assert [pc.hp for pc in desk.table.state.pcs] == [3, 9]


def test_what_happens_out_of_sight_moves_no_revision(desk):
    revision = desk.seat("pc1").revision
    desk.give(GM, RollLine("S1d6"))
    desk.give(GM, Edit(("characters", "npc1", "notes"), "It is the butler."))
    assert desk.seat("pc1").revision == revision


def test_an_outcome_gives_the_new_ids_and_an_undo_frees_none(desk, toy):
    assert desk.give(GM, AddCharacter(toy.character(side="enemy"), 2)).made == ("npc2", "npc3")
    desk.table = desk.table.undo()
    assert desk.give(GM, AddCharacter(toy.character(side="enemy"))).made == ("npc4",)


@pytest.mark.parametrize("kept_in", ["storage", "backup"])
def test_ids_stay_taken_in_a_table_that_is_kept_after_an_undo(kept_in):
    game, store = load_game("howling"), TableStore(MemoryStorage())
    add = AddCharacter(game.character())
    table = Table("t", "", game, game.state()).play(add, RandomDice(), 0).undo()
    store.save(table, 0)
    table = store.open("t") if kept_in == "storage" else read_backup(write_backup([table]))[0]
    assert [pc.id for pc in table.play(add, RandomDice(), 0).state.pcs] == ["pc2"]


@every_game
def test_hiding_a_character_hides_all_that_was_said_of_it_and_deleting_it_reveals_nothing(game_id):
    desk = sample(game_id)
    (new,) = desk.give(GM, AddCharacter(desk.table.game.character(name="Lurker", side="enemy"))).made
    assert "Lurker" not in words(desk, PLAYERS)
    desk.give(GM, RollLine("1d6", new))
    assert "Lurker" in words(desk, "pc1")
    desk.give(GM, SetHidden(new, True))
    assert "Lurker" not in words(desk, "pc1")
    desk.give(GM, RemoveCharacter(new))
    assert "Lurker" not in words(desk, "pc1")
    desk.table = desk.table.undo().undo()
    assert "Lurker" in words(desk, "pc1")


def test_the_gm_sees_which_lines_are_secret_now(desk):
    desk.give(GM, StartFight(("pc1",)))
    desk.give(GM, Join("npc1"))
    assert next(desk.seat(GM).entries()).events[0].audience == EVERYONE
    desk.give(GM, SetHidden("npc1", True))
    assert list(desk.seat(GM).entries())[1].events[0].audience == GM_ONLY


@pytest.mark.parametrize(
    "command", [RollLine("S1d100<=50 poison :HP-1d3", "pc1"), RollLine(":HP-1d6", "pc1", secret=True)]
)
def test_a_secret_roll_keeps_its_changes_secret(desk, command):
    desk.give(GM, command)
    assert desk.table.state.get("pc1").hp < 10
    assert words(desk, "pc1") == words(desk, PLAYERS) == ""


@every_game
def test_notes_are_for_the_gm_and_their_own_player(game_id):
    desk, path = sample(game_id), ("characters", "pc1", "notes")
    assert isinstance(desk.give("pc1", Edit(path, "I did it.")), Done)
    viewers = (GM, "pc1", "pc2", PLAYERS)
    assert [desk.seat(viewer).view.get("pc1").notes for viewer in viewers] == ["I did it."] * 2 + [""] * 2
    assert isinstance(desk.give(PLAYERS, Edit(path, "")), Refused)
    assert words(desk, "pc2") == ""


def test_a_note_to_one_pc_reaches_no_other_seat(desk):
    desk.give(GM, WriteNote("You hear a voice.", to="pc2"))
    assert [bool(words(desk, viewer)) for viewer in ("pc1", "pc2", PLAYERS)] == [False, True, False]
    assert isinstance(desk.give("pc1", WriteNote("Trust me.", to="pc2")), Refused)


@pytest.mark.parametrize(
    "command",
    [
        Edit(("characters", "pc1", "id"), "pc9"),
        Edit(("characters", "pc1", "mp_spent"), "x"),
        Edit(("characters", "pc1", "strength"), "x"),
        Edit(("characters", "pc1", "strength"), True),
        Edit(("characters", "pc1", "weapons"), ()),
        Edit(("characters", "pc1", "__class__"), ""),
        Edit(("characters", 0, "name"), "By position"),
        Edit(("characters", "pc2", "name"), "Another’s"),
        Insert(("characters", "pc1", "weapons"), "x"),
        Insert(("characters", "pc1", "name"), "x"),
        Remove(("characters", "pc1", "name")),
        Remove(("characters", "pc1")),
        Remove(()),
    ],
)
def test_a_players_edits_are_held_to_a_typed_list(command):
    with pytest.raises(Error):
        sample("coc6").table.play(command, RandomDice(), 0, "pc1")


@record
class Taunt(Command):
    """The Ghoul is at 1 HP in a player's view, and at 10 in truth."""

    open_at: tuple[int, ...] = (1, 10)
    refused_at: tuple[int, ...] = ()

    def open_to(self, state, viewer):
        return state.get("npc1").hp in self.open_at

    def refusal(self, state):
        hp = state.get("npc1").hp
        return Text("", f"At {hp}") if hp in self.refused_at else None

    def run(self, state, step):
        return state.put(replace(state.get("npc1"), speed=0))


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        (Taunt(open_at=(1, 10, "x")), "A value in this is out of range."),
        (Taunt(open_at=(10,)), ASK_THE_GM.en),
        (Taunt(refused_at=(1,)), "At 1"),
        (Taunt(refused_at=(1, 10)), "At 1"),
        (Taunt(open_at=(1,)), ASK_THE_GM.en),
        (Taunt(refused_at=(10,)), ASK_THE_GM.en),
    ],
)
def test_a_command_must_pass_on_the_view_and_in_truth_and_no_refusal_tells_the_truth(desk, command, reason):
    assert desk.table.play(Taunt(), RandomDice(), 0, "pc1").state.get("npc1").speed == 0
    with pytest.raises(Error) as refused:
        desk.table.play(command, RandomDice(), 0, "pc1")
    assert refused.value.text.render("en") == reason


@record
class OpenChest(Command):
    for_players = True

    def run(self, state, step):
        step.log(rolling.T.rolled, label="lid", roll=roll_formula("1d100", step.dice_for("lid")))
        with step.about("trap"):
            step.log(rolling.T.rolled, label="needle", roll=roll_formula("1d6", step.dice_for("needle")))
        return state


@pytest.fixture
def chest(toy, party):
    """The trap is a topic while the Ghoul is there, and secret while it is unhurt."""

    def topics(state):
        return [("trap", GM_ONLY if ghoul.hp == 10 else EVERYONE)] if (ghoul := state.find("npc1")) else []

    return Desk(party, game=Game(toy.state, toy.character, (*toy.features, Feature(topics=topics))))


def take(desk, viewer, *faces):
    seat = desk.seat(viewer)._far
    return seat.take(Order(str(faces), seat.revision, OpenChest(), faces, real_dice=True))


def test_a_player_is_never_asked_for_the_dice_of_a_secret(chest):
    assert take(chest, "pc1") == NeedsDice(1, 100, WordedText("lid", "lid"))
    assert take(chest, GM, 5).purpose.en == "needle"
    assert isinstance(take(chest, "pc1", 5, 6), Refused)
    assert [event.roll.total for event in take(chest, "pc1", 5).entry.events] == [5]
    assert len(chest.table.log.recent[-1].events) == 2


def test_a_topic_is_told_once_it_is_known_and_stays_as_it_was_when_it_goes(chest):
    take(chest, "pc1", 5)
    chest.give(GM, RemoveCharacter("npc1"))
    assert "needle" not in words(chest, "pc1")
    chest.table = chest.table.undo()
    chest.give(GM, SetResource("npc1", "hp", 5))
    assert "needle" in words(chest, "pc1")
    chest.give(GM, RemoveCharacter("npc1"))
    assert "needle" in words(chest, "pc1")


def test_a_text_without_an_id_is_refused():
    with pytest.raises(Error):
        decode({}, Text)
