"""The phase's rules, one at a time. Everyone has 目星 60, so 12 or less is a special."""

from fractions import Fraction

import pytest

from investigation.tables import (
    FAILURE,
    SPECIAL,
    SUCCESS,
    item,
    prepared,
    refused,
    roll,
    sprung,
    started,
    target,
    words,
)
from support.play import play, play_logged, with_character
from takumori.base.records import replace
from takumori.engine.edits import Edit, Insert, Remove
from takumori.engine.events import PLAYERS
from takumori.engine.roster import RemoveCharacter
from takumori.engine.tracker import EndFight
from takumori.games.coc6.game import GAME
from takumori.systems.investigation.actions import (
    DeclineExtra,
    Investigate,
    OtherAction,
    Pass,
    Support,
    Treat,
)
from takumori.systems.investigation.board import board_of, run_of
from takumori.systems.investigation.chances import best_first
from takumori.systems.investigation.flow import (
    Cast,
    EndPhase,
    EndRound,
    EndScene,
    LoadScenario,
    PlayDrama,
    Restart,
    SettlePenalty,
    StartPhase,
    StartScene,
    StartSceneFight,
)
from takumori.systems.investigation.model import Cause, Find
from takumori.systems.investigation.overrides import (
    GrantExtra,
    Improvise,
    MarkActed,
    SetRemaining,
    SetSceneStatus,
    SetShown,
)
from takumori.systems.investigation.scenario import (
    PARTY,
    Afflict,
    Boost,
    Gain,
    Harm,
    Modifier,
    Note,
    Phase,
    Reveal,
    Scene,
    Shock,
    Unlock,
)
from takumori.systems.investigation.sheets import Foe

RUN = ("session", "progress", "run")
PHASES = ("session", "scenario", "phases")


def left(state, item_id):
    board = board_of(state)
    return board.remaining(board.item(item_id))


def pending(state):
    return [each.id for each in board_of(state).pending()]


@pytest.mark.rule("I1")
def test_the_start_announces_the_limit_and_the_open_items_and_the_time_may_change():
    state, events = play_logged(prepared(item("a"), item("b", hidden=True), time="半日"), StartPhase("p"))
    assert words(events) == ["「P」開始。制限は3ラウンド。", "調査項目：A"]
    assert run_of(state).time == "半日"
    assert run_of(GAME.view(play(state, Edit((*RUN, "time"), "1時間")), PLAYERS)).time == "1時間"


def test_a_slot_that_the_phase_names_must_be_filled():
    state = prepared(item("a", only=("hero",)))
    state = play(state, LoadScenario(state.session.scenario))
    assert "主役" in refused(state, StartPhase("p"))
    assert Cast("hero", "pc2") in GAME.legal(state)
    state = play(play(state, Cast("hero", "pc2")), StartPhase("p"))
    assert refused(state, Investigate("pc1", "a", "目星"))
    assert not refused(state, Investigate("pc2", "a", "目星"))


@pytest.mark.rule("I2")
def test_everyone_has_one_action_in_any_order_and_then_the_round_ends():
    state = roll(started(item("a")), "pc3", "a", FAILURE)
    for again in (Investigate("pc3", "a", "目星"), Support("pc3", "pc1", "幸運"), Pass("pc3")):
        assert "行動済み" in refused(state, again)
    state = play(state, OtherAction("pc1", "なだめる", "精神分析"), 50)
    assert run_of(state).round == 1
    state = play(state, Pass("pc2"))
    assert (run_of(state).round, run_of(state).acted) == (2, ())


@pytest.mark.rule("I2")
def test_first_aid_is_an_action():
    state = with_character(started(item("a")), "pc2", wounds=7)
    state = play(state, Treat("pc1", "pc2", "応急手当"), 30, 3)
    assert (state.get("pc2").hp, run_of(state).acted) == (8, ("pc1",))


@pytest.mark.rule("I2")
def test_the_round_does_not_wait_for_the_unconscious_nor_run_away_without_them():
    state = with_character(started(item("a")), "pc3", wounds=11)
    assert run_of(play(play(state, Pass("pc1")), Pass("pc2"))).round == 2
    state = with_character(with_character(state, "pc1", wounds=11), "pc2", wounds=11)
    assert run_of(play(state, PlayDrama())).round == 1


@pytest.mark.rule("I2", "I5", "I13")
def test_the_round_waits_for_an_extra_roll_and_a_forced_scene():
    state = started(
        item("a", trigger=(Unlock(scene="s", forced=True),)), item("b"), scenes=(Scene("s", "S"),)
    )
    state = roll(play(play(state, Pass("pc1")), Pass("pc2")), "pc3", "a", SPECIAL)
    for command in (DeclineExtra("pc3"), StartScene("s"), EndScene()):
        assert run_of(state).round == 1
        state = play(state, command)
    assert run_of(state).round == 2


@pytest.mark.rule("I3")
def test_allowed_skills_come_best_first_with_each_modifiers_source():
    modifiers = (Modifier(20, "hero", name="旧友"), Modifier(5, skill="図書館"))
    state = started(
        item("a", skills=("目星", "図書館", "読唇術"), category="噂", modifiers=modifiers),
        item("b"),
        modifiers=(Modifier(10, category="噂"),),
    )
    board = board_of(state)
    best = best_first(board, state.get("pc1"), board.item("a"))
    assert [(each.skill, each.target) for each in best] == [("目星", 90), ("図書館", 85)]
    assert [(part.source, part.amount) for part in best[0].parts] == [("旧友", 20), ("噂", 10)]
    assert (target(state, "pc2", "a"), target(state, "pc1", "b")) == (70, 60)
    assert "指定技能" in refused(state, Investigate("pc1", "a", "聞き耳"))


@pytest.mark.parametrize("amount", [-70, -60, 0, 39, 60])
def test_the_shown_chance_is_the_share_of_faces_that_open_the_item(amount):
    state = started(item("a", modifiers=(Modifier(amount),)))
    board = board_of(state)
    opened = sum(left(roll(state, "pc1", "a", face), "a") == 0 for face in range(1, 101))
    assert state.edition.odds(best_first(board, state.get("pc1"), board.item("a"))[0]) == Fraction(
        opened, 100
    )


@pytest.mark.rule("I4")
def test_a_success_opens_the_item_and_prompts_a_drama_scene():
    state = roll(started(item("a")), "pc1", "a", 61)
    assert (pending(state), run_of(state).drama) == (["a"], ())
    state = roll(state, "pc2", "a", 60)
    assert (pending(state), run_of(state).drama) == ([], ("a",))
    assert "調査済み" in refused(state, Investigate("pc3", "a", "目星"))


@pytest.mark.rule("I5")
def test_specials_chain_for_the_same_investigator_only():
    state = roll(started(*map(item, "abcd")), "pc1", "a", 12)
    assert "追加判定" in refused(state, Investigate("pc2", "b", "目星"))
    assert refused(state, Support("pc1", "pc1", "幸運"))
    state = roll(roll(state, "pc1", "b", SPECIAL), "pc1", "c", 13)
    run = run_of(state)
    assert (run.extra, run.acted, run.drama) == ("", ("pc1",), ("a", "b", "c"))


@pytest.mark.rule("I5")
def test_an_extra_roll_lapses_when_nothing_is_left_for_it():
    state = started(item("a"), item("b", only=("hero",)), item("c", hidden=True))
    assert run_of(roll(state, "pc2", "a", SPECIAL)).extra == ""
    assert run_of(roll(state, "pc1", "a", SPECIAL)).extra == "pc1"


@pytest.mark.rule("I5")
@pytest.mark.parametrize(("setting", "face", "extra"), [("yes", 5, "pc1"), ("no", 5, ""), ("no", 2, "pc1")])
def test_whether_a_critical_is_a_special(setting, face, extra):
    state = started(item("a", modifiers=(Modifier(-50),)), item("b"), critical_is_special=setting)
    assert run_of(roll(state, "pc1", "a", face)).extra == extra


@pytest.mark.rule("I6")
def test_successes_are_shared_and_kept_and_a_special_is_two():
    state = play(roll(started(item("a", rank=4), item("b")), "pc1", "a", SUCCESS), EndRound())
    state = roll(state, "pc2", "a", SPECIAL)
    assert (left(state, "a"), run_of(state).extra, run_of(state).drama) == (1, "", ())
    assert left(roll(state, "pc3", "a", SUCCESS), "a") == 0


@pytest.mark.rule("I6")
@pytest.mark.parametrize(("setting", "extra"), [("remaining", "pc2"), ("printed", "")])
def test_a_special_at_one_left(setting, extra):
    state = roll(started(item("a", rank=2), item("b"), special_rank=setting), "pc1", "a", SUCCESS)
    state = roll(state, "pc2", "a", SPECIAL)
    assert (left(state, "a"), run_of(state).extra) == (0, extra)


@pytest.mark.rule("I7")
def test_tries_are_the_whole_partys_and_come_back_each_round():
    state = roll(started(item("a", tries=1)), "pc1", "a", FAILURE)
    assert "もう挑戦" in refused(state, Investigate("pc2", "a", "目星"))
    assert not refused(state, Investigate("pc2", "a", "聞き耳", waived=True))
    assert not refused(play(state, EndRound()), Investigate("pc2", "a", "目星"))


@pytest.mark.rule("I8")
def test_bonuses_fall_on_whom_they_name():
    bonus = (
        Boost(amount=5, lasts="phase"),
        Boost(whom=PARTY, amount=10, lasts="phase", item="b"),
        Boost(whom="hero", amount=20, lasts="phase", category="古書"),
        Gain(name="鍵"),
        Note(text="いい気分だ。"),
    )
    state = started(item("a", bonus=bonus), item("b"), item("c", category="古書"))
    state, events = play_logged(state, Investigate("pc2", "a", "目星"), SUCCESS)
    chances = [[target(state, who, each) for each in "bc"] for who in ("pc1", "pc2", "pc3")]
    assert chances == [[70, 80], [75, 65], [70, 60]]
    assert state.session.progress.finds == (Find("鍵", "pc2", pocketed=True),)
    assert "【ボーナス】いい気分だ。" in words(events)


@pytest.mark.rule("I9")
def test_a_trap_shocks_hurts_and_hampers_one_roll():
    trap = (Shock(loss="0/1D3"), Harm(formula="1D3"), Boost(amount=-20), Afflict(name="毒", amount=-5))
    before = started(item("a", trap=trap), item("b"))
    state = sprung(roll(before, "pc1", "a", SPECIAL), 90, 3, 2)
    hero, was = state.get("pc1"), before.get("pc1")
    assert (was.san - hero.san, was.hp - hero.hp) == (3, 2)
    assert state.get("pc2") == before.get("pc2")
    assert target(state, "pc1", "b") == 35
    assert target(roll(state, "pc1", "b", FAILURE), "pc1", "b") == 55


@pytest.mark.rule("I5", "I9")
def test_a_trap_that_fells_the_roller_ends_the_chain():
    state = roll(started(item("a", trap=(Harm(formula="20"),)), item("b")), "pc1", "a", SPECIAL)
    assert run_of(sprung(state)).extra == ""


@pytest.mark.rule("I10")
def test_a_trigger_reveals_unlocks_and_forces():
    trigger = (Reveal(item="b"), Unlock(scene="s"), Unlock(scene="t", forced=True), Reveal(item="gone"))
    state = started(item("a", trigger=trigger), item("b", hidden=True), scenes=(Scene("s"), Scene("t")))
    assert refused(state, StartScene("s"))
    state = roll(state, "pc1", "a", SUCCESS)
    assert pending(state) == ["b"]
    assert "強制" in refused(state, Pass("pc2"))
    assert "強制" in refused(state, StartScene("s"))
    state = play(play(state, StartScene("t")), EndScene())
    assert not refused(state, StartScene("s"))
    assert refused(state, StartScene("t"))


@pytest.mark.rule("I11")
def test_hidden_items_appear_on_their_conditions_which_are_then_open_data():
    items = (item("a", hidden=True, after_round=2), item("b", hidden=True, after_scene="s"))
    state = play(started(*items, scenes=(Scene("s", "S", start="open"),)), EndRound())
    assert refused(state, Investigate("pc1", "a", "目星")) == refused(
        state, Investigate("pc1", "none", "目星")
    )
    state = play(state, StartScene("s"))
    assert pending(state) == []
    state = play(play(state, EndScene()), EndRound())
    causes = {lead.item: lead.revealed for lead in run_of(GAME.view(state, PLAYERS)).leads}
    assert causes == {"a": Cause("round", round=2), "b": Cause("scene", "S")}


@pytest.mark.rule("I12")
def test_supports_stack_last_and_are_spent_by_one_roll():
    state = play(started(item("a"), item("b")), Support("pc2", "pc1", "アイデア"), SUCCESS)
    state = play(state, Support("pc3", "pc1", "アイデア"), FAILURE)
    state = play(state, Support("pc1", "pc1", "幸運"), SUCCESS)
    assert (run_of(state).round, target(state, "pc1", "a"), target(state, "pc2", "a")) == (2, 100, 60)
    state = roll(state, "pc1", "a", 20)
    assert (run_of(state).extra, target(state, "pc1", "b")) == ("pc1", 60)


@pytest.mark.rule("I12")
def test_each_supporter_tries_each_skill_once_a_phase():
    state = play(play(started(item("a")), Support("pc1", "pc2", "知識"), FAILURE), EndRound())
    assert "使用済み" in refused(state, Support("pc1", "pc3", "知識"))
    assert not refused(state, Support("pc1", "pc3", "幸運"))
    assert not refused(state, Support("pc2", "pc3", "知識"))
    assert refused(state, Support("pc2", "pc3", "目星"))


@pytest.mark.rule("I13")
def test_scenes_cost_nothing_and_may_hold_a_fight():
    scene = Scene("s", start="open", foes=(Foe(name="犬"),), outcome=(Gain(name="首輪", whom="hero"),))
    state = play(play(started(item("a"), scenes=(scene,)), PlayDrama()), StartScene("s"))
    assert refused(state, Pass("pc1"))
    state = play(state, StartSceneFight())
    assert (state.fight.fighters, state.session.in_scene) == (("pc1", "pc2", "pc3", "npc1"), True)
    assert "戦闘" in refused(state, EndScene())
    state = play(play(play(state, EndFight()), StartSceneFight()), EndFight())
    assert len(state.characters) == 4
    state = play(state, EndScene())
    assert (run_of(state).round, run_of(state).acted) == (1, ())
    assert state.session.progress.finds == (Find("首輪", "pc1", pocketed=True),)


@pytest.mark.rule("I14")
def test_the_phase_never_ends_without_the_kp_and_hidden_things_count():
    state = roll(started(item("a"), item("b", hidden=True), rounds=1), "pc1", "a", SUCCESS)
    assert not board_of(state).is_complete()
    done = play(play(state, SetShown("b", True)), SetRemaining("b", 0))
    assert board_of(done).is_complete()
    assert not run_of(done).ended
    state = play(state, EndRound())
    assert (run_of(state).time_is_up, run_of(state).ended) == (True, False)
    assert "制限ラウンド" in refused(state, Pass("pc1"))
    assert not refused(play(state, Edit((*RUN, "limit"), 2)), Pass("pc1"))
    assert run_of(play(state, EndPhase())).ended


@pytest.mark.rule("I15")
@pytest.mark.parametrize(("setting", "owed"), [("all", ["b", "c"]), ("shown", ["b"])])
def test_which_penalties_are_owed(setting, owed):
    penalty = (Note(text="遅れる。"),)
    items = (
        item("a", penalty=penalty),
        item("b", penalty=penalty),
        item("c", penalty=penalty, hidden=True),
        item("d"),
    )
    state = roll(started(*items, penalties=setting), "pc1", "a", SUCCESS)
    assert refused(state, SettlePenalty("b", True))
    assert [each.id for each in board_of(play(state, EndPhase())).unsettled()] == owed


@pytest.mark.rule("I15")
def test_the_kp_confirms_each_penalty_and_its_modifier_falls_on_the_next_phase():
    bonus = (Boost(amount=1, lasts="scenario"), Boost(amount=30, lasts="phase"))
    state = started(
        item("a", penalty=(Boost(amount=-10, lasts="phase"),)),
        item("b", penalty=(Harm(),)),
        item("c", bonus=bonus),
    )
    state = play(roll(state, "pc1", "c", SUCCESS), Insert(PHASES, Phase(items=(item("z"),))))
    state = play(play(state, EndPhase()), SettlePenalty("a", True))
    assert "ペナルティ" in refused(state, StartPhase("phase1"))
    state = play(state, SettlePenalty("b", False))
    assert [each.content for each in GAME.view(state, PLAYERS).session.scenario.phases[0].items] == [
        "",
        "",
        "content of c",
    ]
    state = play(state, StartPhase("phase1"))
    assert (target(state, "pc1", "z"), target(state, "pc2", "z")) == (51, 50)


def test_the_kp_can_override_ranks_actions_scenes_and_effects():
    state = roll(
        started(item("a", rank=3, bonus=(Gain(name="鍵"),)), item("b"), scenes=(Scene("s"),)),
        "pc1",
        "a",
        FAILURE,
    )
    state = play(play(state, MarkActed("pc1", False)), SetRemaining("a", 1))
    state = play(state, Investigate("pc1", "a", "目星", adjust=30), 90)
    assert (left(state, "a"), len(state.session.progress.finds)) == (0, 1)
    state = play(play(state, SetRemaining("a", 2)), GrantExtra("pc2"))
    state = roll(state, "pc2", "a", SUCCESS)
    assert (left(state, "a"), run_of(state).acted) == (1, ("pc1",))
    assert target(play(state, Improvise(Boost(amount=-30), "pc3")), "pc3", "b") == 30
    assert not refused(play(state, SetSceneStatus("s", "open")), StartScene("s"))


def test_players_give_only_their_own_plain_actions():
    state = started(item("a"))
    command = Investigate("pc1", "a", "目星")
    assert [command.open_to(state, viewer) for viewer in (PLAYERS, "pc1", "pc2")] == [True, True, False]
    assert not replace(command, adjust=10).open_to(state, "pc1")
    assert not EndPhase().open_to(state, PLAYERS)


def test_deleting_what_is_in_play_leaves_a_phase_that_goes_on():
    state = started(item("a", bonus=(Boost(),)), item("b"), scenes=(Scene("s", start="open"),))
    state = play(roll(state, "pc1", "a", SPECIAL), RemoveCharacter("pc1"))
    assert (run_of(state).extra, state.session.cast, state.session.progress.boons) == ("", (), ())
    state = play(play(state, StartScene("s")), Remove((*PHASES, "p", "scenes", "s")))
    assert not state.session.in_scene
    assert not refused(state, Pass("pc2"))
    assert play(state, Remove((*PHASES, "p"))).session.progress.run is None


def test_a_restart_keeps_the_scenario_and_the_cast():
    fresh = prepared(item("a", bonus=(Gain(name="鍵"),)))
    assert play(roll(play(fresh, StartPhase("p")), "pc1", "a", SUCCESS), Restart()) == fresh
