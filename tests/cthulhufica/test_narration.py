"""What is read out at the table."""

from support import crowds
from support.tapper import Tapper
from takumori.games.cthulhufica.session.board import open_quests, with_progress
from takumori.games.cthulhufica.session.model import Moment
from takumori.games.cthulhufica.session.preplay import starting_linkages


def test_the_recap_tells_the_story_in_sentences_and_says_what_is_left():
    state = crowds.quests()
    solved, failed, *_ = open_quests(state)
    scenes = (
        Moment("drama", 1, "pc1", solved.key, "", "success"),
        Moment("drama", 1, "pc2", failed.key, "", "failure"),
    )
    state = with_progress(state, history=(*state.session.progress.history, *scenes))
    text = Tapper(state, "#/campaign/recap").find("recap").text
    assert state.session.scenario.intro in text
    assert f"久我は「{solved.name}」を調べ、手がかりをつかみました。" in text
    assert f"西園寺は「{failed.name}」を調べましたが" in text
    assert f"まだ残っている謎は、「{failed.name}」" in text
    assert not any(quest.secret in text for quest in state.session.scenario.quests if quest.secret)
    assert "The story goes on in cycle 1." in Tapper(state, "#/campaign/recap", language="en").text


def test_a_linkage_to_a_pc_leaves_out_the_reading():
    assert starting_linkages(crowds.crowd("cthulhufica"), "pc1")[3].name == "西園寺 綾乃"
