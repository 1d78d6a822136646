"""A secret stays one when a roll is repeated, a note is written or the log is exported."""

import pytest

from support.tapper import Tapper
from takumori.dice.tables import RandomTable
from takumori.engine.edits import Edit, Insert
from takumori.engine.rolling import RollLine
from takumori.engine.roster import RemoveCharacter
from takumori.scenario.inline_rolls import RollInline

LINE = "1D1+7776"


def heard(tapper, viewer="players"):
    return str([entry.events for entry in tapper.table.entries(viewer)])


@pytest.fixture
def rolled_in_secret():
    return Tapper.sample("coc6", "#/roll").tap("シークレット").enter("command", LINE).tap("シークレット")


@pytest.mark.parametrize(
    "again",
    [
        lambda t: t.tap("履歴").tap(LINE),
        lambda t: t.reload().tap("履歴").tap(LINE).tap("roll"),
        lambda t: t.tap("履歴").tap("を書き換える").fill("command", f"{LINE} 罠").tap("roll"),
        lambda t: t.fill("command", "1D1+77").tap(LINE).tap("roll"),
        lambda t: t.tap("もう一度振る").tap("もう一度振る"),
        lambda t: t.tap("お気に入り").tap(LINE),
        lambda t: t.tap("お気に入り").fill("command", "1D1+77").tap(LINE, -1).tap("roll"),
    ],
)
def test_a_secret_roll_is_repeated_in_secret(rolled_in_secret, again):
    tapper = again(rolled_in_secret)
    assert heard(tapper, "gm").count("total=7777") > 1
    assert "7777" not in heard(tapper)


@pytest.mark.parametrize("recall", [lambda t: t.tap(LINE), lambda t: t.tap("を書き換える")])
@pytest.mark.parametrize(
    "then",
    [
        lambda t: t.tap("ダイス", 0).tap("1D100"),
        lambda t: t.tap("この判定に戻す").tap("roll"),
        lambda t: t.tap("パレット").tap("物音"),
        lambda t: t.tap("表").tap("天気"),
        lambda t: t.fill("command", "").enter("command", "2D6"),
    ],
)
def test_while_the_switch_is_lit_every_roll_is_secret(rolled_in_secret, recall, then):
    tapper = rolled_in_secret
    tapper.device.orders.do(Edit(("kit", "palette"), "2D6 物音"))
    tapper.device.orders.do(Insert(("kit", "tables"), RandomTable("天気", "", "晴れ\n雨")))
    recall(tapper.tap("履歴"))
    assert tapper.find("シークレット").attributes["aria-pressed"] == "true"
    before = {viewer: heard(tapper, viewer) for viewer in ("gm", "players")}
    then(tapper)
    assert heard(tapper, "gm") != before["gm"]
    assert heard(tapper) == before["players"]


def test_a_san_check_from_the_text_obeys_the_secret_switch():
    tapper = Tapper.sample("coc6")
    before = heard(tapper)
    tapper.faces(100, 20, 1).device.orders.do(RollInline("SANチェック 0/1D20", ("pc1",), secret=True))
    assert "indefinite" in heard(tapper, "gm")
    assert heard(tapper) == before


def test_a_san_check_on_a_sheet_obeys_that_sheets_secret_switch_once():
    tapper = Tapper.sample("coc6", "#/characters/pc1")
    before = heard(tapper)
    tapper.tap("ほかの補正・シークレット").fill("シークレットダイス", True).tap("完了")
    tapper.tap("SANチェック").faces(100, 2).tap("0/1D3")
    assert heard(tapper) == before != heard(tapper, "gm")
    tapper.tap("SANチェック").faces(100, 2).tap("0/1D3")
    assert heard(tapper) != before


def test_what_follows_from_a_secret_change_is_neither_logged_nor_sounded():
    tapper = Tapper.sample("coc6", "#/roll")
    tapper.device.preferences.change(sound="all")
    tapper.device.orders.do(RollLine(":SAN-30", "pc1", secret=True))
    assert not tapper.draw().frame.cue
    assert "indefinite" in heard(tapper, "gm")
    assert "indefinite" not in heard(tapper)


@pytest.mark.parametrize(
    "openly",
    [
        lambda t: t.tap("roll"),
        lambda t: t.enter("command", LINE),
        lambda t: t.tap("履歴").tap(LINE).tap("シークレット").tap("roll"),
        lambda t: t.tap("履歴").tap("を書き換える").tap("シークレット").tap("roll"),
    ],
)
def test_the_same_line_can_be_rolled_in_the_open_on_purpose(rolled_in_secret, openly):
    assert "7777" in heard(openly(rolled_in_secret))


def test_each_export_starts_without_secrets_and_is_named_for_what_it_holds(rolled_in_secret):
    tapper = (
        rolled_in_secret.go("#/log")
        .tap("書き出す")
        .fill("秘密の記録も含める", True)
        .tap("テキストで書き出す")
    )
    tapper.reload().tap("書き出す").tap("テキストで書き出す")
    files = [(name.split("-")[1], b"7777" in data) for name, data in tapper.platform.files]
    assert files == [("秘密あり", True), ("秘密なし", False)]


def writing_to_pc2():
    tapper = Tapper.sample("coc6", "#/log").tap("メモを書く").fill("メモ", "足音がする")
    return tapper.tap(f"{tapper.state.get('pc2').title}とGM")


def readers(tapper, words):
    return [viewer for viewer in ("gm", "pc1", "pc2", "players") if words in heard(tapper, viewer)]


def test_the_gm_writes_to_one_pc():
    tapper = writing_to_pc2().tap("ログに書く")
    assert readers(tapper, "足音がする") == ["gm", "pc2"]
    assert len(readers(tapper.tap("メモを書く").fill("メモ", "朝になる").tap("ログに書く"), "朝になる")) == 4


def test_a_note_for_a_pc_who_has_gone_is_the_gms_alone():
    tapper = writing_to_pc2()
    tapper.device.orders.do(RemoveCharacter("pc2"))
    assert readers(tapper.draw().tap("ログに書く"), "足音がする") == ["gm"]


def test_a_player_writes_to_the_gm():
    tapper = Tapper.sample("coc6", "#/log", viewer="pc1").tap("メモを書く").fill("メモ", "鍵を隠す")
    assert readers(tapper.tap("とGM").tap("ログに書く"), "鍵を隠す") == ["gm", "pc1"]
