"""SAN checks, insanity and its bouts."""

import pytest

from support.party import Party
from support.play import play, play_logged, reloaded, with_character
from support.tapper import Tapper, player_html
from takumori.base.records import replace
from takumori.campaign.ending import EndScenario
from takumori.copies.meeting import Meeting
from takumori.dice.tables import RandomTable
from takumori.engine.edits import Edit, Insert
from takumori.engine.rolling import RollLine
from takumori.engine.roster import SetResource
from takumori.engine.tracker import EndFight, NextRound, StartFight
from takumori.games.coc7.game import GAME
from takumori.games.coc7.session.investigation import EDITION
from takumori.games.coc7.sheet.bouts import CountBout, TakeSparedLoss, TimeBout
from takumori.games.coc7.sheet.character import Investigator
from takumori.games.coc7.state import State
from takumori.scenario.inline_rolls import RollInline
from takumori.systems.investigation.actions import Pass
from takumori.systems.investigation.flow import Restart
from takumori.systems.investigation.sheets import NO_BOUT, Bout
from takumori.systems.percentile.ending import InvestigatorRewards
from takumori.systems.percentile.insanity import RollLength, RollSymptom
from takumori.systems.percentile.sanity import ResetSanCount, SanCheck

pytestmark = pytest.mark.rule("N17")

FAILS, UNDERSTANDS = 90, 10


def table(**fields):
    pc = Investigator(name="澪", power=60, intelligence=70, own_idea=1)
    return State().enrol(replace(pc, **fields), Investigator(name="犬", side="enemy"))


def lose(points, **options):
    return SanCheck(("pc1",), f"0/{points}", **options)


def pc(state):
    return state.get("pc1")


def in_a_bout():
    return play(table(), lose(5), FAILS, UNDERSTANDS)


def fighting(state):
    return play(state, StartFight(tuple(each.id for each in state.characters)))


@pytest.mark.parametrize(
    ("power", "face", "dice", "lost"), [(60, 100, (), 4), (60, 99, (1,), 2), (45, 96, (), 4)]
)
def test_a_fumble_loses_the_most(power, face, dice, lost):
    assert pc(play(table(power=power), lose("1D3+1"), face, *dice)).san == power - lost


@pytest.mark.parametrize(("lost", "faces", "insane"), [(4, (), False), (5, (71,), False), (5, (70,), True)])
def test_five_points_call_for_int(lost, faces, insane):
    sheet = pc(play(table(), lose(lost), FAILS, *faces))
    assert (sheet.temporary_insanity, sheet.in_bout) == (insane, insane)


def test_temporary_insanity_lasts_hours_which_no_fight_runs_down():
    state = fighting(play(in_a_bout(), RollLength("pc1", "temporary"), 1))
    assert pc(play(play(state, NextRound()), NextRound())).temporary == Bout(left=1)


def test_a_fifth_counts_within_a_day():
    state = play(play(table(), lose(4), FAILS), lose(4), FAILS)
    mad = pc(play(state, lose(4), FAILS))
    assert (mad.indefinite_insanity, mad.in_bout) == (True, True)
    assert not pc(play(play(state, ResetSanCount(("pc1",))), lose(4), FAILS)).is_insane


def test_a_new_day_ends_what_lasts_hours():
    app = Tapper(with_character(in_a_bout(), "pc1", indefinite_insanity=True), "#/characters/pc1")
    sheet = pc(app.tap("SANチェック").tap("1日経過").state)
    assert (sheet.in_bout, sheet.temporary_insanity, sheet.indefinite_insanity) == (False, False, True)


def test_a_fight_rolls_a_bout_counts_it_down_and_any_later_loss_brings_another():
    state = play(fighting(table()), lose(5), FAILS, UNDERSTANDS, 2)
    for _ in range(2):
        state = reloaded(play(play(state, lose(3), FAILS), NextRound()))
    assert (pc(state).san, pc(state).in_bout, pc(state).temporary_insanity) == (55, False, True)
    assert not pc(play(state, lose(1), 5)).in_bout
    state = play(state, lose(1), FAILS, 9)
    assert (pc(state).san, pc(state).bout.left) == (54, 9)
    assert not pc(play(state, EndFight())).in_bout


def test_a_summary_outlasts_a_fight():
    state = fighting(play(in_a_bout(), TimeBout("pc1", True), 1))
    assert pc(play(play(state, NextRound()), EndFight())).bout.left == 1


@pytest.mark.parametrize("timed", [None, False, True])
def test_a_bout_spares_each_loss_and_offers_it_to_the_kp(timed):
    state = in_a_bout() if timed is None else play(in_a_bout(), TimeBout("pc1", timed), 10)
    state, events = play_logged(state, lose(2), FAILS)
    assert pc(state).san == 55
    assert any("正気度2を失わない" in each.text.render("ja") and not each.minor for each in events)
    state = play(reloaded(state), lose(3), FAILS)
    assert (pc(state).san, pc(play(state, TakeSparedLoss("pc1"))).san) == (55, 52)


def test_one_that_is_counted_spares_them_all():
    state = play(in_a_bout(), TimeBout("pc1"), 3)
    for _ in range(3):
        state = play(play(state, lose(2), FAILS), CountBout("pc1"))
    assert (pc(state).san, pc(state).in_bout, pc(state).bout) == (55, False, NO_BOUT)


def test_the_kp_times_a_bout_and_takes_a_spared_loss_from_under_the_result():
    app = Tapper(table(), "#/characters/pc1").faces(FAILS, 6, UNDERSTANDS).tap("SANチェック").tap("0/1D6")
    assert "残り3時間" in app.faces(4).tap("1D10時間").tap("1時間経過").reload().text
    app.faces(FAILS, 2).tap("SANチェック").tap("0/1D3").tap("take-spared")
    assert (pc(app.state).san, pc(app.state).in_bout) == (52, True)
    assert TakeSparedLoss("pc1").refusal(app.state)
    assert not pc(app.tap("終える").state).in_bout


def test_what_a_secret_check_would_have_cost_reaches_no_player():
    state, events = play_logged(in_a_bout(), lose(3, secret=True), FAILS)
    assert not any(each.seen_by("pc1") for each in events)
    assert GAME.view(state, "pc1") == GAME.view(in_a_bout(), "pc1")


def test_a_loss_by_hand_opens_a_bout_that_goes_with_the_slip():
    state = play(table(), SetResource("pc1", "san", 5))
    assert pc(state).in_bout
    sheet = pc(play(state, SetResource("pc1", "san", 58)))
    assert (sheet.is_insane, sheet.in_bout) == (False, False)


def test_so_does_one_by_a_palette():
    assert pc(play(table(), RollLine(":SAN-12", "pc1"))).in_bout
    assert pc(play(table(indefinite_insanity=True), RollLine(":SAN-1", "pc1"))).in_bout


def test_raising_san_by_hand_opens_none():
    state = play(table(temporary_insanity=True), SetResource("pc1", "san", 57))
    state = play(state, Edit(("characters", "pc1", "in_bout"), False))
    assert not pc(play(state, SetResource("pc1", "san", 58))).in_bout


def test_a_called_check_from_a_live_seat_opens_a_bout_and_is_then_spared():
    party = Party(table(), "#/characters/pc1")
    phone = party.seat("pc1", "#/characters/pc1")
    for faces in ((FAILS, 6, UNDERSTANDS), (FAILS, 4)):
        party.gm.faces(*faces).tap("SANチェック").tap("0/1D6")
        party.wait()
        phone.draw().tap("澪が振る")
        party.wait()
    assert (pc(party.gm.state).san, pc(party.gm.state).spared) == (54, 4)
    assert "発作中なので" in phone.draw().text


def test_a_bout_travels_whole():
    sane, mad = pc(table()), pc(play(in_a_bout(), TimeBout("pc1", True), 7))
    (bout,) = (each.theirs for each in Meeting(sane, mad).differences if each.path == "in_bout")
    assert (bout.in_bout, bout.bout.left, bout.in_summary, bout.watch) == (True, 7, True, None)


@pytest.mark.parametrize(
    ("words", "faces"), [("SANチェック（1/1D6）を行う。", (FAILS, 5)), ("正気度を1D6失う。", (5,))]
)
def test_a_scenarios_buttons_open_a_bout_and_are_spared_by_it(words, faces):
    state = play(table(), RollInline(words, ("pc1",)), *faces, UNDERSTANDS)
    sheet = pc(play(state, RollInline(words, ("pc1",)), *faces))
    assert (sheet.san, sheet.in_bout, sheet.spared) == (55, True, 5)


def test_a_bouts_symptom_comes_from_the_groups_table_and_goes_with_it():
    state = play(in_a_bout(), Insert(("kit", "tables"), RandomTable(name="発作", rows="失語\n逃走")))
    state = play(state, RollSymptom("pc1", "bout", state.kit.tables[0].id), 2)
    assert "逃走" in player_html(state, "#/characters/pc1")
    assert pc(play(state, Edit(("characters", "pc1", "temporary_insanity"), False))).bout == NO_BOUT


def test_no_san_left_is_no_bout():
    assert not pc(play(table(power=3, temporary_insanity=True), lose(3), FAILS)).in_bout


def test_a_round_of_the_phase_outlasts_a_bout():
    app = Tapper(GAME.sample("ja")[1], "#/session")
    app.tap("「干上がった村」を始める")
    state = play(app.state, lose(5), FAILS, UNDERSTANDS)
    assert pc(state).in_bout
    assert pc(play(state, Restart())) == pc(app.state)
    for each in state.pcs:
        state = play(state, Pass(each.id))
    assert (state.session.progress.run.passed, pc(state).in_bout) == (1, False)


def test_starting_again_and_the_ending_restore_it():
    calm, mad = pc(table()), pc(play(in_a_bout(), TimeBout("pc1", True), 7))
    for then, now in ((calm, mad), (mad, calm)):
        outset = reloaded(EDITION.outset(then))
        back = EDITION.with_vitals(EDITION.restored(now, outset), outset.vitals)
        assert replace(back, watch=None) == replace(then, watch=None)
    ended = pc(play(in_a_bout(), EndScenario(("pc1",), (InvestigatorRewards(calm=False),))))
    assert (ended.temporary_insanity, ended.in_bout) == (True, False)
