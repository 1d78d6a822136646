"""Sheets unlike the samples: adjusted, half filled in, or awkwardly named."""

import json
import re
from pathlib import Path

import pytest

from support.tapper import Tapper
from takumori.base.errors import Error
from takumori.base.records import replace
from takumori.engine.game import load_game
from takumori.engine.registry import NAMES
from takumori.exchange.bcdice import for_bcdice
from takumori.exchange.characters import export_piece, import_character
from takumori.exchange.reading import read_anything

SITES = Path(__file__).with_name("sites")


def site(name, *changes):
    text = (SITES / name).read_text(encoding="utf-8")
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    return text


def hokanjo(**changes):
    return json.dumps(json.loads(site("hokanjo-json6.json")) | changes)


def imported(text, present=None):
    return import_character(read_anything(text)[0], "coc6", present)


def said(texts):
    return " ".join(text.render("ja") for text in texts)


def paste(tapper, text):
    return tapper.go("#/import").fill("import-text", text).tap("import-preview")


@pytest.mark.parametrize(
    ("text", "guess"),
    [
        (hokanjo(SAN_Left="", NP11="72"), 72),
        (site("hokanjo-text6.txt", ("SAN：61/99", "SAN：/99")), 70),
        (site("iachara-text6.txt", ("正気度 58 / 96", "正気度  / 96")), 65),
    ],
    ids=["json", "text", "iachara"],
)
def test_a_blank_san_is_a_guess_and_overwrites_nothing(text, guess):
    sheet, _, report = imported(text)
    assert f"現在のSANが書かれていないため、{guess}" in said(report.guessed)
    assert (sheet.san, "SAN" in said(report.understood), "SAN" in sheet.notes) == (guess, False, False)
    assert imported(text, replace(sheet, id="pc1", own_san=31)).character.san == 31


def test_a_blank_total_is_the_value_as_rolled():
    sheet = imported(hokanjo(NP1="", NA1="17", NP2="16")).character
    assert (sheet.strength, sheet.constitution) == (17, 16)


@pytest.mark.parametrize(
    "text",
    [
        hokanjo(NP12="80", NP13="45", NP14="90", dmg_bonus="+1d6"),
        site(
            "hokanjo-text6.txt",
            ("ｱｲﾃﾞｱ:75", "ｱｲﾃﾞｱ:80"),
            ("幸 運:70", "幸 運:45"),
            ("知 識:99", "知 識:90"),
            ("ダメージボーナス：0", "ダメージボーナス：+1d6"),
        ),
        site(
            "iachara-text6.txt",
            ("幸運        65", "幸運        45"),
            ("知識        85", "知識        90"),
            ("DB +0", "DB +1D6"),
        ),
    ],
    ids=["json", "text", "iachara"],
)
def test_adjusted_rolls_and_a_damage_bonus_are_kept(text):
    sheet = imported(text).character
    assert [sheet.value(name) for name in ("アイデア", "幸運", "知識")] == [80, 45, 90]
    assert sheet.variables()["DB"].upper() == "+1D6"


def iachara_weapon(*cells):
    row = "猟銃".ljust(18) + "".join(cell.rjust(14) for cell in cells)
    return site("iachara-text6.txt", ("\n文鎮", f"\n{row}\n文鎮"))


def hokanjo_weapon(row):
    return site("hokanjo-text6.txt", ("\n護身用の銃", f"\n猟銃　{row}\n護身用の銃"))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            iachara_weapon("50", "2D6+4", "110m", "1/2", "5", "12", "00"),
            ("2D6+4", 5, 100, "射程 110m、攻撃回数 1/2、耐久力 12"),
        ),
        (iachara_weapon("50", "2D6", "", "1", "", "", "98"), ("2D6", None, 98, "攻撃回数 1")),
        (
            hokanjo_weapon("50　4D6/2D6/1D6　10m　1　2　12　/ 父の形見"),
            ("4D6", 2, None, "4D6/2D6/1D6、射程 10m、攻撃回数 1、耐久力 12、父の形見"),
        ),
        (hokanjo_weapon("50％　1D8 + 1　15m　6　/"), ("1D8+1", None, None, "15m、6")),
        (
            hokanjo(arms_name=["猟銃"], arms_hit=["50"], arms_range=["15m"], arms_last_shot=["6"]),
            ("1D10", 6, None, "射程 15m"),
        ),
    ],
    ids=["full", "aligned", "shotgun", "ambiguous", "json"],
)
def test_a_weapon_keeps_its_other_columns(text, expected):
    gun = imported(text).character.weapons[2]
    assert (gun.name, gun.own_chance) == ("猟銃", 50)
    assert (gun.damage.upper(), gun.ammunition, gun.malfunction, gun.text) == expected


def test_a_converters_own_skill_is_a_skill():
    text = site(
        "udonarium-converter.xml",
        ('<data name="回避">', '<data name="古書鑑定">63</data><data name="回避">'),
        ("CC&lt;={回避}", "CC&lt;={古書鑑定}  :古書鑑定\nCC&lt;={回避}"),
    )
    sheet = imported(text).character
    assert (sheet.value("古書鑑定"), "古書鑑定" in sheet.notes) == (63, False)


@pytest.mark.parametrize(
    "lines",
    ["CC<=55 STR\nCC<=50 こぶし", "CC<=55 STR\nCCB<=40 回避", "CC<=55 STR×5", "CC<=30 威圧\n自然に射撃する"],
)
def test_a_sixth_edition_palette_is_not_taken_for_the_seventh(lines):
    assert imported(f"{lines}\nCC<=60 目星").character.value("目星") == 60


@pytest.mark.parametrize(
    "abilities",
    [
        "STR:9 CON:11\nPOW:13 DEX:12",
        "STR CON POW DEX\n9 11 13 12",
        "【肉体】4 【感覚】2\n【精神】1 【社会】2",
    ],
)
def test_an_unknown_sheet_is_no_palette_for_the_dice_in_its_memo(abilities):
    with pytest.raises(Error, match=r"Cocofolia|ココフォリア"):
        read_anything(f"名前 灰谷\n{abilities}\nメモ\n1D6 お守り")
    assert read_anything(f"{abilities}\n1D6 お守り\n2D6 力\n3D6 技")[0].palette


@pytest.mark.parametrize("name", ["iachara-text6.txt", "hokanjo-text6.txt"])
def test_trailing_and_no_break_spaces_make_no_difference(name):
    text = site(name)
    assert imported(text.replace(" ", "\xa0").replace("\n", "  \r\n")).character == imported(text).character


def test_only_a_true_namesake_is_overwritten():
    def count_after(name):
        tapper = paste(Tapper(), hokanjo(pc_name="狂信者（男）")).tap("import-to-table").tap("import-confirm")
        return len(paste(tapper, hokanjo(pc_name=name)).tap("import-confirm").state.characters)

    assert (count_after("狂信者（女）"), count_after("狂信者 (男)")) == (2, 1)


def test_a_links_preview_has_the_values_that_equal_a_blank_sheets():
    state = load_game("coc6").state().enrol(load_game("coc6").character(name="甲"))
    sender = Tapper(state, "#/characters/pc1").tap("その他の操作").tap("書き出す").tap("リンクをコピー")
    assert "SIZ 13" in Tapper(route="#" + sender.platform.copied.partition("#")[2]).text


@pytest.mark.parametrize("name", sorted({path.name for path in SITES.iterdir()} - {"expected.json"}))
def test_a_sheet_chosen_under_backups_is_called_a_sheet(name):
    tapper = Tapper(route="#/tables").fill("import-backup", (name, (SITES / name).read_bytes()))
    assert "バックアップではなく" in tapper.html


def test_a_file_name_holds_no_control_character():
    state = load_game("coc6").state().enrol(load_game("coc6").character(name="甲\x07\x85\u202e/乙"))
    tapper = Tapper(state, "#/characters/pc1").tap("その他の操作").tap("書き出す").tap("ユドナリウム")
    assert re.fullmatch(r"甲_乙-[-\d]+\.zip", tapper.platform.files[-1][0])


@pytest.mark.parametrize("game_id", NAMES)
def test_no_name_on_a_sheet_becomes_palette_syntax(game_id):
    def renamed(thing):
        fields = [each for each in ("name", "skill", "speciality") if not getattr(thing, each, "").isascii()]
        return replace(thing, **{each: f"{getattr(thing, each)}{{0}} :HP-5" for each in fields})

    state = load_game(game_id).sample("ja")[1]
    for sheet in state.characters:
        lists = ("skills", "weapons", "powers", "moves", "combos", "specialities", "gear", "items")
        named = {each: tuple(map(renamed, getattr(sheet, each))) for each in lists if each in vars(sheet)}
        palette = export_piece(replace(sheet, palette="", **named), game_id, state.settings).palette
        assert not re.findall(r".*(?:\{0\}| :HP).*", palette)


@pytest.mark.parametrize("label", ["目星★", "#目星", "目星※成長済み", "目星ロール 成功で情報"])
def test_a_marked_skill_is_that_skill(label):
    sheet = imported(f"CCB<=72 {label}").character
    assert [(skill.name, sheet.total(skill)) for skill in sheet.skills] == [("目星", 72)]


def test_brackets_that_may_be_a_remark_are_pointed_out():
    guessed = said(imported("CCB<=72 目星（成長）\nCCB<=45 芸術（俳句）").report.guessed)
    assert ("目星は25のまま" in guessed, "芸術" in guessed) == (True, False)


@pytest.mark.parametrize(
    ("game_id", "line", "rewritten"),
    [("howling", "x2 {肉体}HW 力", "x2 {肉体}B6>=4 力"), ("sengensho", "ｘ２　SGSC + 3 力", "x2 2D6+3 力")],
)
def test_a_repeated_command_is_rewritten_for_bcdice_too(game_id, line, rewritten):
    assert for_bcdice(line, game_id) == rewritten


@pytest.mark.parametrize("in_a_piece", [False, True])
@pytest.mark.parametrize(
    "line",
    [
        "【目星】CCB<=72",
        "目星 CCB<=72",
        "目星：ＣＣＢ＜＝７２",
        "目星1d100<=72",
        "目星→CCB<=72",
        "「目星」CCB<=72",
        "目星 CCB<=72 (成長済み)",
        "<目星> CCB <= 72",
        "【目星】CCB<=72 成長済み",
        "CCB<=72 (目星)",
        "CCB<=72(目星)",
        "CCB<=72（目星）",
        "CCB<=72 [目星]",
    ],
)
def test_a_skills_name_may_stand_on_either_side_in_any_brackets(line, in_a_piece):
    sheet = imported(json.dumps({"commands": line}) if in_a_piece else line).character
    assert [(skill.name, sheet.total(skill)) for skill in sheet.skills] == [("目星", 72)]


@pytest.mark.parametrize(
    ("game_id", "line", "kept"),
    [
        ("cthulhufica", "【白兵】({肉体}+1)dx+4", "({肉体}+1)dx+4 【白兵】"),
        ("howling", "知覚 5HW>2", "5HW>2 知覚"),
        ("sengensho", "感知：SGS+7", "SGS+7 感知"),
        ("coc6", "CCB<=50\nナイフ 1d4+{DB}", "CCB<=50\n1d4+{DB} ナイフ"),
        ("coc6", "CCB<=50\nここで 1d6 を振る\n◆表 1d6\n//a=b 1d6\n「行くぞ！」 1d6", None),
    ],
)
def test_a_line_with_its_label_first_is_turned_round_so_that_it_rolls(game_id, line, kept):
    (piece,) = read_anything(line)
    assert import_character(piece, game_id).character.palette == (kept or line)


@pytest.mark.parametrize(
    "document",
    [
        {"game": "coc", "pc_name": "見本", "color_hair": "銀"},
        {"game": "sengen", "pc_name": "見本", "item_memo": ["銀"]},
        {"commands": "1d6", "name": "見本", "memo": "銀"},
    ],
)
def test_a_sites_own_fields_stay_out_of_the_character(document):
    (piece,) = read_anything(json.dumps(document | {"phrase": "xyzzy", "message": "xyzzy", "new": ["xyzzy"]}))
    sheet, _, report = import_character(piece, "sengensho" if "item_memo" in document else "coc6")
    assert "銀" in sheet.notes
    assert "xyzzy" not in repr(sheet) + said(report.left)
    assert "phrase" in said(report.left)
