"""A sheet of either edition goes to the right game."""

import json
from pathlib import Path

import pytest

from support.tapper import Tapper
from takumori.base.errors import Error
from takumori.exchange.characters import games_of, import_character
from takumori.exchange.reading import read_anything

SITES = Path(__file__).with_name("sites")
SIXTH, SEVENTH, EITHER = ("coc6",), ("coc7",), ("coc6", "coc7")


def site(name):
    return (SITES / name).read_text("utf-8")


def piece(commands="", url="", **values):
    status = [{"label": key, "value": 1, "max": values.pop(key)} for key in ("HP", "MP") if key in values]
    params = [{"label": label, "value": value} for label, value in values.items()]
    return json.dumps({"status": status, "params": params, "commands": commands, "externalUrl": url})


def paste(tapper, text):
    return tapper.go("#/import").fill("import-text", text).tap("import-preview")


@pytest.mark.parametrize(
    "name", sorted(path.name for path in SITES.glob("*[67].*") if "charash" not in path.name)
)
def test_each_sites_sheet_is_for_one_edition_and_refused_by_the_other(name):
    (arrival,) = read_anything(site(name))
    right, wrong = EITHER if "6" in name else EITHER[::-1]
    assert games_of(arrival) == (right,)
    with pytest.raises(Error, match=r"この卓は|this table plays"):
        import_character(arrival, wrong)


@pytest.mark.parametrize(
    ("text", "games"),
    [
        (piece(STR=11, DEX=12, APP=9, url="https://charaeno.com/7th/x"), SEVENTH),
        (piece("CC<=25 近接戦闘（格闘）\nCC<=15 威圧", STR=11, DEX=12, APP=9), SIXTH),
        (piece("CCB<=50 こぶし", STR=55, DEX=60, APP="４５"), SEVENTH),
        (piece(STR=140, CON=110, SIZ=210, POW=42, DEX=21, HP=160, MP=42), SIXTH),
        (piece(STR=80, CON=65, SIZ=65, POW=65, DEX=40, HP=13), SEVENTH),
        (piece(STR=10, CON=20, SIZ=5, POW=15, DEX=70, HP=2, MP=3), SEVENTH),
        (piece(STR=80, CON=65, SIZ=65), EITHER),
        (site("iachara-text7.txt").replace("7版", ""), SEVENTH),
        (site("udonarium-converter.xml").replace('"Cthulhu"', '"Cthulhu7th"'), SIXTH),
        (
            '<character><chat-palette dicebot="Cthulhu7th">CC&lt;=50 キック</chat-palette></character>',
            SEVENTH,
        ),
        ("CC<=55 STR判定\nCC<=40 威圧\nCC<=60 目星", SEVENTH),
        ("ＣＣ＜＝５５　【ＤＥＸ】\nCC<=60 【目星】", SEVENTH),
        ("CC<=60 【射撃（拳銃）】", SEVENTH),
        ("CC<=45 隠密\nCC<=30 魅惑", SEVENTH),
        ("CC1<=60 目星", SEVENTH),
        ("CC<=60h 目星", SEVENTH),
        ("FAR(20,50,98)", SEVENTH),
        ("//STR=11\n//DEX=9\nCC<={STR} STR", SIXTH),
        ("CC<=55 STR×5\nCC<=40 威圧", SIXTH),
        ("CCB<=55 STR\nCCB<=40 威圧", SIXTH),
        ("CC(98)<=50 拳銃\nCC<=50 忍び歩き", SIXTH),
        ("CC<=60 目星", EITHER),
        ("CC<=30 威圧\n自然に射撃する", EITHER),
        ("CC<=55 STR\nCC<=50 こぶし", EITHER),
        ("1D100<=60 目星", ()),
    ],
)
def test_a_statement_comes_before_numbers_and_numbers_before_words(text, games):
    assert games_of(read_anything(text)[0]) == games


def test_plain_dice_with_the_sevenths_skills_do_not_land_in_the_sixth():
    (arrival,) = read_anything("1D100<=50 近接戦闘（格闘）")
    assert [games_of(arrival, game) for game in (*EITHER, "howling")] == [SEVENTH, (), ()]


@pytest.mark.parametrize("game_id", EITHER)
def test_a_sheet_that_shows_no_edition_takes_the_tables_and_says_so(game_id):
    tapper = paste(Tapper.sample(game_id), "CC<=60 目星")
    assert "どの版のシートかは" in tapper.text
    assert tapper.tap("import-confirm").state.characters[-1].value("目星") == 60


def test_with_no_table_the_edition_is_asked():
    tapper = paste(Tapper(), "CC<=60 目星")
    assert ("どの版のシートかは" in tapper.text, "千幻抄" in tapper.text) == (True, False)
    assert tapper.tap("新クトゥルフ神話TRPG（7版）").tap("import-confirm").state.game_id == "coc7"


@pytest.mark.parametrize(
    ("table", "name", "game_id", "dexterity"),
    [
        ("coc6", "cocofolia7.json", "coc7", 60),
        ("howling", "hokanjo-json7.json", "coc7", 60),
        ("coc7", "iachara-text6.txt", "coc6", 12),
    ],
)
def test_another_editions_sheet_is_offered_a_table_of_its_own(table, name, game_id, dexterity):
    tapper = paste(Tapper.sample(table), site(name))
    assert "import-confirm" not in tapper.html
    (sheet,) = tapper.tap("の卓を作る").tap("import-confirm").state.characters
    assert (tapper.state.game_id, sheet.dexterity) == (game_id, dexterity)
