"""A list under an NPC in a scenario is read as the sheet's paste reads it."""

import csv
import io
from random import Random

import pytest

from support.scenario_texts import copies, read_back
from takumori.base.records import replace
from takumori.games.cthulhufica.io.listing import ASSETS
from takumori.games.howling.listing import ITEMS, SKILLS
from takumori.scenario_text.scenarios import from_text, to_text

NAMES = ("軋む爪", "鉄の肘", "変化：霧", "13の影", "Old Claw", "遠吠え")
EFFECTS = (
    "ダイス+[LV+1]個。",
    "シーン中、攻撃力+[LV*2]。",
    "攻撃力+4。足場が悪い場合、ダイス-2個。",
    "HPを[LV/2+1]D点回復する。1シーンに1回。",
    "「対象：単体」の攻撃を、ひとつ引き受ける。",
    "霧になって隙間を抜ける。",
)
COLUMNS = {
    "タイミング": ("メジャー", "マイナー", "セットアップ", "常時", "オート", "効果参照"),
    "判定": ("〈白兵〉", "自動"),
    "対象": ("単体", "自身", "―"),
    "射程": ("至近", "視界"),
    "コスト": ("2", "3", "1D10"),
}
LISTS = [
    ("cthulhufica", "アセット", "assets", ASSETS),
    ("howling", "スキル", "skills", SKILLS),
    ("howling", "アイテム", "items", ITEMS),
]


def labelled(row, name="《{}》 LV{}", first="\n", between="　", pair="{}：{}", last="\n"):
    labels = between.join(pair.format(word, row[word]) for word in COLUMNS)
    return name.format(row["名前"], row["LV"]) + first + labels + last + pair.format("効果", row["効果"])


def each_as(gap="\n", **dress):
    return lambda rows: gap.join(labelled(row, **dress) for row in rows)


def slashed(rows, heading="《スキル名》　/SL /タイミング/判定/対象/射程/コスト/効果など\n"):
    cells = ([f"《{row['名前']}》".ljust(10, "　"), *[*row.values()][1:]] for row in rows)
    return heading + "\n".join(" /".join(each) for each in cells)


def spreadsheet(rows):
    csv.writer(out := io.StringIO(), delimiter="\t", lineterminator="\n").writerows(
        [rows[0], *map(dict.values, rows)]
    )
    return out.getvalue().strip()


LAYOUTS = {
    "paragraphs": each_as("\n\n"),
    "no gaps": each_as(),
    "a label a line": each_as("\n\n", between="\n"),
    "bare names": each_as("\n\n", name="{}\nレベル：{}"),
    "one line each": each_as(first=" ", last=" "),
    "bullets": each_as(name="・《{}》LV{}", first="／", between="／", last="／"),
    "bullets that go on": each_as(name="・{} LV{}", first="\n　", last="\n　"),
    "nested bullets": each_as(name="- **{}** Lv{}", first="\n  - ", between="\n  - ", last="\n  - "),
    "in brackets": lambda rows: "\n".join(labelled(row, first="（", between="／", last="／") + "）" for row in rows),
    "numbered": each_as("\n\n", name="1. 《{}》 LV{}"),
    "marked headings": each_as("\n\n", name="▼{} LV{}"),
    "subheadings": each_as("\n\n", name="##### {} LV{}"),
    "boxed labels": each_as(pair="【{}】{}"),
    "values under boxes": each_as("\n\n", pair="【{}】\n{}", between="\n"),
    "slashed": slashed,
    "slashed with no heading": lambda rows: slashed(rows, ""),
    "spreadsheet": spreadsheet,
    "markdown table": lambda rows: "\n".join(f"| {' | '.join(each)} |" for each in (rows[0], ["-"] * 8, *map(dict.values, rows))),
}  # fmt: skip


def rows_of(random):
    return [
        {"名前": name, "LV": str(random.randint(1, 4))}
        | {word: random.choice(values) for word, values in COLUMNS.items()}
        | {"効果": random.choice(EFFECTS)}
        for name in random.sample(NAMES, random.randint(1, 4))
    ]


def bare(records):
    return [replace(each, id="") for each in records]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_entries(layout):
    for seed in range(12):
        rows = rows_of(Random(seed))
        records = ASSETS.listed(LAYOUTS[layout](rows), ()).records
        assert [(each.name, str(each.level)) for each in records] == [
            (row["名前"], row["LV"]) for row in rows
        ]
        assert records == ASSETS.listed(LAYOUTS["paragraphs"](rows), ()).records, seed


@pytest.mark.parametrize("layout", LAYOUTS)
def test_an_npcs_list_is_what_a_paste_gives_and_leaves_the_rest_to_the_npc(layout):
    for seed in range(18):
        random, (game, word, field, reader) = Random(f"{layout}{seed}"), LISTS[seed % 3]
        listed = LAYOUTS[layout](rows_of(random))
        group, npc, sub = random.choice((("◆{}", "■{}", "●{}"), ("## {}", "### {}", "#### {}")))
        label = random.choice(("{}：\n", "{}：\n\n", "【{}】\n", f"{sub}\n", "- **{}**:\n")).format(word)
        others = (
            "\n行動値：9",
            "\nメモ：夜に出る。",
            "\n\n鬼は火を恐れ、ダイス-2個。",
            f"\n\n{sub.format('戦術')}\n近くを狙う。",
        )
        after = random.sample(others, random.randint(0, 2))
        around = f"題\n\n{group.format('エネミー')}\n{npc.format('鬼')}\n肉体5 感覚2 HP30\n{{}}{''.join(after)}\n\n"
        around += f"{npc.format('狼')}\n肉体3 感覚4 HP12\n{word}：牙 効果：噛む。\n\n{group.format('結末')}\n朝が来る。"
        text = around.format(label + listed)
        ogre, wolf = from_text(text, game).file.sheets
        assert bare(getattr(ogre, field)) == reader.listed(listed, ()).records, text
        without = from_text(around.format(f"{label}なし"), game).file.sheets
        assert (replace(ogre, **{field: ()}), wolf) == without, text


@pytest.mark.parametrize(("game", "word", "field", "reader"), LISTS)
@pytest.mark.parametrize("language", ["ja", "en"])
def test_an_export_leaves_out_the_clauses_that_the_text_gives_again(game, word, field, reader, language):
    listed = "".join(f"《技{n}》\nタイミング：マイナー\n効果：{each}\n" for n, each in enumerate(EFFECTS))
    file = copies(from_text(f"題\n◆エネミー\n■鬼\n肉体5 HP30\n{word}：\n{listed}", game).file)
    assert to_text(file, game, language).count("攻撃力+4。") == 1
    assert read_back(file, game, language) == file
    first, second, third, *others = getattr(file.sheets[0], field)
    changed = (
        replace(first, clauses=(), covered=(), reviewed=0),
        replace(second, clauses=tuple(replace(each, amount="7") for each in second.clauses)),
        replace(third, clauses=tuple(replace(each, switch="on") for each in third.clauses)),
    )
    file = replace(file, sheets=(replace(file.sheets[0], **{field: (*changed, *others)}),))
    assert read_back(file, game, language) == file


def ogre_with(text):
    return from_text(f"題\n◆エネミー\n■鬼\n肉体5 HP30\nアセット：{text}", "cthulhufica").file.sheets[0]


@pytest.mark.parametrize(
    "text",
    [
        "爪 LV2、牙",
        "《爪》LV2 《牙》",
        "《爪》2／《牙》",
        "\n・爪 LV2\n・牙",
        "\n《爪》 LV2\n《牙》",
        "\n爪 LV2\n牙",
    ],
)
def test_names_alone_are_each_an_entry(text):
    ogre = ogre_with(f"{text}\n\n鬼は火を恐れる。")
    assert [(each.name, each.level, each.text) for each in ogre.assets] == [("爪", 2, ""), ("牙", 1, "")]
    assert ogre.notes == "鬼は火を恐れる。"


CLAW = "《爪》\nタイミング：メジャー\n効果：ダイス+2個。\n"


@pytest.mark.parametrize("line", ["夜だけ働く。", "※夜だけ。", "発動条件：夜", "\nただし、夜だけ。"])
def test_a_line_that_may_qualify_the_last_effect_stays_with_it(line):
    (claw,) = ogre_with(CLAW + line).assets
    assert claw.text.endswith(line.strip())
    assert [each.switch for each in claw.clauses] == ["off"]


@pytest.mark.parametrize(
    "line",
    [
        "崩壊率：80",
        "ダメージ：2D10",
        "行動値9",
        "戦術：噛む。",
        "正体：村長。",
        "※KP：外してよい。",
        "コンボ：連撃",
    ],
)
def test_the_npcs_own_line_ends_the_list(line):
    ogre = ogre_with(CLAW + line)
    assert bare(ogre.assets) == ASSETS.listed(CLAW, ()).records
    assert replace(ogre, assets=()) == ogre_with(f"なし\n{line}") != ogre_with("なし")


def test_the_data_of_a_weapon_that_an_effect_makes_is_not_the_npcs():
    ogre = ogre_with(f"{CLAW}種別：白兵\n命中：0\n攻撃力：5\nガード値：1\n装甲：2")
    assert ogre.assets[0].text.endswith("攻撃力：5\nガード値：1")
    assert (ogre.damage, ogre.guard, ogre.armour) == ("", 0, 2)


@pytest.mark.parametrize("line", ["夜だけ働く。", "相手が人間の場合は半減する。"])
def test_a_condition_under_a_one_line_entry_stays_with_it(line):
    (claw,) = ogre_with(f"\n《爪》 タイミング：メジャー 効果：ダイス+2個。\n{line}").assets
    assert (claw.left_to_table, claw.clauses[0].switch) == (line, "off")
