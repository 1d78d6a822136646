import pytest

from support.tapper import Tapper
from takumori.base.records import replace
from takumori.engine.game import load_game
from takumori.scenario.loading import PutScenario
from takumori.scenario_text.scenarios import from_text

DESK = "■机\n指定技能：目星\n情報内容：引き出しに日記がある。\nトリガー：「地下」を公開\n"
CELLAR = "■地下（非公開）\n指定技能：聞き耳\n情報内容：奥から呻き声がする。\n"
NEW = "■金庫\n指定技能：鍵開け\n情報内容：遺言状は偽物だ。\n"


def phase(*items):
    return "館\n◆調査フェイズ（制限3ラウンド）\n" + "".join(items)


def pasted(text, tapper=None):
    tapper = tapper or Tapper(load_game("coc6").state())
    return tapper.go("#/import").fill("import-text", text).tap("import-preview").tap("import-confirm")


@pytest.mark.parametrize(
    ("items", "ids"),
    [
        ((NEW, DESK, CELLAR), ["item4", "item1", "item2"]),
        ((CELLAR, DESK), ["item2", "item1"]),
        ((DESK, NEW), ["item1", "item3"]),
        ((DESK.replace("机", "書斎"), CELLAR), ["item1", "item2"]),
    ],
)
def test_a_revised_file_gives_an_old_id_only_to_the_same_item(items, ids):
    tapper = pasted(phase(DESK, CELLAR))
    tapper.device.orders.do(PutScenario.of(from_text(phase(*items), "coc6").file, revised=True))
    after = tapper.state.session.scenario.phases[0].items
    assert [item.id for item in after] == ids
    assert [each.item for item in after for each in item.trigger if each.kind == "reveal"] == ["item2"] * (
        CELLAR in items
    )


def undone(tapper):
    tapper.tap("取り消す")
    return replace(tapper.state, serials=())


def test_a_revision_with_a_renamed_handout_is_one_step():
    text = phase(DESK, CELLAR) + "◆ハンドアウト\n■旧友\n公開情報：あなたは主人の旧友だ。\n"
    tapper = pasted(text)
    before = replace(tapper.state, serials=())
    pasted(text.replace("■旧友", "■親友"), tapper)
    assert [(each.id, each.name) for each in tapper.state.book.handouts] == [("paper1", "親友")]
    assert undone(tapper) == before


@pytest.mark.parametrize("way", ["卓に出す", "シナリオに追加"])
def test_several_stat_blocks_are_one_step(way):
    tapper = pasted(phase(NEW))
    before = replace(tapper.state, serials=())
    tapper.go("#/import").fill("import-text", "犬 STR7 CON9 HP8\n猫 STR3 CON9 HP4").tap("import-preview")
    state = tapper.tap(way).tap("import-confirm").state
    assert [each.name for each in (*state.characters, *state.book_sheets)] == ["犬", "猫"]
    assert undone(tapper) == before


@pytest.mark.parametrize("game_id", ["coc6", "coc7", "cthulhufica"])
def test_the_scenario_tab_and_the_editors_front_are_one_page(game_id):
    def body():
        return next(e for e in tapper.top.walk() if e.attributes.get("class") == "columns").text

    tapper = Tapper.sample(game_id, "#/scenario")
    front = body()
    tapper.go("#/session").press([e for e in tapper.controls() if e.text == "シナリオ"][-1])
    assert (tapper.frame.route, body()) == ("#/session", front)
