"""Two tabs share one storage. Neither erases what the other has put there, even before it hears of it."""

import pytest

from support.logs import long_table
from support.party import Party
from support.tapper import Tapper
from takumori.engine.game import load_game
from takumori.exchange.code_parts import split_link
from takumori.exchange.own_files import SentHandout, handout_document, link_to
from takumori.exchange.papers import kept_papers
from takumori.saves.storage import VISIT_KEY, MemoryStorage
from takumori_ui.device.drafts import Drafts
from takumori_ui.live.link import LiveTable, host_of
from takumori_ui.memory import MemoryPlatform

DRAFT = "# 書きかけ\n" + "雨の夜に手紙が届く。" * 300
heard_or_not = pytest.mark.parametrize("heard", [True, False])


def beside(tapper, route="#/roll"):
    return Tapper(platform=MemoryPlatform(storage=tapper.platform.storage), route=route)


def tell(heard, *tabs):
    for tab in tabs if heard else ():
        tab.app.storage_changed()
        tab.draw()


def draft_in(tapper, route="#/scenario/text"):
    return tapper.reload().go(route).field("import-text").children[0].removeprefix("\n")


def link_of(handout):
    return "#" + link_to("", handout_document(handout)).partition("#")[2]


@heard_or_not
def test_a_roll_in_a_second_tab_leaves_the_first_one_s_draft(heard):
    second = beside(first := Tapper.sample("coc6", "#/scenario/text"))
    first.fill("import-text", DRAFT)
    tell(heard, second)
    second.fill("command", "2D6").tap("roll")
    assert draft_in(first) == DRAFT
    assert first.device.drafts.get(f"{first.device.seating.drafts_prefix}roller/history") == ["2D6"]


@heard_or_not
def test_a_draft_that_one_tab_has_discarded_is_not_brought_back_by_another(heard):
    second = beside(first := Tapper.sample("coc6", "#/scenario/text").fill("import-text", DRAFT))
    first.tap("長押しで下書きを捨てる")
    tell(heard, second)
    second.fill("command", "2D6")
    assert draft_in(first) != DRAFT


def test_each_tab_has_its_own_command_line_and_secret_switch():
    def shown(tab):
        line = tab.field("command").attributes
        return (
            line["value"],
            line["placeholder"],
            line["data-value-rev"],
            tab.find("シークレット").attributes["aria-pressed"],
        )

    second = beside(first := Tapper.sample("coc6", "#/roll").tap("シークレット"))
    before = shown(first.fill("command", "1D1 "))
    tell(True, second)
    second.tap("シークレット").enter("command", "2D6")
    tell(True, first)
    assert shown(first) == before


def test_a_link_that_opens_in_a_new_tab_leaves_the_text_in_the_import_box():
    first = Tapper(route="#/import").fill("import-text", DRAFT)
    beside(first, link_of(SentHandout("手紙", "本文"))).tap("import-confirm")
    assert draft_in(first, "#/import") == DRAFT


def test_only_choices_are_dropped_for_their_number():
    drafts = Drafts(storage := MemoryStorage())
    typed = {"text/body": DRAFT, "text/base": 123, "name/form": {"name": "茜"}}
    for key, value in (typed | {f"tabs/{n}": "skills" for n in range(1_000)}).items():
        drafts.set(key, value)
        drafts.flush()
    again = Drafts(storage)
    assert {key: again.get(key) for key in typed} == typed
    assert [n for n in range(1_000) if again.get(f"tabs/{n}")] == list(range(700, 1_000))


def filled_up():
    tapper = Tapper()
    tapper.device.tables.adopt(long_table("howling", 60))
    tapper.platform.storage.capacity = tapper.platform.storage.used()
    return tapper


def test_a_draft_and_a_paper_take_the_spare_s_room():
    assert draft_in(filled_up().go("#/scenario/text").fill("import-text", DRAFT)) == DRAFT
    tapper = filled_up().go(link_of(SentHandout("手紙", DRAFT))).tap("import-confirm")
    assert list(kept_papers(tapper.platform.storage).values()) == [SentHandout("手紙", DRAFT)]


def test_a_draft_that_finds_no_room_says_so_and_is_stored_once_there_is():
    tapper = filled_up().go("#/scenario/text").fill("import-text", DRAFT * 30)
    assert tapper.find("drafts-unsaved")
    tapper.platform.storage.capacity *= 10
    assert "drafts-unsaved" not in tapper.draw().html
    assert draft_in(tapper) == DRAFT * 30


@heard_or_not
def test_a_preference_in_one_tab_leaves_the_other_s_and_who_is_looking(heard):
    second = beside(first := Tapper.sample("coc6"))
    first.device.seating.show_to("players")
    first.device.preferences.change(real_dice=True)
    tell(heard, second)
    second.device.preferences.change(theme="dark")
    kept = first.reload().device.preferences.current
    assert (kept.viewer, kept.real_dice, kept.theme) == ("players", True, "dark")


def test_a_preference_that_could_not_be_stored_goes_with_the_next():
    device = (tapper := Tapper()).device
    tapper.platform.storage.capacity = 0
    device.preferences.change(theme="dark")
    tapper.platform.storage.capacity = 10**6
    device.preferences.change(real_dice=True)
    assert tapper.reload().device.preferences.current.theme == "dark"


def test_papers_and_the_parts_of_one_are_gathered_from_every_tab():
    long = SentHandout("長い手紙", "".join(map(chr, range(0x4E00, 0x5200))))
    first, parts = Tapper(), split_link(link_of(long))
    tabs = [beside(first) for _ in parts]
    first.go(link_of(SentHandout("手紙", "本文"))).tap("import-confirm")
    for tab, part in zip(tabs, parts, strict=True):
        tab.go(part[part.index("#") :])
    tabs[-1].tap("import-confirm")
    assert len(parts) > 2
    assert {paper.title for paper in kept_papers(first.platform.storage).values()} == {"手紙", "長い手紙"}


def another_tab(party, tapper, route):
    tab = party.phone()
    tab.platform.storage = tapper.platform.storage
    return tab.reload().go(route)


def viewers_of_the_seats(tapper):
    return sorted(grant.viewer for grant in host_of(tapper.reload().device).hosting.grants)


def test_an_invitation_in_one_tab_leaves_the_other_s():
    party = Party(load_game("howling").sample("ja")[1])
    party.invite(0)
    second = another_tab(party, party.gm, "#/seats")
    second.tap("invite", 1)
    assert "別のタブ" in party.gm.tap("invite", 2).text
    party.gm.tap("invite", 2)
    assert viewers_of_the_seats(second) == ["pc1", "pc2", "pc3"]


@heard_or_not
def test_seats_that_one_tab_has_closed_are_not_served_or_stored_by_another(heard):
    party = Party(load_game("howling").sample("ja")[1])
    route = party.invite(0)
    second = another_tab(party, party.gm, "#/seats")
    host_of(second.device).hosting.close()
    party.network.flush()
    tell(heard, party.gm)
    player = party.phone().go(route).tap("join")
    party.wait(2)
    assert player.device.seating.viewer != "pc1"
    assert viewers_of_the_seats(second) == []


@heard_or_not
def test_a_seat_that_one_tab_has_left_for_another_is_not_brought_back(heard):
    party = Party(load_game("howling").sample("ja")[1])
    first = party.join(0)
    second = party.join(1, another_tab(party, first, "#/roll"))
    tell(heard, first)
    party.phones.append(party.phones.pop(party.phones.index(first)))
    party.gm.go("#/roll").fill("command", "2D6").tap("roll")
    party.wait(2)
    assert second.device.seating.remote.invitation.id in first.storage[VISIT_KEY]
    LiveTable(first.device).leave()
    assert second.reload().device.seating.viewer == "pc2"
