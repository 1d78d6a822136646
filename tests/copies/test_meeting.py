"""Two copies of one character, each changed at a table of its own."""

from contextlib import suppress
from dataclasses import is_dataclass
from random import Random

import pytest

from takumori.base.errors import Error
from takumori.base.kinds import field_kinds
from takumori.base.records import replace, specs
from takumori.base.text import render
from takumori.campaign.recording import roles_of
from takumori.copies.commands import MeetCopy
from takumori.copies.meeting import Answer, Meeting
from takumori.copies.paths import by_key, changed_paths, travelling
from takumori.copies.stamping import STAMP_LIMIT
from takumori.copies.wording import worded
from takumori.dice.sources import RandomDice
from takumori.engine.character import Status
from takumori.engine.edits import Edit, Insert, Remove, Reorder
from takumori.engine.events import PLAYERS
from takumori.engine.game import load_game
from takumori.engine.registry import NAMES
from takumori.engine.rolling import RollLine
from takumori.engine.roster import CopyCharacter, ImportCharacters, SetResource
from takumori.exchange.own_files import character_document, link_to
from takumori.exchange.reading import read_anything
from takumori.games.cthulhufica.sheet.assets import Asset, Combo
from takumori.systems.percentile.character import Possession, Skill
from takumori.table.home import personal_table
from takumori.table.table import Table

every_game = pytest.mark.parametrize("game_id", NAMES)


class Copy:
    """A table, and its first PC."""

    def __init__(self, table, time=1000):
        self.table, self.time = table, time

    @property
    def sheet(self):
        return self.table.state.get("pc1")

    def play(self, command):
        self.table = self.table.play(command, RandomDice(Random(1)), self.time)
        return self

    def edit(self, *path, **values):
        for name, value in values.items():
            self.play(Edit(("characters", "pc1", *path, name), value))
        return self

    def add(self, name, entry):
        return self.play(Insert(("characters", "pc1", name), entry))

    def undo(self):
        self.table = self.table.undo(self.time)
        return self

    def elsewhere(self, table_id, time=1000):
        """By a link, which is the narrowest way."""
        link = link_to("https://example.org/", character_document(self.table.game.id, self.sheet))
        sheet = read_anything(link)[0].character
        return Copy(personal_table(self.table.game.id, sheet, time).under(table_id), time)

    def asked(self, other):
        return [each.path for each in Meeting(self.sheet, other.sheet).questions]

    def meet(self, other, **answers):
        answers = tuple(Answer(*each) for each in answers.items())
        return self.play(MeetCopy("pc1", getattr(other, "sheet", other), answers))


def table_and_home(game_id="coc6"):
    game = load_game(game_id)
    table = Copy(Table("gm", "", game, game.sample("ja")[1]))
    return table, table.elsewhere("home")


def possessions(copy):
    return [each.name for each in copy.sheet.possessions]


@every_game
def test_each_sides_change_is_kept(game_id):
    table, home = table_and_home(game_id)
    hp = table.sheet.resources()[0]
    table.play(SetResource("pc1", hp.field, hp.value - 2))
    home.edit(notes="家で書いた", name="改名")
    for copy in (table.meet(home), home.meet(table)):
        assert (copy.sheet.resources()[0].value, copy.sheet.notes, copy.sheet.name) == (
            hp.value - 2,
            "家で書いた",
            "改名",
        )


def test_a_field_that_both_changed_is_refused_until_it_is_answered():
    table, home = table_and_home()
    table.edit(notes="一\n卓"), home.edit(notes="一\n家")
    assert table.asked(home) == home.asked(table) == ["notes"]
    with pytest.raises(Error):
        home.meet(table)
    assert home.meet(table, notes="both").sheet.notes == "一\n家\n卓"
    assert table.meet(home).sheet.notes == "一\n家\n卓"


@pytest.mark.parametrize("clock", [0, 1000, 10**10])
def test_an_older_copy_replaces_nothing_whatever_the_clocks_say(clock):
    table, home = table_and_home()
    home.time = clock
    table.meet(home.edit(own_san=60).add("possessions", Possession("鍵")))
    old = table.sheet
    table.edit(own_san=40).play(Remove(("characters", "pc1", "possessions", len(old.possessions) - 1)))
    newest = home.meet(table).sheet
    assert home.meet(old).sheet == newest
    assert (newest.san, "鍵" in possessions(home)) == (40, False)


def test_a_change_reaches_a_second_table_through_the_players_phone():
    first, home = table_and_home()
    second = home.elsewhere("second")
    first.edit(own_san=41), second.edit(age="31")
    second.meet(home.meet(first))
    first.meet(home.meet(second))
    assert [(each.sheet.san, each.sheet.age) for each in (first, home, second)] == [(41, "31")] * 3


def test_entries_merge_by_name_and_field():
    table, home = table_and_home()
    table.add("skills", Skill("天文学", ticked=True)).add("possessions", Possession("鍵"))
    home.add("skills", Skill("天文学", interest=30)).add("possessions", Possession("傘"))
    assert not table.asked(home)
    assert table.meet(home).sheet.skills[-1] == Skill("天文学", interest=30, ticked=True)
    assert possessions(table)[-2:] == ["鍵", "傘"]


def test_an_entry_that_one_deleted_and_the_other_changed_is_a_question():
    table, home = table_and_home()
    (key,) = by_key(table.sheet.possessions[:1])
    table.play(Remove(("characters", "pc1", "possessions", 0)))
    home.edit("possessions", 0, text="形見")
    assert table.asked(home) == home.asked(table) == [f"possessions/{key}"]


def test_a_new_order_travels():
    table, home = table_and_home()
    home.play(Reorder(("characters", "pc1", "skills", 0), 1))
    assert table.sheet.skills != home.sheet.skills == table.meet(home).sheet.skills


def test_a_combo_keeps_its_assets_though_both_tables_gave_out_one_id():
    game = load_game("cthulhufica")
    table = Copy(Table("gm", "", game, game.state().enrol(game.character())))
    home = table.elsewhere("home")
    for copy, name in ((table, "卓の力"), (home, "家の力")):
        copy.add("assets", Asset(name=name))
        copy.add("combos", Combo(name=name, assets=(copy.sheet.assets[0].id,)))
    assert table.sheet.assets[0].id == home.sheet.assets[0].id
    table.meet(home)
    home.meet(table).edit("assets", 0, name="改めた力")
    names = {each.id: each.name for each in table.meet(home).sheet.assets}
    used = {combo.name: [names[each] for each in combo.assets] for combo in table.sheet.combos}
    assert used == {"卓の力": ["卓の力"], "家の力": ["改めた力"]}


def test_an_undo_is_a_change_that_travels():
    table, home = table_and_home()
    before = table.sheet.san
    home.meet(table.edit(own_san=3))
    assert home.meet(table.undo()).sheet.san == before


def test_undoing_a_meeting_offers_its_changes_again():
    table, home = table_and_home()
    table.meet(home.edit(notes="家で書いた")).undo()
    assert home.meet(table).sheet.notes == "家で書いた"
    assert table.meet(home).sheet.notes == "家で書いた"


def test_what_the_gm_turns_down_is_asked_about_at_home_even_after_more_play():
    table, home = table_and_home()
    table.meet(home.edit(own_san=99), own_san="ours")
    assert not Meeting(table.sheet, home.sheet).differences
    assert home.asked(table) == home.asked(table.edit(own_san=12)) == ["own_san"]


def test_a_table_that_lost_what_it_could_not_save_gets_it_back():
    table, home = table_and_home()
    saved = table.table
    home.meet(table.edit(own_san=40))
    table.table, table.time = saved, 2000
    table.edit(age="40")
    assert (table.meet(home).sheet.san, table.sheet.age) == (40, "40")


def test_strangers_are_asked_about_once_and_are_one_from_then_on():
    table, _ = table_and_home()
    game = table.table.game
    double = (
        Copy(Table("other", "", game, game.sample("ja")[1]))
        .edit(own_san=57)
        .add("possessions", Possession("傘"))
    )
    old = double.sheet
    table.add("possessions", Possession("鍵"))
    assert table.asked(double) == ["own_san"]
    assert possessions(table.meet(double, own_san="theirs"))[-2:] == ["鍵", "傘"]
    assert not Meeting(table.sheet, old).differences
    assert {*possessions(double.meet(table))} == {*possessions(table)}


def test_a_link_which_carries_no_portrait_erases_none():
    table, _ = table_and_home()
    table.play(ImportCharacters((replace(table.sheet, picture="a" * 64),)))
    home = table.elsewhere("home")
    assert table.meet(home).sheet.picture == home.meet(table).sheet.picture == "a" * 64


def test_a_copied_pc_is_another_character():
    table, _ = table_and_home()
    table.play(CopyCharacter("pc1")).play(ImportCharacters((replace(table.sheet, id=""),)))
    ids = [pc.lineage.ids for pc in table.table.state.pcs]
    assert len(set(ids)) == len(ids) == 6
    assert all(ids)


def test_stamps_stay_within_a_limit():
    table, home = table_and_home()
    table.add("statuses", Status("0"))
    for number in range(STAMP_LIMIT + 20):
        table.edit("statuses", 0, name=str(number))
    assert len(table.sheet.lineage.stamps) == STAMP_LIMIT
    assert home.meet(table).sheet == table.sheet


def test_changes_from_elsewhere_are_not_this_scenarios():
    table, home = table_and_home()
    table.play(RollLine("1d6", "pc1")).edit(strength=table.sheet.strength + 1)
    table.meet(home.edit(own_san=9).add("possessions", Possession("傘")))
    changes = next(roles_of(table.table.game, table.table.state)).changes
    assert [each.label.ja for each in changes] == ["STR"]


@every_game
def test_only_its_own_player_is_shown_a_lineage(game_id):
    table = table_and_home(game_id)[0].table
    assert table.view("pc1").get("pc1").lineage.ids
    assert not any(table.view(viewer).get("pc1").lineage.ids for viewer in ("pc2", PLAYERS))


@every_game
def test_every_field_that_travels_can_be_put_into_words(game_id):
    sheet = load_game(game_id).character()
    followers = {each for group in sheet.goes_with.values() for each in group}
    for name in set(travelling(sheet)) - followers - {"picture"}:
        entry = next(iter(getattr(field_kinds(type(sheet))[name], "__args__", ())), None)
        if is_dataclass(entry):
            assert "name" in field_kinds(entry), name
        elif name not in specs(type(sheet)):
            assert replace(sheet, **{name: 1}).resources() != sheet.resources(), name


@every_game
def test_random_play_at_two_tables_ends_in_one_sheet(game_id):
    random = Random(5)
    first, home = table_and_home(game_id)
    second = Copy(Table("second", "", first.table.game, first.table.state))
    for _ in range(12):
        for copy in (first, second):
            for _ in range(12):
                hp = copy.sheet.resources()[0]
                hurt = SetResource("pc1", hp.field, hp.value - 1 if hp.value > 4 else 5)
                with suppress(Error):
                    copy.play(random.choice([*copy.table.game.legal(copy.table.state), hurt]))
        for ours, theirs in ((home, first), (home, second), (first, home), (second, home)):
            meeting = Meeting(ours.sheet, theirs.table.view("pc1").get("pc1"))
            assert all(render(each, "en") for one in meeting.differences for each in worded(one, game_id))
            ours.meet(theirs, **{each.path: "theirs" for each in meeting.questions})
        for other in (first, second):  # Entries that two tables added at once may stand in either order.
            assert {*changed_paths(home.sheet, other.sheet)} <= {"linkages"}


def test_what_the_gm_added_and_took_back_unseen_leaves_no_word():
    table, _ = table_and_home()
    table.add("possessions", Possession("呪いの指輪")).undo()
    assert "指輪" not in repr(table.table.view("pc1"))
