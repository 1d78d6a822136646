"""Papers come home once each, under the character that was given them."""

import pytest

from support.evenings import deal, end_evening, next_week, route_of, seated
from takumori.base.records import replace
from takumori.engine.book import Book, Handout
from takumori.engine.edits import Edit, Insert
from takumori.exchange.own_files import SentHandout, handout_document
from takumori.exchange.papers import kept_papers
from takumori.scenario.handouts import DealHandout
from takumori.scenario.loading import PutScenario, blank_scenario


def test_papers_come_home_once_however_they_came():
    party, gm, phone = seated()
    deal(gm, "public")
    end_evening(party)
    phone.tap("leave").go(route_of(handout_document(SentHandout("手紙", "", "裏の文面")))).tap(
        "import-confirm"
    )
    next_week(party, phone)
    deal(gm, "both")
    party.wait(1)
    assert phone.go("#/folder").text.count("裏の文面") == 1
    end_evening(party)
    text = phone.tap("leave").go("#/mine").tap("資料（1）").text
    assert (text.count("表の文面"), text.count("裏の文面")) == (1, 1)
    assert not phone.state.book.handouts


@pytest.mark.parametrize("change", [{"text": "五時に来い"}, {"text": "表の"}, {"name": "置き手紙"}])
def test_a_corrected_handout_takes_the_old_ones_place(change):
    party, gm, phone = seated()
    deal(gm, "both")
    end_evening(party)
    next_week(party, phone.tap("leave"))
    gm.device.orders.do(Edit(("book", "handouts", gm.state.book.handouts[-1].id, *change), *change.values()))
    party.wait(1)
    assert phone.go("#/folder").text.count("裏の文面") == 1
    end_evening(party)
    now, kept = gm.state.book.handouts[-1], kept_papers(phone.platform.storage).values()
    assert [(each.title, each.text, each.secret) for each in kept] == [(now.name, now.text, now.secret)]


def test_two_papers_of_one_title_stay_two():
    party, gm, phone = seated()
    for text in ("一通目", "二通目"):
        gm.device.orders.do(Insert(("book", "handouts"), Handout(name="手紙", text=text)))
        deal(gm, "public")
        end_evening(party)
        next_week(party, phone.tap("leave"))
    end_evening(party)
    assert sorted(each.text for each in kept_papers(phone.platform.storage).values()) == ["一通目", "二通目"]


def load_and_deal(gm, text, secret=""):
    book = Book(handouts=(Handout("paper1", "HO1", text, secret),))
    gm.device.orders.do(PutScenario.of(replace(blank_scenario("coc6"), book=book)))
    gm.device.orders.do(DealHandout("paper1", "pc1", "both"))


def papers(phone):
    return [(each.text, each.secret) for each in kept_papers(phone.platform.storage).values()]


def test_the_papers_of_a_scenario_that_was_put_away_go_home_apart_from_the_next_ones():
    party, gm, phone = seated()
    load_and_deal(gm, "あなたは探偵だ。", "犯人は兄")
    party.wait(1)
    load_and_deal(gm, "あなたは探偵だ。今回は船の上。")
    party.wait(1)
    phone.reload()
    end_evening(party)
    assert papers(phone) == [("あなたは探偵だ。", "犯人は兄"), ("あなたは探偵だ。今回は船の上。", "")]


def test_a_paper_that_was_taken_back_does_not_go_home():
    party, gm, phone = seated()
    for share in ("both", "none"):
        deal(gm, share)
        party.wait(1)
    end_evening(party)
    assert papers(phone) == []


def test_one_characters_secret_is_not_filed_under_another():
    party, gm, phone = seated()
    deal(gm, "both")
    gm.device.orders.do(DealHandout(gm.state.book.handouts[-1].id, "pc2", "public"))
    end_evening(party, "close-seats")
    party.join(1, phone.tap("leave"))
    end_evening(party)
    assert papers(phone) == [("表の文面", "裏の文面"), ("表の文面", "")]
