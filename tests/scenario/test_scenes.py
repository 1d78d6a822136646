"""The next scene takes the document's next, in the games that run by scenes."""

import pytest

from support.seats import Desk, given
from support.tapper import Tapper
from takumori.base.records import replace
from takumori.engine.book import Book, Chapter, Handout
from takumori.engine.events import GM, PLAYERS
from takumori.engine.game import load_game
from takumori.engine.roster import RemoveCharacter
from takumori.games.howling.rounds import EndBattle, StartBattle
from takumori.games.howling.scenes import NextScene
from takumori.scenario.loading import PutScenario, scenario_of
from takumori.systems.scenes.flow import BeginScene, SetStage
from takumori.systems.scenes.running_order import next_scene, props_of, scenes_of, still_to_set
from takumori.table.seat import Refused

BEGIN = {"howling": NextScene, "sengensho": BeginScene}
both = pytest.mark.parametrize("game_id", BEGIN)


def chapters(outline):
    """Each heading has a line of text, unless it ends in a slash."""
    for number, heading in enumerate(outline.split("|"), 1):
        marks, _, name = heading.partition(" ")
        yield Chapter(
            f"chapter{number}", name.rstrip("/"), "" if name.endswith("/") else "本文。", len(marks)
        )


def table(game_id):
    sample = load_game(game_id).sample("ja")[1]
    outline = "# 霧の峠|## 真相|## 導入|## 峠の茶屋|### 宿帳|### 女将の手紙|## 山頂|## エネミー|### 影の狼|### 影の狼王"
    parts = {
        "宿帳": "paper:paper1",
        "女将の手紙": "paper:paper2",
        "影の狼": "sheet:sheet1",
        "影の狼王": "sheet:sheet2",
    }
    texts = {"峠の茶屋": "影の狼が二頭、戸を破る。", "山頂": "影の狼王が待つ。", "宿帳": "三人の名がある。"}
    written = tuple(
        replace(each, text=texts.get(each.name, each.text), parts=tuple(filter(None, [parts.get(each.name)])))
        for each in chapters(outline)
    )
    handouts = (
        Handout("paper1", "宿帳", "三人の名がある。"),
        Handout("paper2", "女将の手紙", "", "逃げて。"),
    )
    foe = replace(sample.pcs[0].fresh(), side="enemy", short_name="", called="")
    sheets = (replace(foe, id="sheet1", name="影の狼", copies=2), replace(foe, id="sheet2", name="影の狼王"))
    state = type(sample)().enrol(*sample.pcs)
    return given(Desk(state), PutScenario(None, Book("霧の峠", written, handouts), sheets))


def go_on(desk):
    chapter = next_scene(desk.table.state)
    return given(desk, BEGIN[desk.table.state.game_id](chapter.name, chapter.id)).table.state


@pytest.mark.parametrize(
    ("outline", "scenes"),
    [
        ("# 題|## GM向け情報|### 事件の夜|## 主なNPC|### 船長|## 導入|## 港|### 倉庫|## 報酬", "導入|港"),
        ("# 題|## 作者より|## オープニング|## 森|## 敵の襲撃|## 敵", "オープニング|森|敵の襲撃"),
        ("# 題|## ミドルフェイズ|### シーン1：門|#### 描写|### シーン２：真相", "シーン1：門|シーン２：真相"),
        ("# 題|## 探索フェイズ|### 橋|### 塔|## 決戦フェイズ|### セリフ例", "橋|塔|決戦フェイズ"),
        ("# 題|## 1階/|### 受付|### 中庭|## 結末/|### ED1 朝|### ED2 夜", "受付|中庭|結末"),
        ("# 題|# 背景|# 村|# 社", "村|社"),
        ("# 村|## 井戸|# 社", "村|社"),
        (" 導入| 岬の洞", "導入|岬の洞"),
        ("# 題|## Background|## Notes for the GM|## The Pier|## The Plaza|## Enemies", "The Pier|The Plaza"),
        ("# 副題|## 本題|### 背景|### 導入|### 村|### 社", "導入|村|社"),
        ("# 題|## 背景", ""),
    ],
)
def test_which_sections_look_like_scenes(outline, scenes):
    state = load_game("howling").state(book=Book("題", tuple(chapters(outline))))
    assert "|".join(each.name for each in scenes_of(state)) == scenes


@both
def test_scenes_follow_the_document_from_number_one(game_id):
    desk = table(game_id)
    assert [((s := go_on(desk).scene).number, s.name) for _ in range(3)] == [
        (1, "導入"),
        (2, "峠の茶屋"),
        (3, "山頂"),
    ]
    assert next_scene(desk.table.state) is None
    view = desk.seat("pc1").view
    assert view.scene.name == "山頂"
    assert "chapter" not in repr((view.scene, view.past_scenes))


@both
def test_the_place_survives_a_scene_of_no_section_an_undo_and_a_revision(game_id):
    desk = table(game_id)
    go_on(desk), go_on(desk)
    given(desk, BEGIN[game_id]())
    assert next_scene(desk.table.state).name == "山頂"
    desk.table = desk.table.undo().undo()
    assert next_scene(desk.table.state).name == "峠の茶屋"
    go_on(desk)

    def revise(outline):
        file = scenario_of(desk.table.state)
        book = replace(file.book, chapters=tuple(chapters(outline)))
        return next_scene(
            given(desk, PutScenario.of(replace(file, book=book), revised=True)).table.state
        ).name

    assert revise("# 霧の峠|## 導入|## 麓|## 峠の茶屋|## 吊り橋|## 山頂") == "吊り橋"
    assert revise("# 霧の峠|## 導入|## 吊り橋|## 山頂") == "吊り橋"


@both
def test_a_new_scenario_starts_from_its_own_first_scene(game_id):
    desk = table(game_id)
    go_on(desk), go_on(desk)
    given(desk, PutScenario(None, Book("題", tuple(chapters("# 題|## 村|## 社|## 森|## 谷")))))
    assert (go_on(desk).scene.number, desk.table.state.scene.name) == (1, "村")
    story = desk.table.archive.read(desk.table.state.campaign.past[0].key).tale.story
    assert [each.ja for each in story] == ["シーン1　導入", "シーン2　峠の茶屋"]


@both
def test_a_scene_offers_what_it_holds_or_names_and_gives_nothing_by_itself(game_id):
    desk = table(game_id)
    go_on(desk)
    state = go_on(desk)
    left = still_to_set(state)
    assert [[each.name for each in kind] for kind in (*left, left.for_all)] == [
        ["影の狼"],
        ["宿帳", "女将の手紙"],
        ["宿帳"],
    ]
    assert state.deals == ()
    assert state.characters == state.pcs
    assert [each.name for each in props_of(state, next_scene(state).id).sheets] == ["影の狼王"]

    given(desk, SetStage(("sheet1",), ("paper1",)))
    assert [each.name for each in desk.seat(PLAYERS).view.book.handouts] == ["宿帳"]
    given(desk, RemoveCharacter("npc1"), RemoveCharacter("npc2"))
    assert [[each.name for each in kind] for kind in still_to_set(desk.table.state)] == [[], ["女将の手紙"]]
    assert isinstance(desk.give(GM, SetStage(("sheet2",), ("paper1",))), Refused)


def test_a_fight_stays_within_its_section():
    desk = table("howling")
    go_on(desk), go_on(desk)
    given(desk, SetStage(("sheet1",)), StartBattle(("pc1", "npc1")), EndBattle())
    assert [each.name for each in still_to_set(desk.table.state).handouts] == ["宿帳", "女将の手紙"]
    assert next_scene(desk.table.state).name == "山頂"


@both
def test_the_button_names_the_scene_and_turns_the_document_to_it(game_id):
    gm = Tapper(table(game_id).table.state, "#/session")
    assert gm.find("next-scene").text == "次のシーンへ 導入"
    gm.tap("next-scene").tap("next-scene")
    assert "峠の茶屋" in gm.find("outline").text
    gm.tap("影の狼 ×2を卓に出す")
    assert [each.origin for each in gm.state.characters if not each.is_pc] == ["sheet1", "sheet1"]
    assert "逃げて。" in gm.tap("scene-props").text
    assert gm.state.deals == ()
    assert "峠の茶屋" in Tapper(gm.state, "#/room").text
    assert "山頂" not in Tapper(gm.state, "#/session", viewer="pc1").html


@both
def test_the_gm_picks_any_other_section_or_none(game_id):
    gm = Tapper(table(game_id).table.state, "#/session")
    assert gm.tap("次のシーンを選ぶ").tap("真相").state.scene.name == "真相"
    assert gm.tap("次のシーンを選ぶ").tap("本文にないシーン").state.scene.name == ""
    gm.tap("次のシーンを選ぶ").tap("峠の茶屋").tap("scene-props").tap("set-stage")
    assert [each.handout for each in gm.state.deals] == ["paper1"]
    assert len(gm.state.characters) == len(gm.state.pcs) + 2


def test_a_section_headed_as_a_rest_scene_is_one():
    state = load_game("howling").sample("ja")[1]
    book = Book("題", tuple(chapters("# 題|## 導入|## 休憩シーン")))
    tapper = Tapper(type(state)(book=book).enrol(replace(state.pcs[0], spent=2)), "#/session")
    assert tapper.tap("次のシーンへ").state.pcs[0].spent == 2
    assert tapper.tap("次のシーンへ").state.pcs[0].spent == 0


@both
@pytest.mark.parametrize(
    ("heading", "name"), [("シーン３　峠", "峠"), ("Scene 3: Pass", "Pass"), ("シーン3-1 峠", "シーン3-1 峠")]
)
def test_a_scene_is_not_numbered_twice(game_id, heading, name):
    state = replace(
        load_game(game_id).sample("ja")[1], book=Book(chapters=(*chapters(f"# 題|## {heading}"),))
    )
    assert Tapper(state, "#/session").tap("next-scene").state.scene.name == name


@both
def test_the_partys_chance_says_that_it_is_anyones(game_id):
    check = {"howling": "【感覚】で難易度1", "sengensho": "感覚＋感知で目標値15"}[game_id]
    state = replace(
        load_game(game_id).sample("ja")[1],
        book=Book(chapters=(Chapter("chapter1", "導入", f"{check}の判定。", 1),)),
    )
    assert "誰かが成功" in Tapper(state, "#/session").tap(check).find("who-all").text
