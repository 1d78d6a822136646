"""A roll as an event: what it means, how it is drawn, and when it is staged."""

import pytest

from cthulhufica.sessions import in_scene
from support.tapper import Tapper
from takumori.engine.game import load_game
from takumori.engine.registry import NAMES
from takumori.engine.rolling import RollLine
from takumori.games.cthulhufica.session.scenes import RapidBreak
from takumori.systems.percentile.sanity import SanCheck
from takumori_ui.widgets.dice import die

MADDENING = SanCheck(("pc1",), "1/1D10")


def played(game_id, command, *faces, route="#/roll", **preferences):
    tapper = Tapper.sample(game_id).go(route).faces(*faces)
    tapper.device.preferences.change(**preferences)
    tapper.device.orders.do(command)
    return tapper.draw()


def classed(element, name):
    return [each for each in element.walk() if name in each.attributes.get("class", "").split()]


@pytest.mark.parametrize(("idea", "tone", "moment"), [(2, "bad", "madness"), (100, "good", "")])
def test_the_idea_roll_takes_the_colour_of_what_it_brings(idea, tone, moment):
    tapper = played("coc6", MADDENING, 90, 7, idea)
    events = tapper.device.feedback.result.events
    assert load_game("coc6").meanings.climax(events, load_game("coc6").state()) == moment
    last = classed(tapper.reload().find("result"), "roll")[-1]
    assert (tone in last.attributes["class"].split(), last.attributes.get("data-moment")) == (True, None)


def test_a_run_of_rolls_names_its_character_once():
    rolls = classed(played("coc6", MADDENING, 90, 7, 2).find("result"), "caption")
    assert ["：" in each.text for each in rolls] == [True, False, False]


@pytest.mark.parametrize(
    ("game_id", "line", "faces", "cue"),
    [
        ("coc6", "CCB<=50", (40,), "tumble rounds-1 sound vibration"),
        ("coc6", "CCB<=50", (1,), "tumble rounds-1 critical sound vibration"),
        ("coc6", "CCB<=50", (100,), "tumble rounds-1 fumble sound vibration"),
        ("coc6", "SCCB<=50", (1,), "tumble"),
        ("coc6", "SCCB<=50", (100,), "tumble"),
        ("cthulhufica", "1DX", (10, 3), "tumble rounds-2 sound vibration"),
        ("cthulhufica", "1DX", (10, 10, 3), "tumble rounds-3 critical sound vibration"),
    ],
)
def test_a_result_is_staged_once(game_id, line, faces, cue):
    tapper = played(game_id, RollLine(line), *faces)
    assert tapper.frame.cue == cue
    assert ("data-moment" in tapper.frame.html) == ("critical" in cue or "fumble" in cue)
    assert ("discreet" in tapper.frame.html) == line.startswith("S")
    assert (tapper.draw().frame.cue, tapper.reload().frame.cue) == ("", "")


@pytest.mark.parametrize(("language", "verdict"), [("ja", "決定的成功"), ("en", "Critical")])
def test_a_critical_has_one_short_name(language, verdict):
    result = played("coc6", RollLine("CCB<=50"), 1, language=language).find("result")
    assert classed(result, "verdict")[0].text == verdict


def test_sound_and_vibration_are_settings():
    tapper = Tapper().go("#/settings").fill("振動させる", False).tap("鳴らさない").reload().go("#/roll")
    assert tapper.enter("command", "2d6").frame.cue == "tumble rounds-1"


@pytest.mark.parametrize(("face", "shown"), [(7, ("00", "7")), (40, ("40", "0")), (100, ("00", "0"))])
def test_a_d100_is_a_pair(face, shown):
    assert tuple(part.partition("<")[0] for part in die(100, face).split('">')[2:]) == shown


def test_each_repeat_has_its_own_cell():
    result = played("coc6", RollLine("x3 CCB<=50"), 20, 60, 50).find("result")
    cells = [each for each in classed(result, "repeats")[0].children if not isinstance(each, str)]
    assert [(each.text, each.attributes["class"]) for each in cells] == [
        ("20 成功", "good"),
        ("60 失敗", "bad"),
        ("50 成功", "good"),
    ]
    assert "3回中2回成功" in result.text


@pytest.mark.parametrize(
    ("game_id", "line", "faces"),
    [
        ("coc6", "CCB<=50", (1,)),
        ("coc6", "CCB(90)<=50", (99,)),
        ("coc6", "CBRB(70,30)", (50,)),
        ("coc6", "x2 CCB<=50", (9, 99)),
        ("howling", "2HW", (4, 1)),
        ("howling", "2HW>0", (4, 1)),
        ("cthulhufica", "1DX>=5", (4,)),
        ("sengensho", "2B6>=4", (4, 1)),
    ],
)
def test_verdicts_are_english_in_english(game_id, line, faces):
    tapper = played(game_id, RollLine(line), *faces, language="en")
    assert tapper.find("result").text.replace("＞", "").isascii()
    assert not tapper.device.feedback.result.events[0].roll.text.replace("＞", "").isascii()


def test_a_users_words_are_not_translated():
    assert (
        "Success" not in played("coc6", RollLine("choice[成功,失敗]"), 1, language="en").find("result").text
    )


def test_a_count_has_one_name():
    text = played("howling", RollLine("3HW"), 4, 5, 1).find("result").text
    assert ("達成値2" in text, "成功数" in text) == (True, False)


def test_a_count_against_a_target_has_no_second_name():
    text = played("howling", RollLine("2HW>3"), 4, 1).find("result").text
    assert "(2HW>3) ＞ 4,1 ＞ 1 ＞ 失敗" in text


def test_a_clue_that_only_its_finder_may_read_is_shown_and_not_sounded():
    tapper = Tapper(in_scene(), "#/session")
    tapper.device.orders.do(RapidBreak())
    assert tapper.draw().frame.cue == "tumble rounds-1 clue hushed sound vibration"


def test_a_prompt_shows_only_the_throw_that_it_asks_for():
    tapper = played("coc6", SanCheck(("pc1",), "2D6/2D6"), real_dice=True)
    assert ("1D100の出目は？" in tapper.text, tapper.find("throw").text) == (True, "? ?")
    assert tapper.enter("出目を入力", "10").find("throw").text == "? ?"
    assert "ここまでの出目" not in tapper.text
    assert (tapper.tap("1").find("throw").text, "2D6の出目（あと1個）" in tapper.text) == ("1 ?", True)
    assert tapper.tap("2").frame.cue == ""  # The real dice have tumbled already.


@pytest.mark.parametrize("game_id", NAMES)
def test_every_game_has_a_moment_for_a_fall(game_id):
    assert "fall" in {each.moment for each in load_game(game_id).meanings._by_id.values()}
