"""The TOML files of rules pages, samples and templates, and what an editor is told of a fault in one."""

import pytest

from takumori.base.records import record
from takumori.base.text import LANGUAGES, Text
from takumori.content.files import ContentError, read_bilingual, read_in
from takumori.content.rulebook import Rule, Rulebook, RuleChapter
from takumori.engine.game import load_game
from takumori.engine.registry import NAMES
from takumori.saves.codec import check_fields, encode

BOOK = """
credit = { ja = "出典", en = "Credit" }
glossary = [{ include = "terms" }, { ja = "絆", en = "Bond" }]

[[chapters]]
title = { ja = "判定", en = "Checks" }
note = { include = "call" }

[[chapters.rules]]
id = "P1"
text.ja = "振る。"
text.en = "Roll."
"""
CALL, TERMS = Text("卓の判断", "The table’s call"), [Text("肉体", "Body"), Text("感覚", "Sense")]


@record
class Beast:
    name: str
    tricks: tuple[str, ...] = ()
    hp: int = 10


def written(folder, text):
    (folder / "page.toml").write_text(text, "utf-8")
    return folder / "page.toml"


def test_pairs_become_texts_and_includes_take_their_place(tmp_path):
    assert read_bilingual(written(tmp_path, BOOK), Rulebook, call=CALL, terms=TERMS) == Rulebook(
        Text("出典", "Credit"),
        (RuleChapter(Text("判定", "Checks"), (Rule("P1", Text("振る。", "Roll.")),), CALL),),
        (*TERMS, Text("絆", "Bond")),
    )


def test_a_sample_is_read_in_one_language_and_saved_like_any_record(tmp_path):
    text = 'name = { ja = "犬", en = "Dog" }\ntricks = ["1D6", { ja = "牙", en = "Bite" }]\nhp = 10'
    path = written(tmp_path, text)
    assert read_in("ja", path, Beast) == Beast("犬", ("1D6", "牙"))
    assert encode(read_in("en", path, Beast)) == {"name": "Dog", "tricks": ["1D6", "Bite"]}


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ('"P1"', '"P1', "line 10"),
        ('text.en = "Roll."', "", "$.chapters[0].rules[0].text must have words in both ja and en"),
        ('"Roll."', '""', "$.chapters[0].rules[0].text must have words in both ja and en"),
        (
            '"Bond"',
            '"Bond", fr = "Lien"',
            "$.glossary[1] must have words in both ja and en, and nothing else",
        ),
        ('"call"', '"cal"', "$.chapters[0].note must include one of ['call', 'terms']"),
        ('"call"', '"terms"', "$.chapters[0].note is faulty"),
        ('{ ja = "判定", en = "Checks" }', '"Checks"', "$.chapters[0].title is faulty"),
        ("note =", "notes =", "$.chapters[0] is faulty: It has unknown fields (notes)"),
        ('id = "P1"', "", "$.chapters[0].rules[0].id is faulty: A required field is missing"),
        ('"P1"', "1", "$.chapters[0].rules[0].id is faulty: Text is expected"),
    ],
)
def test_a_fault_names_the_file_the_place_and_the_cause(tmp_path, right, wrong, message):
    path = written(tmp_path, BOOK.replace(right, wrong))
    with pytest.raises(ContentError) as raised:
        read_bilingual(path, Rulebook, call=CALL, terms=TERMS)
    assert str(raised.value).startswith(f"{path}: ")
    assert message in str(raised.value)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game_id", NAMES)
def test_a_sample_keeps_to_the_limits_of_the_forms(game_id, language):
    name, state = load_game(game_id).sample(language)
    assert name
    assert state.pcs
    check_fields(state)
