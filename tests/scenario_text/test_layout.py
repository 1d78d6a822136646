"""Texts as they come out of a PDF, a web page, pixiv, a Markdown editor or a spreadsheet."""

import pytest

from support.scenario_texts import TEXTS, copies, read_back
from takumori.scenario_text.scenarios import from_text, to_text

KINDS = ("guessed", "warning")


def read(text, game_id="coc6"):
    file, findings = from_text(text, game_id)
    for language in ("ja", "en"):
        assert read_back(file, game_id, language) == copies(file)
    return file, {kind: " ".join(f.text.render("ja") for f in findings if f.kind == kind) for kind in KINDS}


def items(text):
    return read(f"館\n◆調査フェイズ\n{text}")[0].mechanics.phases[0].items


def test_text_from_a_pdf_has_numbered_headings_and_names_that_its_lines_broke():
    file, _ = read((TEXTS / "from_a_pdf.txt").read_text("utf-8"))
    (phase,) = file.mechanics.phases
    lamp, diary, tank = phase.items
    assert [*lamp.skills] == ["目星", "機械修理", "電気修理"]
    assert diary.trigger[0].item == tank.id
    assert "血を引く" in file.book.handouts[1].secret
    assert phase.scenes[0].monsters == (file.sheets[0].id,)
    assert file.sheets[0].copies == 2


def test_a_web_pages_headings_have_no_marks():
    file, said = read((TEXTS / "from_a_web_page.txt").read_text("utf-8"))
    assert [(each.name, each.content) for each in file.mechanics.phases[0].items] == [
        ("交番", "傘の落とし物が毎週届く。"),
        ("踏切", "花が供えてある。"),
    ]
    assert [each.name for each in file.sheets] == ["傘の少女"]
    assert not said["warning"]


def test_rings_and_numbers_as_headings():
    handouts = "○ハンドアウト\nHO1【僧侶】\n供養に来た。\nHO2【猟師】\n山に詳しい。"
    phase = "○調査フェイズ\n１．寺\n　指定技能：説得\n　情報：一。\n２．沼（１の調査後に公開）\n　指定技能：目星\n　情報：二。"
    file, _ = read(f"村\n○導入\n村を訪れる。\n{handouts}\n{phase}")
    assert [each.name for each in file.book.handouts] == ["HO1 僧侶", "HO2 猟師"]
    found = file.mechanics.phases[0].items
    assert [(each.content, each.hidden) for each in found] == [("一。", False), ("二。", True)]


def test_a_parts_word_in_a_labels_brackets_begins_it():
    quest = "【クエスト１】大水槽\n【解説】波が立つ。\n【秘密】扉がある。"
    text = f"館\n【ＰＣ１】\n【目的】救う\n{quest}\n【ＮＰＣ】館長\n【居所】館長室"
    scenario = read(text, "cthulhufica")[0].mechanics
    assert not scenario.handouts[0].opening.secret
    assert [(each.name, each.secret) for each in (*scenario.quests, *scenario.npcs)] == [
        ("大水槽", "扉がある。"),
        ("館長", "館長室"),
    ]


def test_a_numbered_list_is_no_heading():
    file, _ = read("館\n◆進め方\n1. 導入\n2. 調査フェイズ\n3. クライマックス\n")
    assert not file.mechanics.phases


@pytest.mark.parametrize("heading", ["＝＝＝　{}　＝＝＝", "--- {} ---", "[newpage]\n[chapter:{}]"])
@pytest.mark.parametrize("number", ["［PC{}］", "《HO{}》", "PC{}："])
def test_framed_headings_and_bracketed_handouts(heading, number):
    first = f"{number.format(1)}巫女\n君は[[rb:博麗 > はくれい]]神社にいる。\n秘密：甲。"
    second = f"{number.format(2)}狩人\n君は山にいる。\n秘密：乙。"
    text = (
        f"谷\n{heading.format('ハンドアウト')}\n{first}\n\n{second}\n{heading.format('結末')}\n霧は晴れる。"
    )
    book = read(text, "sengensho")[0].book
    assert [(each.text, each.secret) for each in book.handouts] == [
        ("君は博麗（はくれい）神社にいる。", "甲。"),
        ("君は山にいる。", "乙。"),
    ]
    assert [each.name for each in book.chapters] == ["谷", "ハンドアウト", "結末"]


@pytest.mark.parametrize(
    "secret",
    [
        "＜秘匿＞\n{}",
        "（秘匿）{}",
        "―――以下、秘匿―――\n{}",
        "【秘匿ハンドアウト】\n{}",
        "秘密…{}",
        "秘密 → {}",
        "ヒミツ：{}",
        ":::spoiler 秘密\n{}\n:::",
        "<details>\n<summary>秘密</summary>\n\n{}\n</details>",
    ],
)
def test_a_secret_under_any_dress(secret):
    text = f"館\n◆ハンドアウト\n■HO1 助手\n君は助手だ。\n{secret.format('君が犯人だ。')}"
    (handout,) = read(text)[0].book.handouts
    assert (handout.text, handout.secret) == ("君は助手だ。", "君が犯人だ。")


@pytest.mark.parametrize(
    "aside",
    [
        "||犯人だ。||",
        "~~犯人だ~~",
        "\n＊KP情報＊\n犯人だ。",
        "\n（この男が犯人。まだ言わない）",
        "\n実は犯人だ。",
        "\n（助手＝犯人）",
        "\nここから先は他のプレイヤーに見せないでください。\n犯人だ。",
        "\n秘匿情報は以下の通り。\n犯人だ。",
        "犯人である（PLには伏せる）。背が高い。",
        "\n![犯人](a.png)",
        "\n:::warning\n犯人だ。\n:::",
    ],
)
def test_what_a_page_kept_out_of_sight_stays_with_the_gm(aside):
    (handout,) = read(f"館\n◆ハンドアウト\n■HO1 助手\n君は助手だ。{aside}")[0].book.handouts
    assert handout.text == "君は助手だ。"
    assert "犯人" in handout.notes


@pytest.mark.parametrize("heading", ["ここから先はHO1のPLだけ読んでください", "KP向けの解説"])
def test_a_heading_that_warns_of_a_secret_is_no_handout(heading):
    book = read(f"館\n◆ハンドアウト\nHO1 僧侶\n供養に来た。\n▽{heading}\n偽物だ。\nHO2 猟師\n山にいる。")[
        0
    ].book
    assert [each.text for each in book.handouts] == ["供養に来た。", "山にいる。"]


def test_a_missed_heading_gives_nobody_the_next_ones_text():
    file, said = read("館\n◆ハンドアウト\n■甲\n公開：一。\n秘密：二。\n乙の分です。\n公開：三。\n秘密：四。")
    (handout,) = file.book.handouts
    assert (handout.text, handout.notes) == ("一。", "三。\n四。")
    assert "四" not in handout.secret
    assert "見出しが抜けて" in said["warning"]


@pytest.mark.parametrize(
    "name",
    [
        "地下　※非公開",
        "【隠し】地下",
        "地下【秘匿項目】",
        "地下 🔒",
        "地下（「机」クリア後）",
        "地下（鍵の入手後）",
    ],
)
def test_marks_that_hide(name):
    found = items(f"■机\n指定技能：目星\n■{name}\n指定技能：目星")
    assert [(each.name, each.hidden) for each in found] == [("机", False), ("地下", True)]


def test_a_table_of_items():
    rows = [
        "調査項目|指定技能|ランク|情報内容|備考",
        "-|-|-|-|-",
        "受付|目星|1|名簿。|罠",
        "地下（非公開）|医学|2|血。|",
    ]
    found = items("\n".join(f"|{row}|" for row in rows))
    assert [(e.name, e.hidden, e.rank, e.content, e.notes) for e in found] == [
        ("受付", False, 1, "名簿。", "罠"),
        ("地下", True, 2, "血。", ""),
    ]


def test_enemies_from_a_spreadsheet():
    table = "名前\t肉体\tHP\t攻撃力\tメモ\n影狼\t4\t15\t3\t群れる\n月喰い\t6\t48\t6\t"
    lines = "影狼 肉体4 HP15 攻撃力3\nメモ：群れる\n月喰い 肉体6 HP48 攻撃力6"
    assert (
        read(f"谷\n◆エネミー\n{table}", "howling")[0].sheets
        == read(f"谷\n◆エネミー\n{lines}", "howling")[0].sheets
    )


def test_markdown_with_front_matter_and_links():
    text = "---\ntags: a\n---\n# 校舎\nサイクルリミット：2\n## トレーラー\n割れる。\n## クエスト\n### 鏡\n判定：〈知識〉or〈知覚〉\n"
    scenario = read(f"{text}開示：[名簿](#名簿)\n### 名簿\n判定：〈知覚〉9", "cthulhufica")[0].mechanics
    assert (scenario.name, scenario.intro, scenario.quests[0].skill) == ("校舎", "割れる。", "knowledge")
    assert scenario.quests[0].unlocks == (f"quest:{scenario.quests[1].id}",)


def test_a_san_check_is_written_with_its_loss_and_one_with_none_is_only_words():
    _, said = read("館\n◆調査フェイズ\n■机\n指定技能：目星\nトラップ：正気度ロール")
    assert "文章のまま" in said["guessed"]
    file, _ = read("館\n◆調査フェイズ\n■机\n指定技能：目星\nトラップ：正気度ロール 0/1D3")
    assert "トラップ：正気度ロール（喪失：0/1D3）" in to_text(copies(file), "coc6")


def test_a_value_that_says_hidden_hides_nothing_when_it_is_written_out():
    file = copies(from_text("題\n◆調査フェイズ\n1ラウンドの時間：非公開\n■書斎\n指定技能：目星", "coc6").file)
    (phase,) = from_text(to_text(file, "coc6"), "coc6").file.mechanics.phases
    assert (phase.time, phase.items[0].hidden) == ("非公開", False)
