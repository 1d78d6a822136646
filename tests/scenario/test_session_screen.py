"""The document as the session screen."""

import re

import pytest

from scenario.books import GAMES, with_book
from support.tapper import Tapper
from takumori.base.records import replace
from takumori.engine.book import Book, Chapter, Handout, ScenarioFile
from takumori.engine.game import load_game
from takumori.scenario.handouts import folder_of
from takumori.scenario.loading import PutScenario, scenario_of

every_game = pytest.mark.parametrize("game_id", GAMES)

MECHANICS = re.compile("調査|クエスト|サイクル|事件簿")
STUDY = "机がある。\n\n> 三日目。声がする。\n\n> 四日目。扉が開いた。\n\n書いたのは執事だ。1D6を振る。"


def chapter(number, name, text, depth=2, **more):
    return Chapter(f"chapter{number}", name, text, depth, f"{'#' * depth} {name}\n", **more)


def house(rooms=3):
    filler = [
        chapter(n + 3, f"部屋{n}", f"{n}番目の部屋。" + "埃が積もっている。" * 20) for n in range(rooms)
    ]
    return ScenarioFile(book=Book("館", (chapter(1, "館", "序。", 1), chapter(2, "書斎", STUDY), *filler)))


def playing(file, game_id="coc6"):
    tapper = Tapper.sample(game_id, "#/session")
    return put(tapper, file)


def put(tapper, file, **options):
    tapper.device.orders.do(PutScenario.of(file, **options))
    return tapper.draw()


def document(tapper):
    return tapper.find("document")


def scroll(tapper, positions):
    return tapper.send(document(tapper).attributes["data-scrolled"], positions)


def place(tapper):
    return tapper.find("outline").text.removeprefix("目次 ")


def visited(tapper):
    rows = [each for each in tapper.tap("outline").controls() if any(e.name == "既読" for e in each.walk())]
    tapper.tap("閉じる")
    return [each.text for each in rows]


def given(tapper):
    return [paper.text for paper in folder_of(tapper.table.game.view(tapper.state, "pc1"), "pc1")]


@every_game
def test_with_no_board_the_document_is_the_session(game_id):
    tapper = playing(house(), game_id)
    assert "机がある" in document(tapper).text
    assert not MECHANICS.search(tapper.text + tapper.tap("シナリオの操作").text)
    assert "import-preview" not in tapper.html
    assert tapper.tap("シナリオを終える").frame.route == "#/campaign/end"
    assert tapper.go("#/session").tap("シナリオを編集").frame.route == "#/scenario"
    for viewer in ("pc1", "players"):
        player = Tapper(tapper.state, "#/session", viewer=viewer)
        assert not MECHANICS.search(player.text)
        assert "机がある" not in player.html


@every_game
def test_the_partys_main_gauges_are_in_view(game_id):
    tapper = playing(house(), game_id)
    for pc in tapper.state.pcs:
        gauges = " ".join(f"{each.label.ja} {each.value}" for each in pc.resources()[:2])
        assert f"{pc.title} {gauges}" in tapper.find("party-strip").text


@every_game
def test_the_headers_book_leads_to_it_from_a_fight(game_id):
    tapper = Tapper(with_book(game_id), "#/combat").tap("シナリオを読む")
    assert tapper.frame.route == "#/session"
    assert all(
        words in document(tapper).text for words in ("船が着く", "大学の同期", "黒幕は女将", "鱗がある")
    )


def test_a_phone_switches_to_the_board_and_a_wide_screen_has_both():
    tapper = Tapper(with_book("coc6"), "#/session")
    assert ("start-phase" in tapper.html, "船が着く" in tapper.html) == (True, False)
    assert ("start-phase" in tapper.tap("本文").html, "船が着く" in tapper.html) == (False, True)
    assert "start-phase" in tapper.tap("show-board").html
    tapper.platform.state = tapper.platform.status()._replace(wide=True)
    assert ("start-phase" in tapper.draw().html, "船が着く" in tapper.html) == (True, True)


def test_the_scenes_controls_and_calls_are_at_hand():
    tapper = playing(house(), "howling").tap("休憩シーン").tap("判定を求める").tap("肉体")
    assert (tapper.state.scene.kind, len(tapper.state.roll_calls)) == ("rest", 1)
    assert "机がある" in document(tapper).text
    assert playing(house(), "sengensho").tap("判定").tap("この判定を求める").state.calls


def test_cthulhufica_can_still_begin_its_own_play():
    tapper = playing(house(), "cthulhufica").tap("シナリオの操作").tap("プリプレイへ")
    assert tapper.tap("セッション開始").state.session.progress.stage != "preplay"


def test_nothing_in_the_text_is_live():
    text = '<script>x</script> <img src=x> [a](https://example.com) ![b](c.png)\n\n```"><i>\n<u>\n```'
    tapper = playing(ScenarioFile(book=Book("", (chapter(1, "<em>題", text),))))
    assert not {"script", "img", "i", "u", "em"} & {each.tag for each in document(tapper).walk()}
    assert {each.attributes["href"][:2] for each in document(tapper).walk() if "href" in each.attributes} <= {
        "#i",
        "#/",
    }
    assert "<script>x</script>" in document(tapper).text


def test_a_paragraph_is_given_in_two_taps():
    assert given(playing(house()).tap("三日目。声がする。").tap("全員に見せる")) == ["三日目。声がする。"]


def test_a_selection_takes_in_only_what_was_asked_for():
    def after(*taps):
        tapper = playing(house())
        for name in taps:
            tapper.tap(name)
        return given(tapper.tap("全員に見せる"))[0].split("\n\n")

    assert (
        after("三日目", "四日目") == after("三日目", "次も") == ["三日目。声がする。", "四日目。扉が開いた。"]
    )
    assert after("机がある", "四日目") == ["四日目。扉が開いた。"]
    assert after("三日目", "四日目", "三日目") == ["四日目。扉が開いた。"]
    assert len(after("三日目", "節全体")) == len(after("「書斎」の扱い", "この節を選んで")) == 4


def test_a_selection_lapses_when_the_gm_goes_elsewhere():
    def selecting():
        return playing(house(30)).tap("三日目")

    here = int(next(e for e in selecting().controls() if e.name.startswith("三日目")).attributes["data-at"])
    for top, stays in ((0, True), (here, True), (here + 30, False)):
        assert ("give-bar" in scroll(selecting(), str(top)).html) == stays
    assert "give-bar" not in selecting().tap("outline").tap("部屋20").html
    far = playing(house(30)).tap("outline").tap("部屋20").tap("20番目")
    assert "give-bar" in far.html
    assert "give-bar" not in scroll(far, "0").html


def test_the_last_result_makes_way_for_the_next_roll():
    tapper = playing(ScenarioFile(book=Book("", (chapter(1, "玄関", "〈目星〉。SANチェック（0/1）。"),))))
    assert 'data-testid="tray"' in tapper.tap("〈目星〉").tap("who-all").html
    tapper.tap("SANチェック（0/1）")
    assert 'data-testid="who-rolls"' in tapper.html
    assert 'data-testid="tray"' not in tapper.html


def test_a_section_is_opened_for_rewriting_in_two_taps():
    tapper = playing(house()).tap("「書斎」の扱い").tap("この節を書き直す")
    assert tapper.frame.route == "#/scenario/chapters/chapter2"
    assert "書いたのは執事だ。" in tapper.html


def test_the_editor_of_an_ordinary_scenario_leads_with_its_text():
    text = playing(house()).go("#/scenario").text
    assert "配役" not in text
    assert text.index("書斎") < text.index("シナリオファイル") < text.index("フェイズ")


def test_a_selection_lapses_when_its_words_change():
    tapper = playing(house()).tap("机がある")
    file = scenario_of(tapper.state)
    chapters = tuple(replace(each, text=f"犯人は執事。\n\n{each.text}") for each in file.book.chapters)
    assert (
        "give-bar"
        not in put(tapper, replace(file, book=replace(file.book, chapters=chapters)), revised=True).html
    )


def test_a_long_document_is_drawn_a_stretch_at_a_time_and_scrolling_meets_all_of_it():
    long = Chapter("chapter900", "", "\n\n".join(f"続き{n}。" + "あ" * 90 for n in range(190)), 3)
    file = house(150)
    tapper, seen, end = (
        playing(replace(file, book=replace(file.book, chapters=(*file.book.chapters, long)))),
        "",
        0,
    )
    while "シナリオを編集" not in seen:
        text = document(scroll(tapper, str(end))).text
        assert len(text) < 6000
        seen += text
        end = int(document(tapper).attributes["data-drawn"].split()[1])
    assert set(re.findall(r"(\d+)番目", seen)) == set(map(str, range(150)))
    assert set(re.findall(r"続き(\d+)", seen)) == set(map(str, range(190)))


def test_a_roll_draws_no_paragraph_again():
    tapper = playing(house(20))
    before = dict(tapper.app.stage.memos)
    after = tapper.tap("1D6").app.stage.memos
    redrawn = {key for key in before if key.startswith("book/") and after[key] is not before[key]}
    assert redrawn == {"book/chapter2/0"}


def test_the_place_and_the_visited_marks_last_and_are_no_steps_of_undo():
    tapper = playing(house(60))
    steps = len(tapper.table.past)
    tapper.tap("outline").tap("部屋40")
    here = int(document(tapper).attributes["data-reading"])
    scroll(tapper, f"{here + 60} {here + 300}")
    assert len(tapper.table.past) == steps
    for number in range(400):
        tapper.device.drafts.set(f"another/{number}/tab", "x")
    tapper.go("#/combat").reload().go("#/session")
    assert (place(tapper), visited(tapper)) == ("部屋40", ["部屋40", "部屋41"])

    file = scenario_of(tapper.state)
    chapters = (file.book.chapters[0], chapter(99, "前書き", "長い。" * 900), *file.book.chapters[1:])
    put(tapper, replace(file, book=replace(file.book, chapters=chapters)), revised=True)
    assert (place(tapper), visited(tapper)) == ("部屋40", ["部屋40", "部屋41"])


def test_a_new_scenario_starts_clean_and_its_undo_brings_the_place_back():
    tapper = put(playing(house(60)).tap("outline").tap("部屋40"), house(60))
    assert (place(tapper), visited(tapper)) == ("館", [])
    assert place(tapper.tap("outline").tap("部屋7").tap("取り消す")) == "部屋40"
    assert (place(put(tapper, house(60))), visited(tapper)) == ("館", [])


def test_scrolling_leaves_a_notice_up():
    tapper = playing(house()).tap("1D6").tap("取り消す")
    assert "取り消しました" in scroll(tapper, "60").text


def test_a_search_leads_to_each_paragraph_that_holds_the_word():
    tapper = playing(house(60)).tap("検索").fill("シナリオを検索", "日目").tap("書斎")

    def at():
        here = document(tapper).attributes["data-reading"]
        return next(each.text for each in document(tapper).walk() if each.attributes.get("data-at") == here)

    assert ">日目</mark>" in tapper.html
    assert [at()[0], tapper.tap("次の一致") and at()[0], tapper.tap("次の一致") and at()[0]] == [
        "三",
        "四",
        "三",
    ]
    assert "</mark>" not in tapper.tap("検索をやめる").html


def test_a_long_outline_is_folded_except_on_the_way_to_the_place():
    chapters = [chapter(n + 1, f"見出し{n}", "文。", 3 if n % 100 else 2) for n in range(500)]
    tapper = playing(ScenarioFile(book=Book("", tuple(chapters)))).tap("outline")
    assert tapper.text.count("見出し") == 5
    tapper.tap("下の見出し：見出し200").tap("見出し250")
    assert place(tapper) == "見出し250"


def test_parts_stand_in_their_sections():
    state = with_book("coc6")
    item = state.session.scenario.phases[0].items[0]
    chapters = (
        chapter(1, "深きもの", "魚の顔。", parts=("sheet:sheet1",)),
        chapter(2, "ステータス", "STR14", 3, parts=("sheet:sheet1",)),
        chapter(3, "切符", "行き先がない。", parts=("paper:paper1",)),
        chapter(4, "噂", "閉鎖された。", parts=(f"item:{item.id}",)),
    )
    state = replace(state, book=Book("", chapters, (Handout("paper1", "切符", "行き先がない。"),)))
    tapper = Tapper(state, "#/session").tap("本文")
    assert re.findall('data-testid="(stat-block|handout-card|to-board)"', tapper.html) == [
        "stat-block",
        "handout-card",
        "to-board",
    ]
    assert "卓に3体" in tapper.tap("深きものを卓に出す").find("stat-block").text
    assert "start-phase" in tapper.tap("to-board").html


def test_a_mark_that_brings_a_board_about_leaves_the_document_in_view():
    tapper = playing(house()).tap("「部屋0」の扱い").tap("調査項目")
    if "この変更を反映する" in tapper.text:
        tapper.tap("この変更を反映する")
    assert tapper.state.session.scenario.phases
    assert "0番目の部屋" in document(tapper).text


def test_a_section_is_marked_and_unmarked_in_two_taps():
    tapper = playing(house()).tap("「部屋0」の扱い").tap("ハンドアウト")
    assert tapper.state.book.chapters[2].mark == "paper"
    assert tapper.tap("「部屋0」の扱い").tap("ただの本文").state.book.chapters[2].mark == "none"
    assert load_game("coc6").view(tapper.state, "pc1").book == Book()


def test_the_forecast_does_not_ask_for_a_scenario_that_is_there():
    assert "予測できるのは調査フェイズだけ" in playing(house()).go("#/forecast").text
