"""The roller's page, by taps."""

from unittest.mock import patch

import pytest

from support.tapper import Tapper
from takumori.base.records import replace
from takumori.dice.tables import RandomTable
from takumori.engine.game import load_game
from takumori.engine.kit import DiceKit, Favourite
from takumori.engine.registry import NAMES
from takumori_ui.context import UI
from takumori_ui.roller.help import sections

PALETTE = "◆探索\n1D100<=72 目星\n//ボーナス=+1D4\n1D3+{ボーナス} こぶし\n1D100<= 任意\n:HP-\n:HP-1d3\n1d100<={HP} 耐える\n{謎}"


def table(game_id, **fields):
    return replace(load_game(game_id).state(), **fields)


def party(**fields):
    game = load_game("cthulhufica")
    return game.state().enrol(game.character(name="一葉", palette=PALETTE, **fields))


def typed(app, line, *faces):
    return (app.faces(*faces) if faces else app).fill("command", line).tap("roll")


def result(app):
    return app.find("result").text


def test_a_first_visit_rolls_every_games_commands():
    app = Tapper()
    assert "(2D6+1) ＞ 7[3,4]+1 ＞ 8" in result(typed(app, "２ｄ６＋１", 3, 4))
    assert "スペシャル" in result(typed(app, "CCB<=60", 7))
    assert "達成値1" in result(app.faces(4).enter("command", "1HW"))


def test_a_refused_command_stays_typed_and_says_why():
    app = typed(Tapper(), "2d6+")
    assert "「2d6+」のあとに数が必要" in app.find("notice").text
    assert app.reload().field("command").attributes["value"] == "2d6+"


def test_the_blank_line_rolls_the_last_command_until_a_pad_is_touched():
    app = typed(Tapper(table("howling")), "1d4 再挑戦", 1)
    assert app.field("command").attributes["value"] == ""
    assert "(1D4) ＞ 3" in result(app.faces(3).tap("roll"))
    assert "(5HW)" in result(app.tap("ダイスを増やす").faces(1, 2, 3, 4, 5).tap("roll"))


@pytest.mark.parametrize(
    ("game_id", "taps", "command", "chance"),
    [
        ("howling", ["2 31%"], "4HW>2", "31%"),
        ("howling", ["2 31%", "ダイスを増やす"], "5HW>2", "50%"),
        ("cthulhufica", ["クリティカル値を減らす", "修正を増やす", "12"], "5DX9+1>=12", "67%"),
        ("coc6", ["70", "技能値を増やす"], "CCB<=71", "71%"),
        ("coc6", ["抵抗", "能動側を増やす"], "RESB(1)", "55%"),
        ("sengensho", ["12", "慎重"], "SGSC+5>=12", "58%"),
    ],
)
def test_a_pad_makes_its_command_and_the_button_follows_the_odds(game_id, taps, command, chance):
    app = Tapper(table(game_id))
    for name in taps:
        app.tap(name)
    assert app.field("command").attributes["placeholder"] == command
    assert app.find("roll").text == f"振る {chance}"


def test_pads_and_commands_follow_the_tables_settings():
    state = table("cthulhufica")
    app = Tapper(replace(state, settings=replace(state.settings, all_ones="fumble")))
    assert "ファンブル" in result(typed(app, "1dx+9", 1))
    state = table("coc6")
    assert (
        'placeholder="CC&lt;=50"'
        in Tapper(replace(state, settings=replace(state.settings, criticals="CC"))).html
    )


def test_a_plain_die_rolls_in_one_tap():
    assert "(1D100) ＞ 42" in result(Tapper().faces(42).tap("1D100"))


def test_again_favourites_and_recent_rolls_survive_a_restart():
    app = typed(Tapper(), "1d6>=4 罠", 2).faces(5).tap("もう一度振る").tap("お気に入り").reload()
    assert "＞ 5 ＞ 成功" in result(app)
    assert "＞ 2 ＞ 失敗" in app.text
    assert "＞ 6 ＞ 成功" in result(app.faces(6).tap("罠 1d6>=4 50%"))
    assert app.tap("お気に入り").state.kit.favourites == ()


def test_a_huge_roll_keeps_its_total_and_not_every_face():
    app = typed(Tapper(), "+".join(["1000d1"] * 50))
    assert result(app).startswith("50000")
    assert sum(map(len, app.storage.values())) < 20_000


def test_history_and_suggestions():
    app = typed(Tapper(), "1d6+1 ダメージ", 2).fill("command", "ダメ").tap("ダメージ 1d6+1")
    assert app.field("command").attributes["value"] == "1d6+1 ダメージ"
    assert "＞ 7" in result(app.tap("履歴").faces(6).tap("1d6+1 ダメージ"))


def test_secret_rolls_leave_no_trace_for_players():
    quiet, busy = typed(Tapper(), "1d6", 1), typed(Tapper(), "1d6", 1)
    typed(busy, "S1d100 心理学", 50).faces(51).tap("もう一度振る").tap("シークレット")
    typed(busy, "1d4 罠", 2).faces(3).tap("もう一度振る").faces(9).tap("1D100")
    assert "GMのみ" in result(busy)
    assert busy.tap("プレイヤーに見せる").html == quiet.tap("プレイヤーに見せる").html


def test_secret_tables_and_favourites_leave_no_trace():
    kit = DiceKit((Favourite("1d6 罠", secret=True),), (RandomTable("黒幕", "", "a\nb", secret=True),))
    pages = [Tapper(table("howling", kit=each), viewer="players").tap("表").html for each in (kit, DiceKit())]
    assert pages[0] == pages[1]


def test_a_palette_rolls_asks_and_changes_resources():
    app = Tapper(party()).tap("パレット").tap("一葉")

    def hp():
        return int(app.state.get("pc1").variables()["HP"])

    full = hp()
    assert "一葉：目星" in result(app.faces(30).tap("目星 1D100<=72 72%"))
    assert "(1D3+1D4)" in result(app.faces(1, 2).tap("こぶし"))
    assert "(1D100<=45)" in result(app.tap("任意").tap("4").tap("5").faces(9).tap("決定 45%"))
    app.tap(":HP-□").tap("2").tap("決定").faces(3).tap(":HP-1d3")
    assert hp() == full - 5
    assert f"(1D100<={full - 5})" in result(app.faces(1).tap("耐える"))
    assert "「謎」" in app.tap("{謎}").find("notice").text
    assert "「幸せ」" in typed(app, ":幸せ+1").find("notice").text


def test_an_npcs_roll_keeps_its_numbers_from_players():
    app = Tapper(party(side="enemy")).tap("パレット").tap("一葉").faces(30).tap("目星")
    app.faces(31).tap("もう一度振る").tap("プレイヤーに見せる").tap("パレット")
    assert "31" in result(app)
    assert "72" not in app.text


def test_a_random_table_is_written_and_rolled():
    app = (
        Tapper()
        .tap("表")
        .tap("表を作る")
        .tap("ランダム表を追加")
        .fill("表の名前", "天気")
        .fill("内容", "晴れ\n雨")
    )
    assert "6通り" in app.fill("ダイス", "1D6").text
    app.fill("ダイス", "").tap("完了").tap("閉じる")
    assert "天気(2) ＞ 雨" in result(app.faces(2).tap("天気"))
    assert "晴れ" in result(app.faces(1).tap("もう一度振る"))


def test_real_dice_give_the_same_verdict():
    app = Tapper()
    app.device.preferences.change(real_dice=True)
    assert "＞ 7 ＞ 成功" in result(typed(app, "2d6>=7").tap("3").tap("4"))


def test_the_chart_shows_the_chance_the_mean_and_what_would_help():
    app = Tapper().fill("command", "2d6>=7").tap("確率")
    assert all(words in app.text for words in ("成功率 58.3%", "平均 7", "ダイス+1個 90.7% +32.4", "7/12"))
    assert "確率は出せません" in app.tap("閉じる").fill("command", "choice[a,b]").tap("確率").text


def test_a_typed_line_changes_the_chosen_character_from_any_tab():
    app = Tapper(party()).tap("パレット").tap("一葉").tap("判定")
    before = app.state.characters[0].variables()["HP"]
    typed(app, "2d6 魔法 :HP-2", 3, 4)
    assert int(app.state.characters[0].variables()["HP"]) == int(before) - 2


def test_every_way_to_roll_again_shows_the_chance():
    app = Tapper(party()).tap("パレット").tap("一葉")
    typed(typed(app, "2d6>=7"), "1d100<={HP}")
    chance = f"{app.state.characters[0].variables()['HP']}%"
    assert app.find("もう一度振る").text == chance
    assert chance in app.tap("履歴").find("1d100<={HP}").text
    assert "7/12" in app.tap("閉じる").tap("(2D6>=7)").tap("確率").find("chart").text


def test_a_secret_favourite_stays_secret_as_a_suggestion():
    app = Tapper(table("coc6", kit=DiceKit(favourites=(Favourite("CCB<=55 心理学", True),))))
    app.fill("command", "心理").tap("心理学 SCCB<=55").tap("roll")
    assert "心理学" not in app.tap("プレイヤーに見せる").html


def test_a_seat_starts_on_its_own_palette():
    state = party()
    app = Tapper(state, viewer=state.characters[0].id).tap("パレット")
    assert "目星" in app.text
    assert "目星" not in app.tap("共通").text


def test_a_single_d3_takes_two_taps():
    assert "(1D3) ＞ 2" in result(Tapper().tap("1").faces(2).tap("1D3"))


@pytest.mark.parametrize("game_id", ["", *NAMES])
def test_every_example_in_the_help_rolls(game_id):
    app = Tapper(table(game_id) if game_id else None)
    for _, examples in sections(UI(app.device, app.app.stage)):
        for command, meaning in examples:
            app.tap("コマンドの書き方").tap(f"{command} {meaning.ja}")
            rolled = app.table.log.recent[-1].events[0].roll
            assert f"{rolled.command} {rolled.label}".strip() == command


@pytest.mark.parametrize(("language", "viewer"), [("ja", None), ("en", "players")])
@pytest.mark.parametrize("game_id", ["", "cthulhufica"])
def test_no_tap_breaks_the_roller(game_id, language, viewer):
    app = Tapper(party() if game_id else None, language=language, viewer=viewer)
    elsewhere = (
        "#/characters",
        "#/combat",
        "#/session",
        "#/log",
        "ギブアップ",
        "Give up",
        "メニュー",
        "Menu",
        "Hold for GM",
        "プレイヤーに見せる",
    )
    assert all(step.frame.route == "#/roll" for step in app.monkey(1, 120, avoid=elsewhere))


@pytest.mark.parametrize("text", ["60+20", ""])
@pytest.mark.parametrize(
    ("game_id", "field"),
    [
        ("coc6", "技能値"),
        ("howling", "ダイス"),
        ("sengensho", "判定値"),
        ("cthulhufica", "ダイス"),
        ("", "個数"),
    ],
)
def test_a_pad_rolls_nothing_while_a_field_is_refused(game_id, field, text):
    app = typed(Tapper(table(game_id)), "1d4").fill(field, text)
    rolled = app.table.log
    assert field in app.tap("roll").find("notice").text
    assert "%" not in app.enter("command", "").find("roll").name
    if not game_id:
        assert field in app.tap("D8").find("notice").text
    assert app.table.log == rolled
    assert app.fill(field, "3").tap("roll").table.log != rolled


def test_a_refused_field_that_is_put_away_does_not_block_the_pad():
    app = Tapper(table("coc6")).fill("技能値", "x").tap("抵抗")
    assert "(1d100<=50)" in result(app.tap("roll"))


def test_a_bonus_on_the_plain_pad_helps_a_percentile_roll():
    app = Tapper().fill("目標値", "50").fill("修正", "2")
    assert app.find("1D100").name == "1D100 52%"
    assert "(1D100<=52) ＞ 52 ＞ 成功" in result(app.faces(52).tap("1D100"))
    assert "目標値+1 53%" in app.tap("確率").text


def test_a_repeat_shows_the_chance_of_each_roll():
    app = Tapper().fill("command", "x3 CCB<=60")
    assert app.find("roll").name == "振る 60%"
    assert "成功率" in app.tap("確率").text


@pytest.mark.parametrize("line", ["3DX8>=?", "SGS+7>=?", "3HW>？", "CCB<=?"])
def test_a_games_check_takes_an_unknown_target(line):
    app = typed(Tapper(), f"{line} 知覚")
    roll = app.table.log.recent[-1].events[0].roll
    assert (roll.label, roll.total is None, "?" in roll.text) == ("知覚", False, False)


@pytest.mark.parametrize(("line", "san"), [(":SAN-1d3", 60), (":SAN+1d3", 70), (":SAN=1d3", 3)])
def test_rolling_a_change_again_makes_it_again(line, san):
    app = Tapper.sample("coc6", "#/roll").tap("パレット")
    typed(app.tap(app.state.pcs[0].title), line, 2).faces(3).tap("もう一度振る")
    assert app.state.pcs[0].san == san


@pytest.mark.parametrize(
    ("dialog", "dice", "faces"), [("SANチェック", "1/1D3", (90, 2)), ("ダメージ", "1D3", (1,))]
)
def test_dice_that_changed_a_sheet_are_not_offered_without_the_change(dialog, dice, faces):
    app = Tapper.sample("coc6", "#/characters/pc1").tap(dialog).faces(*faces).tap(dice).go("#/roll")
    assert "もう一度振る" not in [control.name for control in app.controls()]


def test_a_screen_of_costly_lines_shares_one_budget():
    lines = [f"50D100KH40>={2000 + n}" for n in range(100)]
    app = Tapper(table("", kit=DiceKit(palette="\n".join([*lines, "2D6>=8"])))).tap("パレット")
    shown = ["%" in control.name for control in app.controls() if "KH40" in control.name]
    assert (len(shown), shown[0]) == (100, True)
    assert sum(shown) < 10
    assert app.find("2D6>=8").name == "2D6>=8 42%"
    assert "%" in app.fill("command", lines[-1]).find("roll").name


def table_of(pcs, **kit):
    state = load_game("coc6").sample("ja")[1]
    characters = (*state.pcs[:pcs], *(each for each in state.characters if not each.is_pc))
    return Tapper(replace(state, characters=characters, kit=replace(state.kit, **kit)))


def test_a_sheets_value_is_the_only_pcs_wherever_the_line_is():
    line = "1d100<={SAN} 正気"
    app = table_of(1, palette=line, favourites=(Favourite(line),))
    rolled = f"(1D100<={app.state.pcs[0].san}) ＞ "
    assert f"{rolled}7" in app.faces(7).tap("正気").find("result").text
    assert f"{rolled}8" in app.faces(8).fill("command", line).tap("roll").find("result").text
    assert f"{rolled}9" in app.faces(9).tap("パレット").tap("正気", 1).find("result").text


def test_with_several_pcs_the_roller_asks_whose_sheet():
    app = table_of(2).faces(7).fill("command", "1d100<={SAN}").tap("roll")
    assert f"(1D100<={app.state.pcs[1].san})" in app.tap("熊谷").find("result").text


def test_a_change_is_not_taken_for_the_only_pcs_while_an_enemy_stands_by():
    app = table_of(1)
    before = app.state
    app.fill("command", ":HP-2").tap("roll").tap("渇いた野犬")
    assert [old.hp - new.hp for old, new in zip(before.characters, app.state.characters, strict=True)][
        :2
    ] == [0, 2]


def test_a_value_that_nobody_has_is_refused_with_the_cause():
    assert "キャラクターが選ばれておらず" in table_of(0).fill("command", "1d6+{謎}").tap("roll").text


def test_the_tables_palette_reads_each_sheet_once_however_many_lines_it_has():
    state = table_of(4).state
    app = Tapper(replace(state, kit=DiceKit(palette="\n".join(f"CCB<={{目星}}+{n}" for n in range(20)))))
    kind = type(state.pcs[0])
    with patch.object(kind, "variables", autospec=True, side_effect=kind.variables) as read:
        app.tap("パレット").tap("共通").find("CCB<={目星}+19")
    assert read.call_count <= len(state.characters)
