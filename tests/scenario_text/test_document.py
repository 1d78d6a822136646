"""The document is kept as it was written, and only the game's labels, a stat block or a mark takes a copy."""

import json

import pytest

from support.scenario_texts import TEXTS, copies
from takumori.base.fields import PARAGRAPH_LIMIT
from takumori.base.records import replace
from takumori.engine.book import NO_PART, Book, Chapter, Handout, ScenarioFile
from takumori.engine.edits import write
from takumori.saves.scenario import write_scenario
from takumori.scenario.document import parts_of
from takumori.scenario.loading import blank_scenario
from takumori.scenario_text.scenarios import from_text, marks_for, to_text, with_mark

SWAMP = "題\n## 終盤\n### 沼男\n泥の怪物。\n#### セリフ例\n> うう\n"
SWAMP += "#### ステータス\nSTR:14 CON:12 POW:10 DEX:9 SIZ:13\n#### 技能\n殴打: 40% ダメージ: 1D6\n"


def read(text, game="coc6"):
    return from_text(text, game).file


def outline(text):
    return [(each.depth, each.name) for each in read(text).book.chapters]


def marked(file, game, name, mark):
    (chapter,) = (each for each in file.book.chapters if each.name == name)
    return with_mark(file, game, chapter.id, mark).file


@pytest.mark.parametrize(
    ("text", "headings"),
    [
        ("題\n◆第2章 港\n■桟橋\n潮。\n◆第3章", [(1, "題"), (2, "第2章 港"), (3, "桟橋"), (2, "第3章")]),
        (
            "題\n3.本編\n3.1.玄関\n暗い。\n3.2.居間\n4.結末",
            [(1, "題"), (2, "3.本編"), (3, "3.1.玄関"), (3, "3.2.居間"), (2, "4.結末")],
        ),
        ("# 港\n潮。\n### 倉庫\n# 丘\n風。", [(1, "港"), (2, "倉庫"), (1, "丘")]),
        (
            "題\n2日目\n朝。\nミドル2\n昼。\n3日目\n夜。",
            [(1, "題"), (2, "2日目"), (3, "ミドル2"), (2, "3日目")],
        ),
        (
            "---\ntags: a\n---\n# 校舎\n```\n# 日記\n```\n~~~~\n## 🔦廊下",
            [(1, ""), (1, "校舎"), (2, "🔦廊下")],
        ),
        ("-----\n港の話\n-----\n潮。\n\n1. 網\n2. 縄\n●甲\n●乙\n●丙", [(1, ""), (1, "港の話")]),
    ],
)
def test_headings_keep_their_numbers_and_depth(text, headings):
    assert outline(text) == headings
    assert to_text(read(text), "coc6") == text


def test_the_file_gives_every_sections_depth():
    chapters = json.loads(write_scenario("coc6", read(SWAMP)))["book"]["chapters"]
    assert [each["depth"] for each in chapters] == [1, 2, 3, 4, 4, 4]
    assert chapters[2]["text"] == "泥の怪物。"


@pytest.mark.parametrize(
    "text", ["題\n◆背景\n" + "長い話だ。\n" * 9000, "あ" * 50_000, "## 章\nあ\n" * 2500], ids=range(3)
)
def test_any_length_of_section_and_number_of_headings_is_kept(text):
    file = read(text, "howling")
    assert max(len(each.text) for each in file.book.chapters) <= PARAGRAPH_LIMIT
    assert to_text(from_text(write_scenario("howling", file), "howling").file, "howling") == text


@pytest.mark.parametrize("game", ["coc6", "coc7", "cthulhufica", "howling", "sengensho"])
@pytest.mark.parametrize(
    "text",
    [
        "## 台所\n鍋に指が浮いている。\n正気度喪失：0/1D3\n## 庭\n扉のSTRは20、耐久力は10。",
        "## 調査フェイズ\n### 書斎\n技能：〈目星〉\n成功：鍵がある。\n## シーン：脱出\n走る。",
        "## 駅の場面\n### 解説\n駅長が犯人だと気づかせる場面。\n### 描写\n改札は無人だ。\n技能：〈知覚〉\n難易度：8",
        "■情報収集\n●黒い車について\n〈情報：噂話〉7\n持ち主は市長だ。\n■クライマックス\n市長が来る。",
        "## エネミー\n### 戦闘の進め方\nSTR18との対抗ロールを行う。\n## NPC\n### 関係図\n略。",
        "## HO1についてのKP向け補足\n配らなくてよい。",
    ],
)
def test_an_ordinary_scenario_gains_nothing(game, text):
    file = copies(read(f"題\n{text}", game))
    blank = blank_scenario(game)
    assert write(file, ("mechanics" if blank.mechanics else "book", "name"), "") == blank


def test_a_stat_block_is_named_by_the_heading_that_names_it():
    file = read(SWAMP)
    (swamp,) = parts_of(file, file.book.chapters[2:3])
    assert file.sheets == (swamp,)
    assert (swamp.name, swamp.strength, swamp.notes) == ("沼男", 14, "泥の怪物。")
    assert [(each.name, each.own_chance, each.damage) for each in swamp.weapons] == [("殴打", 40, "1D6")]


@pytest.mark.parametrize(
    ("game", "text", "name", "count"),
    [
        (
            "coc6",
            "## 敵\n### 番人\nSTR14 CON12 POW10 DEX9 SIZ13\n装備: 斧（40%、1D8）、槍（30%、1D6）",
            "番人",
            1,
        ),
        ("coc6", "■沼男\n泥だ。\n■ステータス\nSTR14 CON12\n■庭\n静かだ。", "沼男", 1),
        ("coc6", "## 地下室\n暗い。\n骨がある。\n\n食屍鬼×2\nSTR14 CON12", "食屍鬼", 2),
        ("cthulhufica", "■館長\nバースター\nHP40 行動値7", "館長", 1),
        ("cthulhufica", "◆エネミー\n■敵\nHP30 行動値5", "敵", 1),
        ("howling", "◆エネミー\n狼 HP2D6 行動値7", "狼", 1),
        ("howling", "狼×3\xa0HP15", "狼", 3),
        ("howling", "●狼×3 HP15 行動値7", "狼", 3),
    ],
)
def test_one_stat_block_is_one_sheet(game, text, name, count):
    assert [(each.name, each.copies) for each in read(f"題\n{text}", game).sheets] == [(name, count)]


@pytest.mark.parametrize(
    "text",
    [
        "◆秘匿ハンドアウト\nHO1 犯人\n狼の子だ。",
        "■HO1（秘匿）\n狼の子だ。",
        "■HO1 猟師\n山に住む。\n出自：狼の子だ。",
        *(f"HO1 猟師：山に住む{stop}秘密：狼の子だ。" for stop in "．.…♪"),
        *(
            f"■HO1 猟師\n山に住む。\n{mark}{gap}狼の子だ。"
            for mark in ("≪秘匿≫", "『秘密』", "↓秘匿↓", "裏HO", "🔒秘密")
            for gap in "\n "
        ),
    ],
)
def test_what_is_not_known_to_be_public_is_secret(text):
    (handout,) = read(f"題\n{text}").book.handouts
    assert "狼" in handout.secret
    assert not {"狼", "犯"} & {*handout.name, *handout.text}


def test_a_handout_keeps_its_header():
    (handout,) = read(
        "題\n■ハンドアウト\nPC①用ハンドアウト\nロイス：田中\nカヴァー：学生\n\n君は転校生だ。"
    ).book.handouts
    assert handout.text == "ロイス：田中\nカヴァー：学生\n\n君は転校生だ。"


@pytest.mark.parametrize(
    "heading",
    [
        "■地下室　非公開",
        "■地下室（シークレット）",
        "■地下室（KPのみ）",
        "■地下室（夜になったら）",
        "■非公開の項目\n●地下室",
    ],
)
def test_an_item_is_hidden_by_any_mark_that_may_mean_so(heading):
    (item,) = (
        read(f"題\n◆調査フェイズ\n{heading}\n指定技能：〈目星〉\n・犯人は執事\n情報内容：骨。")
        .mechanics.phases[0]
        .items
    )
    assert (item.name, item.hidden, item.skills) == ("地下室", True, ("目星",))


@pytest.mark.parametrize(
    "start", ["・項目名：噂", "調査項目1：噂", "調査項目①「噂」", "▼オープンデータ\n・項目名\n噂"]
)
def test_an_item_in_the_rules_own_words(start):
    (item,) = (
        read(f"題\n◆調査フェイズ\n{start}\n・指定技能：〈図書館〉\n・情報内容：閉鎖された。")
        .mechanics.phases[0]
        .items
    )
    assert (item.name, item.skills, item.content) == ("噂", ("図書館",), "閉鎖された。")


def test_prose_with_no_label_stays_off_the_board():
    (scene,) = (
        read("題\n◆調査フェイズ\n◆スポットシーン：洞\n黒幕が出る場面。\n描写：暗い。")
        .mechanics.phases[0]
        .scenes
    )
    assert (scene.text, scene.notes) == ("暗い。", "黒幕が出る場面。")


def test_a_ward_with_its_secrets_in_a_section_of_their_own():
    file = read((TEXTS / "ward.txt").read_text("utf-8"))
    (phase,) = file.mechanics.phases
    assert [bool(each.text and each.secret) for each in file.book.handouts] == [True, True]
    assert (phase.rounds, [each.hidden for each in phase.items]) == (4, [False, False, True, False, True])
    assert [each.name for each in file.sheets] == ["院長"]
    assert "生きている" not in phase.items[0].content


def test_a_birdcage_with_a_modifier_that_has_no_label():
    file = read((TEXTS / "birdcage.txt").read_text("utf-8"))
    (phase,), (bird,), (slot,) = file.mechanics.phases, file.sheets, file.mechanics.slots
    assert [bool(each.text and each.secret) for each in file.book.handouts] == [True, True]
    assert [each.hidden for each in phase.items] == [False, False, True, True, True]
    assert [(each.amount, each.slot) for each in phase.items[0].modifiers] == [(20, slot.id)]
    assert (phase.scenes[0].monsters, bird.copies) == ((bird.id,), 2)
    assert [(each.sheet, each.armour) for each in phase.items[1].penalty] == [(bird.id, 2)]


def test_a_marked_section_is_a_quest_with_its_check_and_its_words_as_the_secret():
    file = read(
        "題\nHO1 刑事：君は刑事だ。\n■情報収集\n●黒い車について\n〈情報：噂話〉7\n持ち主は市長だ。",
        "cthulhufica",
    )
    after = marked(file, "cthulhufica", "黒い車について", "quest")
    (quest,) = after.mechanics.quests
    assert (quest.name, quest.text, quest.speciality, quest.target) == ("黒い車について", "", "噂話", 7)
    assert quest.secret == "持ち主は市長だ。"
    assert after.book.handouts == file.book.handouts
    assert copies(marked(after, "cthulhufica", "黒い車について", NO_PART)) == copies(file)


@pytest.mark.parametrize("game", ["coc6", "coc7", "cthulhufica", "howling", "sengensho"])
def test_every_mark_makes_one_part_and_outlasts_a_revision(game):
    text = "題\n## 書斎\n〈目星〉で日記が見つかる。\n## 庭\n静かだ。"
    for mark in marks_for(game):
        file = marked(read(text, game), game, "書斎", mark)
        revised = from_text(text.replace("## 書斎", "## 玄関\n暗い。\n## 書斎"), game, file).file
        assert [each.name for each in parts_of(revised, revised.book.chapters)][-1] == "書斎"
        assert copies(revised) == copies(file)


@pytest.mark.parametrize("name", ["沼男", "ステータス"])
def test_a_stat_block_is_unmarked_at_either_heading(name):
    assert not marked(read(SWAMP), "coc6", name, NO_PART).sheets


def test_a_revision_changes_only_what_its_text_changed():
    text = SWAMP + "## ハンドアウト\nHO1 猟師：山に住む。\nHO2 医師：町に住む。\n"
    file = write(read(text), ("sheets", "sheet1", "dexterity"), 3)
    kept, own = replace(file.book.handouts[0], picture="a" * 64), Handout("paper9", "地図", "北に沼。")
    file = write(file, ("book", "handouts"), (kept, own))
    revised = from_text(text.replace("STR:14", "STR:16"), "coc6", file).file
    assert (revised.sheets[0].strength, revised.sheets[0].dexterity) == (16, 3)
    assert revised.book.handouts == (kept, own)
    assert to_text(file, "coc6").startswith(text)
    assert from_text(text, "coc6", file, whole=True).file.book.handouts == (kept,)


def test_a_copy_that_was_deleted_comes_back_by_a_mark():
    file = replace(read(SWAMP), sheets=())
    assert [each.name for each in marked(file, "coc6", "沼男", "sheet").sheets] == ["沼男"]


def test_a_scenario_from_before_documents_is_marked_and_edited_without_loss():
    chapters = (
        Chapter("chapter1", "序", "雨だ。\n■日記\n濡れている。"),
        Chapter("chapter2", "狼", "肉体5 HP20"),
    )
    file = ScenarioFile(book=Book("森", chapters, (Handout("paper1", "地図", "北。", "南。"),)))
    after = marked(file, "howling", "狼", "sheet")
    assert (after.name, after.book.handouts, after.sheets[0].hp) == ("森", file.book.handouts, 20)
    edited = from_text(to_text(file, "howling").replace("北。", "東。"), "howling", file, whole=True).file
    assert edited.book.handouts == (Handout("paper1", "地図", "東。", "南。"),)
    assert "雨だ。\n■日記\n濡れている。" in to_text(edited, "howling")


def test_a_name_that_speaks_of_the_culprit_is_still_an_item():
    (phase,) = read(
        "題\n◆調査フェイズ\n■犯人の足取り\n指定技能：追跡\n■二日目\n■執事の正体\n指定技能：心理学"
    ).mechanics.phases
    assert [each.name for each in phase.items] == ["犯人の足取り", "執事の正体"]


@pytest.mark.parametrize(
    "path", sorted((TEXTS.parents[1] / "saves/96f5219-texts").glob("*.txt")), ids=lambda path: path.stem
)
def test_a_text_that_a_release_exported_gives_what_its_file_does(path):
    game = path.stem.partition("-")[0]
    old, new = (copies(read(each.read_text("utf-8"), game)) for each in (path.with_suffix(".json"), path))
    assert to_text(new, game) == to_text(old, game)


@pytest.mark.parametrize(
    "text",
    [
        "■HO1（秘匿）\n犯人だ。\n■HO1 真相\n双子だ。\n■HO1 刑事\n刑事だ。",
        "◆秘匿ハンドアウト\nHO1\n犯人だ。\n◆公開ハンドアウト\nHO1 刑事\n刑事だ。",
    ],
)
def test_a_secret_side_may_come_before_its_front(text):
    assert read(f"題\n{text}").book.handouts == (Handout("paper1", "HO1 刑事", "刑事だ。", "犯人だ。"),)


def test_a_clue_that_is_called_a_handout_is_one_beside_the_players_own():
    file = read("題\n## ハンドアウト\n1枠 記者\n君は記者だ。\n## 書斎\n暗い。\n### Handout #3\n手紙の文面。")
    assert [each.text for each in file.book.handouts] == ["君は記者だ。", "手紙の文面。"]
