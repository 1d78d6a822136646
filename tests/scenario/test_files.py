"""Choosing files: which are refused, and how several become one document. `browser/test_documents.py` has the converters."""

import unicodedata
from random import Random

import pytest

from support.files import docx, pdf
from support.tapper import Tapper
from takumori.cli import main
from takumori.exchange.documents import kind_of
from takumori.saves.documents import SIZE_LIMIT
from takumori.scenario_text.joining import joined
from takumori_ui.platform import Conversion

OLD_OFFICE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
TEXT = ("a.txt", "■導入\n霧の夜。".encode())


def box():
    return Tapper.sample("howling", "#/import").fill("import-text", "書きかけ")


def typed(tapper):
    return "".join(tapper.field("import-text").children).removeprefix("\n")


def test_a_file_is_known_by_its_content_and_then_by_its_name():
    files = {
        "a": pdf([]),
        "b.zip": docx(""),
        "c.txt": b"<!DOCTYPE html>",
        "D.HTM": b"<p>",
        "e.md": b"<p>",
        "f.xml": b"<?xml?><character>",
    }
    assert [kind_of(*each) for each in files.items()] == ["pdf", "word", "html", "html", None, None]


def test_files_are_joined_in_the_order_that_people_number_them():
    names = ["1.txt", "1-2.txt", "２ 本編.md", "10.txt", "a9.md", "A10.md", "第2章.txt", "第11章.txt"]
    files = [(name, f"## {name}") for name in names]
    for seed in range(5):
        assert joined(Random(seed).sample(files, len(files))) == "\n\n".join(text for _, text in files)


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("# 真相\n犯人は灯台守。", False),
        ("■真相\n犯人は灯台守。", False),
        ("---\ntitle: 真相\n---\n# 真相\n犯人は灯台守。", False),
        ("犯人は灯台守。", True),
        ("真相\n\n犯人は灯台守。", True),
        ("犯人は灯台守。\n# 補足\n以上。", True),
    ],
)
def test_a_file_gets_its_name_only_where_its_words_would_join_the_file_before(text, named):
    first, name = "前書き。\n# HO1\nあなたは記者だ。", unicodedata.normalize("NFD", "2 ネタバレ.txt")
    assert joined([(name, text), ("1.md", first)]) == f"{first}\n\n" + "# 2 ネタバレ\n\n" * named + text


def test_one_file_gets_no_name():
    assert joined([("a.pdf", "霧の夜。")]) == "霧の夜。"


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ([("a.doc", OLD_OFFICE)], "a.doc：古いWord形式"),
        ([("a.docx", OLD_OFFICE + "EncryptedPackage".encode("utf-16-le"))], "a.docx：パスワード"),
        ([("a.doc", rb"{\rtf1 a}")], "a.doc：この形式（.rtf）"),
        ([("a.pdf", b"")], "a.pdf：中身が空"),
        ([TEXT, ("b.txt", "霧の夜。".encode("cp932"))], "b.txt：文字コード"),
        ([TEXT, ("b.json", b'{"kind": "character"}')], "b.json：シナリオの文章ではありません"),
        ([("b.md", b" \n"), ("c.md", b"")], "b.md：中身が空"),
        ([TEXT, ("b.png", b"\x89PNG")], "b.png：シナリオの文章ではありません"),
        ([("a.txt", TEXT[1] + "霧。\n".encode() * 100_000)], "300,000文字まで"),
        ([TEXT, ("b.txt", b"a" * 300_000)], "300,000文字まで"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_refusal_names_its_cause_and_leaves_what_was_typed(files, cause):
    tapper = box().fill("import-file", files)
    assert cause in tapper.find("import-fault").text
    assert typed(tapper) == "書きかけ"


def test_an_empty_file_among_others_is_left_out_and_named():
    tapper = box().fill("import-file", [TEXT, ("b.md", b"")]).finish_work()
    assert "b.md：中身が空" in tapper.text
    assert typed(tapper) == TEXT[1].decode()


def test_the_size_limit_is_for_all_the_files_together():
    half = bytes(SIZE_LIMIT // 2 + 1)
    assert "64 MB" in box().fill("import-file", [("a.pdf", half), ("b.pdf", half)]).find("import-fault").text


def test_progress_is_shown_and_closing_it_gives_up():
    tapper = box().fill("import-file", [TEXT, ("b.pdf", pdf([]))])
    assert tapper.platform.converting(Conversion(3, 40))
    assert "b.pdf (2/2) 3 / 40ページ" in tapper.draw().text
    tapper.tap("やめる")
    assert not tapper.platform.converting(Conversion(text="朝。"))
    assert typed(tapper.finish_work()) == "書きかけ"


def test_a_converted_text_is_a_scenario_whatever_it_begins_with():
    tapper = box().fill("import-file", [("a.pdf", pdf([]))])
    tapper.platform.converting(Conversion(text="<https://example.org>\n1D6\n2D6"))
    assert "2D6" in "".join(
        each.text for each in tapper.finish_work().tap("import-confirm").state.book.chapters
    )


def test_the_command_line_joins_texts_and_refuses_what_only_the_app_reads(tmp_path, capsys):
    def run(files):
        for name, data in files:
            (tmp_path / name).write_bytes(data)
        names = [str(tmp_path / name) for name, _ in files]
        return main(["scenario", *names, "--game", "howling", "--to", "text"]), *capsys.readouterr()

    status, out, _ = run(
        [("10 結末.txt", "朝が来る。".encode()), ("2.md", "\ufeff# 導入\r\n霧の夜。\r\n".encode())]
    )
    assert (status, out) == (0, "# 導入\n霧の夜。\n\n# 10 結末\n\n朝が来る。\n")
    for file in [("b.pdf", pdf([])), ("b.docx", docx("")), ("b.html", b"<h1>a</h1>"), ("b.doc", OLD_OFFICE)]:
        for files in ([file], [TEXT, file]):
            status, out, error = run(files)
            assert (status, out, file[0] in error) == (2, "", True)
