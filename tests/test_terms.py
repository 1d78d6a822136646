"""One word for each act and thing, in each language."""

import re
from collections import defaultdict
from functools import cache
from pathlib import Path

from support.labels import pairs

SECOND_RENDERINGS = {
    "Another meaning": {"使い方": "Use", "相手": "With", "内容": "A field"},
    "It warns that the page is not translated": {"使い方": "Guide (in Japanese)"},
    "Another game’s term": {
        "能力値": "Abilities",
        "知識": "Know",
        "射撃": "Shooting",
        "防御": "Defence",
        "回避": "evasion ",
    },
    "It stands in a sentence": {
        "シナリオ": "a scenario",
        "ハンドアウト": "a handout",
        "キャラクター": "a character",
        "バックアップ": "a backup",
        "チャットパレット": "a chat palette",
        "スペシャル": "A special",
        "イクストリーム成功": "An extreme success",
        "ボーナス・ダイス": "bonus die",
    },
    "Scenario texts in English hold this label or choice": {
        "対象": "The target",
        "すべての判定": "Every roll",
        "次の1回": "One roll",
        "シナリオ中": "The scenario",
        "調査済み": "An item is open",
        "未調査": "An item is not open",
        "秘密": "Secret side",
        "アイテム": "Object",
        "変化": "It grows",
        "シーン名": "Name",
        "職業ポイント": "Occupation",
        "興味ポイント": "Interest",
        "個数": "How many",
        "武器攻撃": "Weapon",
        "魔術攻撃": "Magic",
        "バースター": "A burster",
        "トリガーアタック": "A trigger attack",
    },
}
"""The English that a Japanese text may have beside its usual one, by the reason."""

RETIRED = {
    "(?<!再)読み込|インポート|\\b[Ll]oad(ed)?\\b": "取り込む, import",
    "(数値を|文章から)読み取|読み取り結果": "取り出す, extract: 読み取る is for scanning",
    "エクスポート|(ファイル[にを]|zipを|テキストで|HTMLで)保存(?!し直)": "書き出す, export",
    "^(削除|追加|印刷)する$": "the noun alone",
    "端末から消[しす]|片づけ|取り除": "削除, or 外す if it is not deleted",
    "PC(を|として)(加える|用意)": "追加",
    "配[るりらっ布]|\\bdealt\\b": "渡す, give",
    "エネミー・NPC": "NPC・エネミー",
    "キャンセル|^中止$": "やめる, or 止める for what is running",
    "秘密で振|秘密ロール": "シークレット: 秘密 is a story’s",
    "^(GM|KP)だけ$": "GMのみ",
    "このスマホ|[Tt]his phone": "この端末, this device",
    "キャラ(?!クター|ッシュ)": "キャラクター",
    "(?<!{)\\b[Ff]oes?\\b": "enemy",
    "フェーズ|ペナルティー|カテゴリー|サーバ(?!ー)": "フェイズ, ペナルティ, カテゴリ, サーバー",
    "learnt": "learned",
}
"""Patterns of words that are no longer used, with what to write instead."""


def stem(english):
    """Japanese has neither capitals nor plurals, so they make no second rendering."""
    return re.sub(r"(?<=\w\w)(ies|y|[es]+)\b", "", english.strip().lower())


@cache
def renderings():
    found = defaultdict(dict)
    for ja, en, file in pairs():
        found[ja].setdefault(stem(en), f"{en} ({file})")
    return found


def second_renderings():
    return [(ja, stem(en)) for group in SECOND_RENDERINGS.values() for ja, en in group.items()]


def test_every_kind_of_source_is_read():
    assert {Path(pair.file).suffix for pair in pairs()} == {".py", ".toml", ".js"}
    assert len(pairs()) > 4000


def test_a_japanese_text_has_one_english_rendering():
    allowed = set(second_renderings())
    usual = {
        ja: [where for en, where in found.items() if (ja, en) not in allowed]
        for ja, found in renderings().items()
    }
    assert {ja: found for ja, found in usual.items() if len(found) > 1} == {}


def test_every_second_rendering_is_still_needed():
    found = renderings()
    assert [(ja, en) for ja, en in second_renderings() if not {en} < found.get(ja, {}).keys()] == []


def test_no_text_uses_a_retired_word():
    uses = [
        f"{pair.file}: {used[0]} → {instead}"
        for pattern, instead in RETIRED.items()
        for search in [re.compile(pattern).search]
        for pair in pairs()
        if (used := search(pair.ja) or search(pair.en))
    ]
    assert uses == []


def test_only_call_of_cthulhu_has_a_kp_and_it_has_no_gm():
    """What every game shares says GM."""

    def is_astray(pair):
        is_cthulhu = re.search("/(coc[67]|percentile|investigation)/", pair.file)
        return ("GM" if is_cthulhu else "KP") in pair.ja.replace("GM・KP", "")

    assert list(filter(is_astray, pairs())) == []
