"""A section's text as blocks: Markdown's marks go, and nothing else does."""

from random import Random

import pytest

from takumori.engine.book import Chapter
from takumori.scenario.blocks import blocks_of, heading_of, words_of


def shown(text):
    return "\n".join(block.label * (block.kind == "code") + block.plain for block in blocks_of(text))


@pytest.mark.parametrize(
    "text",
    [
        "2*3*4",
        "2**3**4",
        "筋力*5と敏捷*5、(1D6)*2*(1D4)",
        "*1 注 *2 注",
        "犯人は****で、動機は____だ",
        "(^_^)(^_^) \\(^o^)/ (´・ω・`)(´・ω・`)",
        "<目星>と<b>太字</b>と<https://example.com>",
        "[目星](成功)と[注]: 補足",
        "![地図](map.png)と[規約](https://example.com)",
        "|深淵《しんえん》と{深淵|しんえん}",
        "1~~3 と 4~~6",
        "一行目\n二行目",
        "- 5の修正",
        "+ 10%",
        "3. 三\n7) 七",
    ],
)
def test_what_only_looks_like_markdown_is_shown_as_typed(text):
    assert shown(text) == text


@pytest.mark.parametrize(
    ("source", "text", "styled"),
    [
        ("は**〈目星〉**を", "は〈目星〉を", [("〈目星〉", "strong")]),
        ("**正気度：**0/1と**次**", "正気度：0/1と次", [("正気度：", "strong"), ("次", "strong")]),
        ("_副題_", "副題", [("副題", "em")]),
        ("`<目星>`で1D6\\+1", "<目星>で1D6+1", [("<目星>", "code")]),
        ("[規約](https://example.com)", "[規約](https://example.com)", [("(https://example.com)", "small")]),
    ],
)
def test_emphasis_becomes_a_style(source, text, styled):
    words = words_of(source)
    assert (words.text, [(text[start:end], tag) for start, end, tag in words.styles]) == (text, styled)


def test_a_table_keeps_cells_that_have_no_column():
    (table,) = blocks_of("| 出目 | 結果 |\n|---|---|\n| 1 | 霧<br>雨 | 余分 |\n| 2 |")
    assert [[cell.text for cell in row] for row in table.rows] == [
        ["出目", "結果"],
        ["1", "霧\n雨", "余分"],
        ["2"],
    ]


def test_front_matter_and_a_code_blocks_title_stay():
    assert shown("---\ntitle: 霧\n---\n```日記\n  三日目\n```").split() == ["title:", "霧", "日記", "三日目"]


def test_lists_nest_and_keep_their_own_numbers():
    blocks = blocks_of("2. 二\n   - 内\n2. また二")
    assert [(block.label, block.indent) for block in blocks] == [("2.", 1), ("•", 2), ("2.", 1)]


@pytest.mark.parametrize(
    ("text", "heading", "aloud"),
    [
        ("地の文。\n\n> 潮の匂い。", "", ["潮の匂い。"]),
        ("潮の匂い。\n※嘘である。", "情景描写", ["潮の匂い。"]),
        ("潮の匂い。", "描写についての注意", []),
        ("船長が来る。\n船長：「乗りな」\n彼は嘘をついている。", "", ["船長：「乗りな」"]),
        ("【読み上げ】\n\n霧が出る。\n\n実は罠だ。", "", ["【読み上げ】", "霧が出る。"]),
        ("日記がある。\n```\n三日目\n```", "", ["三日目"]),
    ],
)
def test_text_to_read_aloud_is_told_from_the_rest(text, heading, aloud):
    assert [block.plain for block in blocks_of(text, heading) if block.aloud] == aloud


def test_a_heading_is_shown_as_it_was_written():
    assert heading_of(Chapter(name="港", depth=2, lead="## 第2章 **港** ##\n\n")).text == "第2章 港"
    assert heading_of(Chapter(name="港", depth=1, lead="=====\n【港】\n=====\n")).text == "【港】"
    assert heading_of(Chapter(name="港")).text == "港"


def test_no_letter_of_any_text_is_lost_or_moved():
    marks = [
        "\n",
        "\n",
        "\n\n",
        "\r\n",
        "> ",
        "- ",
        "  ",
        "\t",
        "\u3000",
        "*",
        "**",
        "_",
        "`",
        "```",
        "|",
        "\n|-|-|\n",
    ]
    marks += [
        "# ",
        "---",
        "[",
        "](",
        ")",
        "<",
        ">",
        "\\",
        "1. ",
        "23) ",
        "※",
        "「",
        "」",
        "> " * 12,
        "- " * 8,
    ]
    for seed in range(1500):
        random = Random(seed)
        pieces = (random.choice(marks) if random.random() < 0.7 else chr(0x4E00 + at) for at in range(30))
        text = "".join(pieces)
        assert list(filter(str.isalnum, shown(text))) == list(filter(str.isalnum, text)), text
        starts = [block.start for block in blocks_of(text)]
        assert starts == sorted(starts)
        assert all(start < len(text) for start in starts)


def test_plain_text_with_no_blank_line_still_has_paragraphs():
    lines = ["机の引き出しには、革表紙の日記が一冊しまわれている。", "書いたのは執事である。"]
    assert [block.plain for block in blocks_of("\n".join(lines))] == lines
    assert len(blocks_of("\n".join([*lines, "", "次。"]))) == 2
