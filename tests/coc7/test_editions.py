"""Which edition a scenario is for, and what becomes of the other's stat blocks."""

import pytest

from scenario.test_pasting import fresh, paste
from support.scenario_texts import copies, read_back
from support.tapper import Tapper
from takumori.base.records import replace
from takumori.cli import main
from takumori.engine.game import load_game
from takumori.saves.scenario import write_scenario
from takumori.scenario.document import source_of
from takumori.scenario.loading import scenario_of
from takumori.scenario_text.scenarios import from_text, to_text
from takumori.scenario_text.which_game import game_of_text

SIXTH = "STR14 CON10 SIZ16 INT13 POW11 DEX12 HP13"
SEVENTH = "STR70 CON50 SIZ80 INT65 POW55 DEX60 HP13"
GOD = "STR120 CON200 SIZ100 INT15 POW35 DEX30 HP150"
"""Of the 6th by its HP, and of the 7th by its looks."""
NOTICE = "PUBLISHED BY KADOKAWA CORPORATION 「クトゥルフ神話TRPG」「新クトゥルフ神話TRPG」"
DEX = {"coc6": 12, "coc7": 60}
both = pytest.mark.parametrize("game", DEX)


def story(block="", words=""):
    return f"潮の宿\n{words}\n◆導入\n嵐の夜、岬の宿に着く。女将は何も語らない。\n◆敵\n■半魚人\n{block}\n"


def sheets(text, game):
    return from_text(text, game).file.sheets


@pytest.mark.parametrize(
    ("block", "words", "told"),
    [
        (SIXTH, "", "coc6"),
        (SEVENTH, "", "coc7"),
        ("ＳＴＲ：７０　ＣＯＮ：５０　ＤＥＸ：６０", "", "coc7"),
        ("STR140 CON110 SIZ210 INT42 POW42 DEX21 HP160", "", "coc6"),
        ("STR10 CON15 SIZ5 POW35 DEX90", "", "coc7"),
        (f"{SIXTH}\n近接戦闘 50%(25/10) ダメージ 1D6", "", "coc6"),
        ("HP20 ビルド：5", "", "coc7"),
        ("", "新クトゥルフ神話TRPG対応。", "coc7"),
        ("", "ハードの〈目星〉に、ボーナス・ダイス。", "coc7"),
        ("", "〈CON〉ロールを行う。", "coc7"),
        ("", "POW×5か〈忍び歩き〉。", "coc6"),
        ("", "7版には非対応。6版用です。", "coc6"),
        (SIXTH, "新クトゥルフ神話TRPG（7版）には対応していません。", "coc6"),
        (SIXTH, NOTICE, "coc6"),
        (SEVENTH, "7版用。\n原案は6版。POW×5。", "coc7"),
        (SIXTH, "新クトゥルフ神話TRPG", ""),
        (SEVENTH, "第６版", ""),
        (SEVENTH, "POW×5と抵抗表を使う。", ""),
        (f"{SEVENTH}\n■犬\n{SIXTH}\n■猫\n{SIXTH}", "", ""),
    ],
)
@pytest.mark.parametrize("open_game", ["", *DEX])
def test_the_numbers_come_first_and_a_disagreement_is_asked(block, words, told, open_game):
    assert game_of_text(story(block, words), open_game) == told


@both
def test_a_text_with_no_sign_or_with_both_blocks_stays_at_its_table_and_is_otherwise_asked(game):
    for text in (story(), story(f"{SIXTH}\n{SEVENTH}")):
        assert (game_of_text(text, game), game_of_text(text)) == (game, "")


def test_a_block_of_the_7th_gives_all_its_figures():
    block = (
        f"{SEVENTH}\nDB：+1D4 ビルド：－１ 移動率：8／泳ぐ10 幸運：45\n1ラウンドの攻撃回数：2\n"
        "近接戦闘 50％（25／10） ダメージ 1D6＋DB\n回避 30 (15/6)\n装甲：1ポイントの鱗"
    )
    (it,) = sheets(story(block), "coc7")
    assert (it.build, it.own_move, it.luck, it.attacks, it.value("回避"), it.armour) == (-1, 8, 45, 2, 30, 1)
    assert [(each.name, each.own_chance, each.damage) for each in it.weapons] == [("近接戦闘", 50, "1D6+DB")]


def test_a_gun_in_a_block_is_a_firearm_and_one_made_in_forms_reads_back_as_it_was():
    block = f"{SEVENTH}\n.38口径リボルバー 40% 1D10\n射撃（拳銃） 40% 1D8\n散弾銃 30% 4D6/2D6\nかぎ爪 30% 1D6"
    file = copies(from_text(story(block), "coc7").file)
    (it,) = file.sheets
    kinds = [(each.is_firearm, each.impales) for each in it.weapons]
    assert kinds == [(True, True), (True, True), (True, False), (False, False)]
    toy = replace(file, sheets=(replace(it, weapons=(replace(it.weapons[0], skill="", impales=False),)),))
    assert read_back(toy, "coc7") == toy


@pytest.mark.parametrize(
    ("name", "damage", "read"),
    [
        ("サブマシンガン", "1D10", ("1D10", True, True)),
        ("グロック17", "1D10", ("1D10", True, True)),
        (".45オート", "1D10＋2", ("1D10+2", True, True)),
        ("12-gauge shotgun", "4D6", ("4D6", True, False)),
        ("ライフルの銃床", "1D6＋DB", ("1D6+DB", False, False)),
        ("銃床で殴る", "1D6", ("1D6", False, False)),
        ("AK-47", "2D6+1", ("2D6+1", True, True)),
        ("ワルサーP38", "1D10", ("1D10", True, True)),
        ("ボウガン", "1D8+2", ("1D8+2", True, False)),
        ("弓", "1D6＋½DB", ("1D6+DB/2", True, False)),
        ("槍", "1D8+1（貫通）", ("1D8+1", False, True)),
        ("槌", "1D8（貫通しない）", ("1D8", False, False)),
        ("酸の唾", "1D6、射程10m", ("1D6", True, False)),
        ("触手", "1D6+DB 射程10m", ("1D6+DB", False, False)),
        ("ナイフ", "1D4 射程1m", ("1D4", False, False)),
        ("弓なりの爪", "1D6+DB", ("1D6+DB", False, False)),
        *(("槍", f"1D8 貫通{denied}", ("1D8", False, False)) for denied in ("不可", "無し", "力は低い")),
        *(
            ("拳銃", f"1D10 {unfit}", ("1D10", True, True))
            for unfit in ("故障150", "攻撃回数0", "射程100000m", "装弾数99999")
        ),
        ("スタンガン", "1D3", ("1D3", False, False)),
        ("ナイフ（貫通）", "1D4＋DB", ("1D4+DB", False, True)),
        *(("石", f"1D4＋{half}", ("1D4+DB/2", False, False)) for half in ("½DB", "DBの半分", "DB／2")),
    ],
)
def test_an_attack_of_a_block(name, damage, read):
    (it,) = sheets(story(f"{SEVENTH}\n{name} 50%（25／10）、ダメージ {damage}"), "coc7")
    assert [(each.damage, each.is_firearm, each.impales) for each in it.weapons] == [read]


@pytest.mark.parametrize(
    ("line", "attacks", "details"),
    [
        ("拳銃 50% ダメージ 1D10（攻撃回数3）", 1, (3, None, None, None)),
        ("拳銃 50% ダメージ 1D10 攻撃回数 3", 1, (3, None, None, None)),
        ("光線器 50% ダメージ 1D10、射程15m、攻撃回数1(3)、装弾数6、故障100", 1, (3, 15, 6, 100)),
        ("拳銃 50% 1D10（故障ナンバー：９８／装弾数：８発／射程：２０ｍ）", 1, (1, 20, 8, 98)),
        ("角 50% ダメージ 1D6（貫通） 攻撃回数 2", 2, (1, None, None, None)),
        ("かぎ爪 50% ダメージ 1D6 攻撃回数 2", 2, (1, None, None, None)),
        ("拳銃 50% ダメージ 1D10\n攻撃回数 2", 2, (1, None, None, None)),
    ],
)
def test_what_follows_a_guns_damage_is_the_guns_and_not_its_owners(line, attacks, details):
    file = copies(from_text(story(f"{SEVENTH}\n{line}"), "coc7").file)
    (it,) = file.sheets
    assert it.attacks == attacks
    assert [(each.shots, each.range, each.ammunition, each.malfunction) for each in it.weapons] == [details]
    assert read_back(file, "coc7") == file


@pytest.mark.parametrize("line", ["組みつき（mnvr） 50% (25/10)", "押さえ込み(マヌーバー): 50%"])
def test_a_marked_manoeuvre_is_an_attack_though_it_has_no_damage(line):
    (it,) = sheets(story(f"{SEVENTH}\n{line}"), "coc7")
    assert [(each.own_chance, each.is_manoeuvre) for each in it.weapons] == [(50, True)]


def test_a_gun_whose_damage_goes_by_range_is_pointed_out():
    findings = from_text(story(f"{SEVENTH}\n散弾銃 30% 4D6/2D6"), "coc7").findings
    assert any("「散弾銃」のダメージ" in each.text.render("ja") for each in findings)


def test_a_speed_in_water_is_no_skill():
    (it,) = sheets(story(f"{SEVENTH}\n移動：8／水泳10"), "coc7")
    assert (it.own_move, it.skills, "水泳10" in it.notes) == (8, (), True)


def test_the_smallest_of_the_7th_loads_at_a_table_of_the_6th():
    tapper = paste(fresh("coc6"), story("STR2 CON25 SIZ5 DEX70 HP3"))
    (it,) = tapper.tap("coc6").tap("import-confirm").reload().state.book_sheets
    assert it.characteristics() == {"STR": 1, "CON": 5, "DEX": 14, "SIZ": 1}


def test_a_block_of_the_6th_is_converted_up():
    block = "STR8 CON10 SIZ8 POW11 EDU21 HP9 DB-1D4\n技能：忍び歩き40% 隠れる60% 化学30% 目星45%"
    (it,), findings = (reading := from_text(story(block), "coc7")).file.sheets, reading.findings
    assert it.characteristics() == {"STR": 40, "CON": 50, "POW": 55, "SIZ": 40, "EDU": 93}
    assert (it.hp, it.damage_bonus, it.luck) == (9, "-1", 55)
    assert {each.name: it.total(each) for each in it.skills} == {"隠密": 60, "科学（化学）": 30, "目星": 45}
    (said,) = (each.text.render("ja") for each in findings if each.kind == "converted")
    assert "STR8 " in said
    assert "STR40 " in said
    assert "STR8 " in it.notes
    assert source_of(reading.file.book.chapters) == story(block)


def test_a_block_of_the_7th_is_converted_down():
    block = "STR42 CON50 SIZ2 DEX63 DB-2\n技能：隠密40% 威圧30% 科学（化学）20% 近接戦闘（格闘）55%"
    (it,) = sheets(story(block), "coc6")
    assert (it.characteristics(), it.damage_bonus) == ({"STR": 8, "CON": 10, "DEX": 13, "SIZ": 1}, "-1D6")
    assert [it.value(each) for each in ("忍び歩き", "威圧", "化学", "こぶし")] == [40, 30, 20, 55]


@both
@pytest.mark.parametrize(
    "printed",
    [
        "■半魚人（6版）\n{0}\n{2}\n■半魚人（7版）\n{1}",
        "■半魚人\n7版：{1}\n6版：{0}\n{2}",
        "■半魚人\n【６版】\n{0}\n【７版】\n{1}\n{2}",
        "■半魚人\n＜クトゥルフ神話TRPG＞\n{0}\n＜新クトゥルフ神話TRPG＞\n{1}\n{2}",
        "■半魚人\n{1}\n{0}\n{2}",
        "■半魚人\n{1}\n{2}\n◆結末\n夜が明ける。\n◆6版用データ\n■半魚人\n{0}",
        "◆調査フェイズ\n■浜\n指定技能：目星\n◆スポットシーン：海\n半魚人（6版） {0}\n半魚人（7版） {1}\n{2}",
    ],
)
def test_of_two_printed_blocks_the_tables_own_is_taken_once(game, printed):
    file, findings = from_text("題\n◆敵\n" + printed.format(SIXTH, SEVENTH, "かぎ爪25% 1D6"), game)
    assert [(each.name, each.dexterity, len(each.weapons)) for each in file.sheets] == [
        ("半魚人", DEX[game], 1)
    ]
    assert "converted" not in {each.kind for each in findings}
    assert all(scene.monsters == ("sheet1",) for phase in file.mechanics.phases for scene in phase.scenes)


def test_an_npc_stays_hidden_if_either_of_its_blocks_says_so():
    (it,) = sheets(f"題\n◆敵\n■半魚人\n{SIXTH}\n■半魚人（非公開）\n{SEVENTH}", "coc7")
    assert it.hidden


def test_a_block_that_may_be_eithers_goes_by_the_text_or_by_a_line_under_it_and_says_so():
    def read(block, words=""):
        file, findings = from_text(story(block, words), "coc7")
        return file.sheets[0].dexterity, any("数値の版" in each.text.render("ja") for each in findings)

    assert read(GOD) == (150, True)
    assert read(GOD, "7版用") == (30, True)
    assert read(f"{GOD}\n数値の版：７版") == (30, False)


@both
def test_an_export_keeps_odd_numbers_and_is_converted_for_the_other_edition(game):
    (other,) = DEX.keys() - {game}
    file = from_text(story(SIXTH), game).file
    odd = copies(
        replace(file, sheets=(replace(sheets(story(SIXTH), game)[0], dexterity=DEX[other], size=5),))
    )
    assert read_back(odd, game) == odd

    def foes(scenario):
        return [foe.dexterity for scene in scenario.mechanics.phases[0].scenes for foe in scene.foes]

    own, theirs = (scenario_of(load_game(each).sample("ja")[1]) for each in (game, other))
    assert foes(from_text(to_text(theirs, other), game).file) == foes(own) != []


@both
def test_a_scenario_of_the_other_edition_leads_to_its_own_table_unless_the_gm_chooses_this_one(game):
    (other,) = DEX.keys() - {game}
    text = story({"coc6": SIXTH, "coc7": SEVENTH}[other])
    tapper = paste(fresh(game), text)
    assert f"{other[-1]}版のシナリオです" in tapper.find("edition").text
    assert tapper.tap("import-confirm").state.game_id == other

    tapper = paste(fresh(game), text).tap(game).reload()
    assert "1体を換算" in tapper.find("import-confirm").text
    state = tapper.tap("import-confirm").state
    assert (state.game_id, state.book_sheets[0].dexterity) == (game, DEX[game])

    revised = text.replace("DEX12", "DEX15").replace("DEX60", "DEX75")
    state = paste(tapper, revised).tap("import-confirm").state
    assert [each.dexterity for each in state.book_sheets] == [DEX[game] * 5 // 4]
    assert state.game_id == game
    assert "edition" in tapper.go("#/scenario/text").html


@pytest.mark.parametrize("open_game", ["", *DEX])
def test_nothing_can_be_loaded_until_a_disagreement_is_answered(open_game):
    tapper = paste(fresh(open_game) if open_game else Tapper(), story(SIXTH, "7版用のシナリオ"))
    assert all(
        each in tapper.find("edition").text for each in ("どちらの版", "6版の数値：STR14", "7版を示す言葉")
    )
    assert "import-confirm" not in tapper.html
    assert tapper.tap("coc7").tap("import-confirm").state.book_sheets[0].dexterity == 60


def test_a_text_of_the_tables_own_edition_has_no_card_until_another_is_typed_over_it():
    tapper = paste(fresh("coc7"), story(SEVENTH))
    assert 'data-testid="edition"' not in tapper.html
    assert "6版のシナリオです" in tapper.fill("import-text", story(SIXTH)).find("edition").text


def test_a_file_of_the_other_edition_can_be_converted_for_the_open_table():
    data = write_scenario("coc7", from_text(story(SEVENTH), "coc7").file)
    tapper = fresh("coc6").go("#/import").fill("import-file", ("a.json", data))
    state = tapper.tap("convert-file").tap("import-confirm").state
    assert (state.game_id, state.book_sheets[0].dexterity) == ("coc6", 12)


def test_a_pasted_monster_comes_converted_to_the_open_table():
    state = paste(Tapper.sample("coc6"), f"半魚人 {SEVENTH}").tap("import-confirm").state
    assert (state.game_id, state.characters[-1].dexterity) == ("coc6", 12)


def test_a_revision_converts_a_sheet_that_was_stored_as_it_stood():
    file = from_text(story(SEVENTH), "coc6").file
    stood = replace(
        file.sheets[0], strength=70, constitution=50, size=80, dexterity=60, notes="", picture="a"
    )
    (it,) = from_text(
        story(SEVENTH.replace("STR70", "STR75")), "coc6", replace(file, sheets=(stood,))
    ).file.sheets
    assert (it.strength, it.dexterity, it.picture) == (15, 12, "a")


def test_the_command_line_tells_asks_and_warns(tmp_path, capsys, monkeypatch):
    def run(text, *more):
        (path := tmp_path / "a.txt").write_bytes(text.encode())
        return main(["scenario", str(path), "--to", "json", *more]), *capsys.readouterr()

    monkeypatch.setenv("LC_ALL", "en_GB.UTF-8")
    status, out, _ = run(story(SEVENTH))
    assert (status, '"game": "coc7"' in out, run(out)[1] == out) == (0, True, True)
    assert "empty" in run("\n")[2]
    status, out, err = run(story(SIXTH, "7版用"))
    assert (status, out, "--game" in err, "STR14" in err) == (2, "", True, True)
    status, out, err = run(story(SEVENTH), "--game", "coc6")
    assert (status, '"dexterity": 12' in out, "warning" in err, "DEX60" in err) == (0, True, True, True)
