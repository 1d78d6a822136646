"""Effects and rewards in the GM's text, whom they are for, and the bar that asks."""

import pytest

from scenario.books import CHECKS, GAMES, with_book
from support.tapper import Tapper
from takumori.base.records import replace
from takumori.campaign.text_rewards import text_rewards
from takumori.dice.sources import TypedDice
from takumori.engine.book import Book, Chapter
from takumori.engine.game import load_game
from takumori.engine.roll_calls import AnswerCall
from takumori.games.sengensho.attempts import Adjust
from takumori.games.sengensho.calls import Answer, OpenCall
from takumori.games.sengensho.state import Call, Pair
from takumori.scenario.inline_rolls import RollInline
from takumori.scenario.latest_check import latest_check
from takumori.scenario.loading import PutScenario
from takumori.systems.percentile.rolls import RollSkill
from takumori_ui.book.text import gm_text
from takumori_ui.page import Dialog

every_game = pytest.mark.parametrize("game_id", GAMES)


def party(game_id, *chapters, size=3):
    state = with_book(game_id)
    state = replace(state, characters=(), fight=None, serials=()).enrol(
        *(replace(state.pcs[0].fresh(), name=name, short_name="") for name in "甲乙丙丁戊己"[:size])
    )
    return replace(state, book=Book("潮鳴り", chapters))


def reading(text, game_id="coc6"):
    """The text with its bar, as a game's own screens have it."""
    app = Tapper(party(game_id), "#/roll")
    app.app.stage.dialogs.append(lambda ui: Dialog("本文", gm_text(ui, text), stays=True))
    return app.draw()


def do(app, command, *faces):
    app.faces(*faces).device.orders.do(command)
    return app.draw()


def applied(state, words, *faces, who=("pc1",), **more):
    return load_game(state.game_id).apply(state, RollInline(words, who, **more), TypedDice(faces))[0]


def hp(state):
    return [pc.hp for pc in state.pcs]


def latest(app):
    return latest_check(app.table.entries("gm"), app.state)[1:]


@every_game
def test_each_pc_rolls_their_own_damage_and_recovery_in_one_step(game_id):
    app = reading("落ちると1D3のダメージ（装甲は無視）。休めばHPを1D6回復。", game_id)
    full = hp(app.state)[0]
    app.tap("1D3のダメージ").faces(1, 2, 3).tap("全員")
    assert hp(app.state) == [full - 1, full - 2, full - 3]
    assert len(app.table.past) == 1
    assert "who-rolls" not in app.html
    app.tap("HPを1D6回復").faces(6, 1, 1).tap("全員")
    assert hp(app.state) == [full, full - 1, full - 2]


@pytest.mark.parametrize("game_id", ["coc6", "coc7", "cthulhufica", "sengensho"])
def test_armour_counts_against_damage_but_not_against_a_loss(game_id):
    state = party(game_id)
    state = state.put(pc := replace(state.get("pc1"), armour=2))
    assert applied(state, "3点のダメージ").get("pc1").hp == pc.hp - 1
    assert applied(state, "3点のダメージ", way=1).get("pc1").hp == pc.hp - 3
    assert applied(state, "HPを3失う").get("pc1").hp == pc.hp - 3


def test_wounds_madness_and_the_maximum_follow_the_rules():
    state = party("coc6")
    pc = state.get("pc1")
    assert applied(state, f"耐久力を{pc.hp - 3}失う", 100).get("pc1").stunned
    assert applied(state, "正気度を5失う", 1).get("pc1").temporary_insanity
    state = applied(state.put(replace(pc, own_max_san=99)), "クトゥルフ神話+10%")
    assert applied(state, "正気度回復: 99").get("pc1").san == 89 - pc.value("クトゥルフ神話")


def test_damage_from_the_text_can_kill_where_the_game_says_so():
    state = applied(party("howling"), "999点のダメージ")
    assert (state.get("pc1").hp, state.get("pc1").dead) == (0, False)
    assert applied(state, "1点のダメージ").get("pc1").dead


@every_game
def test_a_secret_effect_tells_players_nothing(game_id):
    app = reading("1D3のダメージ", game_id).tap("1D3のダメージ").tap("シークレットで振る").tap("全員")
    assert list(app.table.entries("gm"))
    assert not list(app.table.entries("pc1"))


def test_real_dice_are_asked_of_each_pc_before_anything_happens():
    app = reading("1D3のダメージ")
    app.device.preferences.change(real_dice=True)
    before = hp(app.state)
    app.draw().tap("1D3のダメージ").tap("全員")
    app.device.orders.answer((1, 2))
    assert hp(app.state) == before
    app.device.orders.answer((1, 2, 3))
    assert hp(app.state) == [before[0] - 1, before[1] - 2, before[2] - 3]
    assert "who-rolls" not in app.draw().html


def test_those_who_just_failed_take_the_damage_in_two_taps():
    app = reading("〈跳躍〉に失敗すると2点のダメージ、さらにMPを1失う。")
    full = hp(app.state)[0]
    app.tap("〈跳躍〉").faces(99, 10, 98).tap("全員").tap("2点のダメージ").tap("失敗した人")
    assert hp(app.state) == [full - 2, full, full - 2]
    app.tap("MPを1失う").tap("成功した人")
    assert [pc.mp_spent for pc in app.state.pcs] == [0, 1, 0]


def test_some_are_chosen_with_a_tap_each_and_one_more():
    app = reading("2点のダメージ")
    full = hp(app.state)[0]
    app.tap("2点のダメージ").tap("tick-pc1").tap("who-pc3")
    assert not app.table.past
    assert hp(app.tap("選んだ2人").state) == [full - 2, full, full - 2]


def test_a_second_tap_costs_nobody_twice_until_it_is_undone():
    app = reading("2点のダメージ")
    full = hp(app.state)[0]
    app.tap("2点のダメージ").tap("who-pc1").tap("who-pc1")
    assert hp(app.state) == [full - 2, full, full]
    app.device.history.undo()
    assert hp(app.draw().tap("who-pc1").tap("残り全員").state) == [full - 2] * 3


@every_game
def test_a_recovery_that_changes_nothing_says_so(game_id):
    app = reading("HPを2回復", game_id).tap("HPを2回復").tap("who-pc1")
    assert app.device.feedback.result.events
    assert "済" in app.find("who-pc1").text


def test_dice_meant_for_a_door_can_be_rolled_for_nobody():
    app = reading("扉に2D6のダメージ")
    before = hp(app.state)
    app.tap("2D6のダメージ").faces(3, 4).tap("振るだけ")
    assert (app.device.feedback.result.events[0].roll.total, hp(app.state)) == (7, before)


def test_a_resistance_roll_waits_for_its_number():
    app = reading("STR対抗").tap("STR対抗").tap("who-pc1")
    assert not app.table.past
    app.fill("振り方", f"対 {app.state.get('pc1').strength + 2}")
    assert "40%" in app.find("who-pc1").text


def test_checks_one_pc_at_a_time_are_one_check_until_another_begins():
    app = Tapper(party("coc6"))
    do(app, RollSkill("pc3", "目星"), 99)
    do(app, RollSkill("pc1", "跳躍"), 99)
    do(app, RollSkill("pc2", "跳躍"), 10)
    assert latest(app) == (("pc1",), ("pc2",))
    do(app, RollSkill("pc2", "跳躍"), 99)
    assert latest(app) == (("pc2",), ())
    app.device.history.undo()
    assert latest(app) == (("pc1",), ("pc2",))


def test_a_consequence_is_no_check_and_is_not_suffered_again_with_the_next_pc():
    app = Tapper(party("coc6"))
    do(app, RollSkill("pc1", "跳躍"), 99)
    do(app, RollInline(f"HPを{hp(app.state)[0] - 3}失う", ("pc1",)), 10)  # A shock roll, which succeeds.
    assert latest(app) == (("pc1",), ())
    do(app, RollSkill("pc2", "跳躍"), 99)
    assert latest(app) == (("pc2",), ())


def test_a_check_called_from_the_players_counts():
    app = Tapper(party("coc6"))
    do(app, RollSkill("pc3", "目星"), 99)
    do(app, RollInline("〈目星〉", ()).ask(app.state).call(("pc1", "pc2", "pc3")))
    call = app.state.open_calls[0].id
    do(app, AnswerCall("pc2", call), 99)
    do(app, AnswerCall("pc1", call), 10)
    assert latest(app) == (("pc2",), ("pc1",))
    do(app, AnswerCall("pc3", call), 99)  # The last answer also names those who succeeded.
    assert latest(app) == (("pc2", "pc3"), ("pc1",))


def test_a_call_answered_with_different_pairs_is_one_check():
    app = Tapper(party("sengensho"))
    do(app, OpenCall(Call(who=("pc1", "pc2"), pairs=(Pair("sense", "", 99), Pair("will", "", 1)))))
    do(app, Answer(app.state.calls[0].id, "pc1", 0), 3, 4, 3)
    do(app, Answer(app.state.calls[0].id, "pc2", 1), 3, 4, 3)
    assert latest(app) == (("pc1",), ("pc2",))
    do(app, Adjust("pc1", app.state.calls[0].id, 99))
    assert latest(app) == ((), ("pc1", "pc2"))


@pytest.mark.parametrize(("game_id", "open_check"), [("cthulhufica", "〈知覚〉"), ("sengensho", "｛意志｝")])
def test_after_a_check_with_no_verdict_nobody_has_just_failed(game_id, open_check):
    app = Tapper(party(game_id))
    app.device.orders.do(RollInline(CHECKS[game_id], ("pc1", "pc2")))
    assert sorted(sum(latest(app), ())) == ["pc1", "pc2"]
    app.device.orders.do(RollInline(open_check, ("pc1",)))
    assert latest(app) == ((), ())


ENDINGS = (
    Chapter("chapter1", "結末", depth=1),
    Chapter(
        "chapter2", "ED1 【朝の港】", "**正気度回復**: 1D6\n- 猫を助けた：SAN+1D6\n3点のダメージ", depth=2
    ),
    Chapter(
        "chapter3", "ED2", "| 条件 | 正気度回復 |\n|---|---|\n| 生還 | 1D6 \\+ 1 |\n\n神話技能+2%", depth=2
    ),
)


def ending(state):
    return Tapper(state, "#/campaign/end")


def san(state):
    return [pc.san for pc in state.pcs]


def test_the_ending_offers_the_texts_rewards_and_gives_only_those_picked():
    state = party("coc6", *ENDINGS)
    offered = [(each.section[-1].name, each.label.render("ja")) for each in text_rewards(state.book, "coc6")]
    assert offered == [
        *[("ED1 【朝の港】", "SAN +1D6")] * 2,
        ("ED2", "SAN +1D6+1"),
        ("ED2", "クトゥルフ神話 +2%"),
    ]
    start = san(state)[0]
    assert san(ending(state).tap("end-scenario").state) == [start] * 3
    app = ending(state).fill("SAN +1D6+1", True).tap("乙", 1).faces(2, 5).tap("end-scenario")
    assert san(app.state) == [start + 3, start, start + 6]
    assert (len(app.table.past), app.state.campaign.granted) == (1, ())


def test_a_reward_given_from_the_text_is_shown_and_left_out():
    state = applied(party("coc6", *ENDINGS), "猫を助けた：SAN+1D6", 1, heading="ED1 【朝の港】")
    before, app = san(state), ending(state)
    assert app.text.count("本文から適用済み：甲") == 1
    app.fill("猫を助けた", True).faces(2, 2).tap("end-scenario")
    assert san(app.state) == [before[0], before[1] + 2, before[2] + 2]
    game = load_game("coc6")
    assert not game.view(state, "pc1").campaign.granted
    assert not game.apply(state, PutScenario(), TypedDice(()))[0].campaign.granted


@pytest.mark.parametrize(
    ("game_id", "words", "field"),
    [("cthulhufica", "経験点：5点", "experience"), ("sengensho", "刻符を5得る", "tokens")],
)
def test_other_games_endings_offer_their_own_rewards(game_id, words, field):
    state = party(game_id, Chapter("chapter1", "結末", words, depth=1))
    app = ending(state).fill(words, True).tap("end-scenario")
    assert getattr(app.state.get("pc1"), field) == getattr(state.get("pc1"), field) + 5


@pytest.mark.parametrize(
    "text",
    [
        "| 条件 | 正気度回復 |\n|---|---|\n| 生還 | 1D6 |",
        "| 項目 | 値 |\n|---|---|\n| 正気度回復 | 1D6 |",
        "1. 猫を**助けた**なら、`SAN+1D6`",
        "港に着く。\n> **正気度回復**: 1D6",
    ],
)
def test_the_ending_knows_a_reward_that_was_tapped_in_the_document(text):
    app = Tapper(party("coc6", Chapter("chapter1", "結末", text, depth=1)), "#/session").tap("本文")
    app.press(next(each for each in app.controls() if each.attributes.get("class") == "inline-roll"))
    assert "本文から適用済み：乙" in app.tap("who-pc2").go("#/campaign/end").text
