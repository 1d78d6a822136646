"""A scenario's own ready-made PCs: in its text, its file and its forms, and in forecasts."""

import json

import pytest

from support.party import Party
from support.tapper import Tapper
from takumori.base.errors import Error
from takumori.base.records import replace, rewrite
from takumori.base.text import LANGUAGES
from takumori.cli import main
from takumori.engine.book import PC_MARK
from takumori.engine.game import load_game
from takumori.engine.registry import NAMES
from takumori.forecast.runs import Forecast, ForecastQuestion, prepared
from takumori.saves.scenario import read_scenario, write_scenario
from takumori.scenario.loading import PutScenario, blank_scenario, scenario_of
from takumori.scenario.npcs import BringOn
from takumori.scenario.readable import changes_by
from takumori.scenario.ready_made import AddReadyMade, of_game, on_offer
from takumori.scenario.rehearsal import tells_players
from takumori.scenario_text.scenarios import from_text, to_text, with_mark
from takumori.systems.scenes.running_order import props_of

STATS = "STR10 CON11 SIZ12 INT13 POW14 DEX15 APP9 EDU16"
TEXT = f"""霧の港

◆導入
港で男が消えた。探索者たちは、その妹に呼ばれて夜の桟橋に集まる。

◆サンプルキャラクター
■久我 誠一郎
職業：探偵
{STATS}
技能：目星70%、図書館60%
実は犯人の息子である。

■浜野 由紀
{STATS}

◆エネミー
■深きもの
STR14 CON10 SIZ16 DEX10
"""


def sides(text, game_id="coc6"):
    return {sheet.name: sheet.side for sheet in from_text(text, game_id).file.sheets}


def loaded(file, game_id="coc6"):
    game = load_game(game_id)
    return prepared(game, game.state(), PutScenario.of(file))


def with_pcs(file, game_id, language="ja", count=4):
    pcs = (replace(pc, id=f"sheet{n}") for n, pc in enumerate(of_game(game_id, language)[:count], 11))
    return replace(file, sheets=(*file.sheets, *pcs))


def test_a_heading_says_which_sheets_are_pcs():
    assert sides(TEXT) == {"久我 誠一郎": "pc", "浜野 由紀": "pc", "深きもの": "enemy"}
    pc = from_text(TEXT, "coc6").file.sheets[0]
    assert (pc.concept, pc.total(pc.skill("目星")), pc.weapons) == ("探偵", 70, type(pc)().weapons)


@pytest.mark.parametrize(
    "text",
    [
        f"■作成済みPC：久我\n{STATS}",
        f"■久我（作成済みＰＣ）\n{STATS}",
        f"■久我\n{STATS}\n区分：PC",
        f"## Pregens\n### 久我\n{STATS}",
        f"## プレロールド探索者一覧\n### 久我\n#### ステータス\n{STATS}",
        f"◆サンプル探索者\n久我\n{STATS}",
    ],
)
def test_each_explicit_way(text):
    assert sides(f"題\n\n{text}") == {"久我": "pc"}


@pytest.mark.parametrize(
    "text",
    [
        f"◆探索者\n■魔物\n{STATS}",
        f"◆PC\n■魔物\n{STATS}",
        f"◆サンプルキャラクターを襲うもの\n■魔物\n{STATS}",
        f"◆サンプルキャラクター\n◆魔物\n{STATS}",
        f"## サンプルキャラクター\n### エネミー：魔物\n{STATS}",
        f"## エネミー\n### エネミー：魔物のサンプルPC\n{STATS}",
        f'## エネミー："魔物\\tサンプルPC"\n{STATS}',
        f"## エネミー：魔物（サンプルPCと戦う）\n{STATS}",
        f"## サンプルキャラクター\n### 久我\n{STATS}\n#### 魔物\n{STATS}",
        f"## サンプルキャラクター\n### 久我\n{STATS}\n\n魔物\n{STATS}",
        f"## サンプルキャラクター\n### 久我\n{STATS}\n#### 変身後\n{STATS}",
    ],
)
def test_nothing_less_makes_a_pc(text):
    *_, last = sides(f"題\n\n{text}").values()
    assert last == "enemy"


def test_a_numbered_one_is_a_sheet_and_no_handout():
    file = from_text(TEXT.replace("■久我", "■PC1 久我").replace("■浜野", "■PC2 浜野"), "coc6").file
    assert ([each.side for each in file.sheets], file.book.handouts) == (["pc", "pc", "enemy"], ())


def test_the_gm_marks_and_unmarks_one():
    file = from_text(TEXT, "coc6").file
    ids = {each.name: each.id for each in file.book.chapters}
    file = with_mark(file, "coc6", ids["深きもの"], PC_MARK).file
    file = with_mark(file, "coc6", ids["浜野 由紀"], "sheet").file
    assert [each.side for each in file.sheets] == ["pc", "enemy", "pc"]
    assert from_text(f"{TEXT}\n◆結末\n霧が晴れる。", "coc6", file).file.sheets == file.sheets


def test_marking_one_first_shows_what_players_would_read():
    tapper = Tapper(loaded(from_text(TEXT, "coc6").file), "#/session")
    tapper.tap("「深きもの」の扱い").tap("作成済みPC")
    assert "深きもの" in tapper.find("player-changes").text
    assert len(on_offer(tapper.state).written) == 2
    assert len(on_offer(tapper.tap("confirm-changes").state).written) == 3


def test_a_pc_from_text_has_what_a_new_pc_has():
    assert from_text("題\n■作成済みPC：朔\n肉体4 感覚2", "cthulhufica").file.sheets[0].burster
    assert from_text("題\n■作成済みPC：すず\n身体4 感覚2", "sengensho").file.sheets[0].tokens == 2


def without_entry_ids(sheets):
    """Text carries only those that something links to."""

    def unlinked(sheet):
        linked = {each for combo in getattr(sheet, "combos", ()) for each in combo.assets}
        return rewrite(
            sheet, lambda found: "" if found.field == "id" and found.value not in linked else found.value
        )

    return [*map(unlinked, sheets)]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game_id", NAMES)
def test_the_text_and_the_file_read_back(game_id, language):
    file = with_pcs(blank_scenario(game_id), game_id, language)
    odd = {"sengensho": {"tokens": 0}, "cthulhufica": {"burster": False}}.get(game_id, {})
    file = replace(file, sheets=(replace(file.sheets[0], hidden=True, **odd), *file.sheets[1:]))
    assert read_scenario(write_scenario(game_id, file), game_id) == file
    again = from_text(to_text(file, game_id, language), game_id).file
    assert without_entry_ids(again.sheets) == without_entry_ids(file.sheets)


def test_a_file_must_say_that_a_sheet_is_a_pc():
    document = json.loads(write_scenario("coc6", with_pcs(blank_scenario("coc6"), "coc6")))
    del document["sheets"][1]["side"]
    with pytest.raises(Error) as refusal:
        read_scenario(json.dumps(document), "coc6")
    assert "sheets[1]" in refusal.value.text.render("en")


def test_the_preview_shows_what_players_will_read_of_them():
    tapper = Tapper(load_game("coc6").state(), "#/import").fill("import-text", TEXT).tap("import-preview")
    told = tapper.find("players-read").text
    for words in ("久我 誠一郎", "探偵", "STR 10", "目星 70", "図書館 60"):
        assert words in told
    assert "目星 70" in tapper.find("findings-parts").text
    found = tapper.find("findings-understood").text
    assert ("作成済みPC「久我 誠一郎」" in found, "作成済みPC「深きもの」" in found) == (True, False)
    assert "犯人" not in told
    assert "深きもの" not in told
    assert "作成済みPC 2" in tapper.find("import-tally").text
    assert tells_players(tapper.state, from_text(TEXT, "coc6").file, revised=False)


@pytest.mark.parametrize("route", ["#/import", "#/scenario/text"])
def test_a_wrong_guess_is_seen_whole_before_it_can_be_loaded(route):
    tapper = Tapper(loaded(from_text(TEXT, "coc6").file), route)
    if route == "#/import":
        tapper.fill("import-text", TEXT).tap("import-preview")
    wrong = TEXT.replace("◆エネミー\n■深きもの", "■黒田 邪神の化身")
    tapper.fill("シナリオのテキスト", wrong).tap("import-confirm")
    assert len(on_offer(tapper.state).written) == 2
    shown = tapper.find("player-changes").text
    assert ("黒田 邪神の化身" in shown, "SIZ 16" in shown) == (True, True)
    assert len(on_offer(tapper.tap("import-confirm").state).written) == 3


@pytest.mark.parametrize(("old", "new"), [("STR10", "STR18"), ("目星70", "目星75"), ("探偵", "教祖")])
def test_revising_one_is_shown_first_even_while_it_is_taken(old, new):
    state = prepared(load_game("coc6"), loaded(from_text(TEXT, "coc6").file), AddReadyMade("sheet1"))
    revised = from_text(TEXT.replace(old, new, 1), "coc6", scenario_of(state)).file
    (change,) = changes_by(state, PutScenario.of(revised, revised=True))
    assert new.endswith(str(change.words.text))


@pytest.mark.parametrize("name", ["サンプルPC 久我", "サンプルキャラクター", "サンプルPC1", "Pregen"])
@pytest.mark.parametrize(("group", "side"), [("NPC", "ally"), ("エネミー", "enemy")])
@pytest.mark.parametrize("stats", ["", f"\n{STATS}", f" (hidden)\n{STATS}"])
def test_an_npc_that_is_named_like_one_stays_an_npc(name, group, side, stats):
    """As release 96f5219 wrote it out."""
    text = f"シナリオ名：題\n\n◆サンプルキャラクター\n本文です。\n\n◆{group}\n\n■{name}{stats}\n\n■魔物\n"
    assert sides(text) == {name: side, "魔物": side}


def test_pasted_alone_they_go_into_the_scenario():
    text = f"■作成済みPC：久我\n{STATS}\n実は犯人。"
    tapper = Tapper(load_game("coc6").state(), "#/import").fill("import-text", text).tap("import-preview")
    state = tapper.tap("import-confirm").state
    assert (state.characters, [each.name for each in on_offer(state).written]) == ((), ["久我"])


def test_one_stays_taken_through_a_rename_and_a_revision_but_not_a_deletion():
    tapper = Tapper(loaded(from_text(TEXT, "coc6").file), "#/characters").tap("pick-sheet1")
    assert not tapper.state.pcs[0].notes
    state = tapper.go("#/characters/pc1/edit").fill("名前", "別名").state
    revised = from_text(TEXT.replace("■久我", f"■新入り\n{STATS}\n\n■久我"), "coc6", scenario_of(state)).file
    state = prepared(tapper.table.game, state, PutScenario.of(revised, revised=True))
    offer = on_offer(state)
    assert [each.name for each in offer.written if each.id in offer.taken] == ["久我 誠一郎"]
    assert not on_offer(replace(state, characters=())).taken


def test_two_tables_make_two_characters_of_one_sheet():
    played = Tapper.sample("coc6").state.pcs[0]
    assert played.lineage.ids
    file = replace(blank_scenario("coc6"), sheets=(replace(played, id="sheet1"),))
    state = loaded(read_scenario(write_scenario("coc6", file), "coc6"))
    party = Party(state, "#/characters")
    tables = party.gm, party.phone(state, "#/characters")
    ids = [each for gm in tables for each in gm.tap("pick-sheet1").state.pcs[0].lineage.ids]
    assert len({*ids, *played.lineage.ids}) == 3


def test_the_next_scenario_offers_all_of_its_own():
    game = load_game("coc6")
    following = from_text(TEXT.replace("久我", "別府"), "coc6").file
    state = prepared(game, loaded(from_text(TEXT, "coc6").file), AddReadyMade("sheet1"))
    assert not on_offer(prepared(game, state, PutScenario.of(following))).taken


def test_a_hidden_pc_is_not_betrayed_by_the_offer():
    state = prepared(load_game("coc6"), loaded(from_text(TEXT, "coc6").file), AddReadyMade("sheet1"))
    offer = on_offer(state.put(replace(state.pcs[0], hidden=True)))
    assert ([each.id for each in offer.written], offer.taken) == (["sheet2"], ())


def test_none_is_brought_on_as_an_npc():
    state = loaded(
        from_text("題\n\n◆シーン1\n茜が来る。\n\n◆作成済みPC\n■茜\n肉体4 感覚2", "howling").file, "howling"
    )
    assert [each.is_pc for each in state.book_sheets] == [True]
    assert BringOn("sheet1").refusal(state)
    assert not any(props_of(state, each.id).sheets for each in state.book.chapters)
    tapper = Tapper(loaded(from_text(TEXT, "coc6").file), "#/session")
    assert [each.name for each in tapper.controls() if "卓に出す" in each.name] == ["深きものを卓に出す"]
    assert tapper.tap("PCとして追加", 1).state.pcs[0].name == "浜野 由紀"


@pytest.mark.parametrize("game_id", ["coc6", "coc7", "cthulhufica"])
def test_no_form_offers_one_as_a_foe(game_id):
    file = scenario_of(load_game(game_id).sample("ja")[1])
    pc = replace(of_game(game_id, "ja")[0], id="sheet9", name="プレロ")
    tapper = Tapper(loaded(replace(file, sheets=(*file.sheets, pc)), game_id), "#/scenario")
    if game_id != "cthulhufica":
        tapper.go(f"#/session/{file.mechanics.phases[0].id}")
    pages = {each.attributes["href"] for each in tapper.controls() if "href" in each.attributes}
    forms = [each for each in pages if each.startswith("#/session/")]
    assert len(forms) > 3
    for route in forms:
        choices = (each for each in tapper.go(route).top.walk() if each.tag in ("button", "option"))
        assert not [each.text for each in choices if "プレロ" in each.text]


@pytest.mark.parametrize("game_id", NAMES)
def test_forms_make_them(game_id):
    game, first = load_game(game_id), of_game(game_id, "ja")[0]
    own = replace(first, name="うちの子", player="佐藤", notes="秘密")
    tapper = Tapper(game.state().enrol(own), "#/scenario").tap("作成済みPCを追加").tap("うちの子")
    tapper.fill("名前", "写し").go("#/scenario").tap("作成済みPCを追加").tap("白紙のPC").fill("名前", "控え")
    state = tapper.fill("空席には出さない", True).reload().state
    assert state.book_sheets[0] == replace(first, id="sheet1", name="写し")
    assert [each.name for each in on_offer(state).written] == ["写し"]
    tapper.go("#/characters").tap("作成済みPCを追加").tap("pick-sheet2")
    assert tapper.state.pcs[1].is_open


@pytest.mark.parametrize("game_id", NAMES)
def test_players_hear_nothing_of_one_that_is_being_written(game_id):
    game = load_game(game_id)
    tapper = Tapper(game.state().enrol(game.character(name="客")), "#/scenario")
    tapper.tap("作成済みPCを追加").tap(of_game(game_id, "ja")[0].name).fill("名前", "内緒").fill(
        "メモ", "内緒"
    )
    tapper.press(next(each for each in tapper.controls() if each.name.endswith("を増やす")))
    tapper.tap("複製").tap("上へ").tap("削除")
    assert len(tapper.table.log.recent) == 7
    for viewer in ("players", "pc1"):
        tapper.device.seating.show_to(viewer)
        seat = tapper.device.seating.seat
        assert (seat.view.book_sheets, [*seat.entries()]) == ((), [])


def without_pcs(game_id):
    state = load_game(game_id).sample("ja")[1]
    return replace(state, characters=tuple(each for each in state.characters if not each.is_pc))


@pytest.mark.parametrize(("game_id", "count"), [("coc6", 4), ("coc7", 4), ("cthulhufica", 3), ("howling", 3)])
def test_stand_ins_forecast_as_the_same_pcs_would(game_id, count):
    game, counts = load_game(game_id), []
    for state in (game.sample("ja")[1], without_pcs(game_id)):
        forecast = Forecast(game, state, ForecastQuestion(party=count), 1)
        assert [*forecast.moves(15)]
        assert bool(forecast.stand_ins) != bool(state.pcs)
        counts.append([row.estimate for section in forecast.sections() for row in section.rows])
    assert counts[0] == counts[1]


@pytest.mark.parametrize("game_id", ["coc6", "coc7", "cthulhufica", "howling"])
def test_the_screen_says_who_stands_in_and_adds_nobody(game_id):
    tapper, names = Tapper(without_pcs(game_id), "#/forecast"), [pc.name for pc in of_game(game_id, "ja")]
    assert f"作成済みPC（{'、'.join(names)}）" in tapper.text
    assert f"作成済みPC（{'、'.join(names[:2])}）" in tapper.tap("2人").text
    tapper.finish_work(5).tap("forecast-stop").find("forecast")
    assert not tapper.state.pcs


def test_the_command_line_forecasts_a_scenario_file_with_its_own(tmp_path, capsys, monkeypatch):
    monkeypatch.setenv("LC_ALL", "ja_JP.UTF-8")
    text = (
        f"{TEXT}\n◆調査フェイズ（制限1ラウンド）\n■調査項目：桟橋\n指定技能：目星\n情報内容：足跡がある。\n"
    )
    (path := tmp_path / "a.json").write_bytes(write_scenario("coc6", from_text(text, "coc6").file))
    assert main(["forecast", str(path), "--json", "--seed", "1", "--pcs", "1"]) == 0
    result = json.loads(capsys.readouterr().out)
    assert "（久我 誠一郎）" in result["stand_ins"]
    assert result["low"] < 0.70 < result["high"]
    assert main(["forecast", str(path), "--pcs", "3"]) == 2
    assert "1から2まで" in capsys.readouterr().err
