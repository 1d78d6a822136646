"""The parts that every game's scenario has: a title, handouts and sheets."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import Any

from takumori.base import records
from takumori.base.text import Text
from takumori.engine.book import Book, Handout
from takumori.scenario_text.context import At
from takumori.scenario_text.hiding import HIDDEN
from takumori.scenario_text.vocabulary import Label, PartFormat, Phrase, Vocabulary

TITLE = Label("name", Text("シナリオ名|タイトル|シナリオタイトル", "Title|Scenario title"), sign=True)
STATED = Label("", Text("数値の版", "Edition of stats"))
"""It settles which edition a block is for, whatever its numbers."""
HANDOUT_WORDS = Text("ハンドアウト|HO", "Handouts|Handout")
NUMBERED = r"(?:ho|pc|ハンドアウト|handout) ?#?[0-9①-⑨]\d?|[0-9]枠"
"""How a handout's line begins."""
NPC_WORDS = Text("NPC|登場人物|登場NPC|主要NPC|人物", "NPCs|NPC|Cast|Characters")
ENEMY_WORDS = Text(
    "エネミー|敵|モンスター|怪物|神話生物|クリーチャー|ボス", "Enemies|Enemy|Monsters|Monster|Foes|Boss"
)
PC_KIND = Text("作成済みPC", "Ready-made PC")
READY_MADE = ("作成済み", "サンプル", "プレロールド")
PC_WORDS = Text(
    "|".join(each + noun for each in READY_MADE for noun in ("PC", "キャラクター", "キャラ"))
    + "|プレロールド",
    "Ready-made PC|Ready-made PCs|Ready-made characters|Pre-generated characters|Pregens|Pregen",
)
"""Only these make a sheet one that players may pick and read. A bare `PC` is as likely to head handouts."""

HANDOUT = PartFormat(
    Handout(),
    Text(f"{HANDOUT_WORDS.ja}|資料|配布資料", f"{HANDOUT_WORDS.en}|Papers|Paper"),
    (
        Label("text", Text("公開情報|公開|内容|本文|表|表面|公開HO|設定|使命", "Public|Text|Front")),
        Label(
            "secret",
            Text(
                "秘密|秘匿|秘匿情報|秘匿HO|秘匿ハンドアウト|ヒミツ|裏|裏HO|シークレット|裏面|個別情報|非公開情報",
                "Secret|Secrets|Back|Private",
            ),
        ),
    ),
    prose="text",
    closed="secret",
    opens=NUMBERED,
    kept=("picture",),
)
OUTSIDE = {"@handouts": ("book", "handouts"), "@sheets": ("sheets",)}
"""The root's children that are no fields of the mechanics, and their paths in a `ScenarioFile`."""


def sheet_part(
    blank: Any,
    *labels: Label,
    stats: tuple[str, ...],
    marks: tuple[Phrase, ...] = (),
    finish: Callable[[Any, At], Any] = lambda sheet, at: sheet,
    pc_word: str = "PC",
    **more: Any,
) -> PartFormat:
    """A game's character, given as a `blank` NPC. What a text says of it in prose is for the GM."""
    own = "|".join(each + pc_word for each in READY_MADE)
    of_a_pc = {name: value for name, value in vars(type(blank)()).items() if value != getattr(blank, name)}

    def finished(sheet: Any, at: At) -> Any:
        unsaid = {name: value for name, value in of_a_pc.items() if name not in at.given}
        return finish(records.replace(sheet, **unsaid) if sheet.is_pc else sheet, at)

    return PartFormat(
        blank,
        Text(
            f"{NPC_WORDS.ja}|{ENEMY_WORDS.ja}|シート|{PC_WORDS.ja}|{own}",
            f"{NPC_WORDS.en}|{ENEMY_WORDS.en}|Sheets|Sheet|{PC_WORDS.en}",
        ),
        (*labels, Label("copies", Text("数|体数|人数", "Copies|Count"))),
        phrases=(HIDDEN, *marks),
        stats=stats,
        kept=("picture", "origin", "veiled", "called", "history", "lineage", *more.pop("kept", ())),
        finish=finished,
        **more,
    )


def all_of(words: Text, first: str, *others: str) -> Label:
    """One number for several fields, as a quick enemy has."""
    ahead = "".join(f"(?={{{field}}}$)" for field in others)
    return Label(first, words, phrases=(Phrase(f"{ahead}{{{first}}}"),))


@cache
def root_of(vocabulary: Vocabulary) -> PartFormat:
    """The whole text. Where the mechanics and the book have a heading's word in common, the mechanics take it."""
    root = vocabulary.mechanics or PartFormat(Book(), kept=("chapters", "handouts"))
    shared = {"@handouts": HANDOUT, "@sheets": vocabulary.sheet}
    return replace(root, labels=(TITLE, *root.labels), children={**root.children, **shared})


def template(middle: Text) -> Text:
    """A scenario to start from, around a game's own sections."""
    return Text(
        "新しいシナリオ\n\n◆あらすじ\nここはGMだけが読みます。見出しはいくつでも増やせます。\n\n"
        f"◆ハンドアウト\n■HO1 旧友\n公開情報：あなたは依頼人の旧友だ。\n秘密：あなたは手紙を一通、隠している。\n\n{middle.ja}",
        "# A new scenario\n\n## Synopsis\nOnly the GM reads this. Add as many headings as you like.\n\n"
        f"## Handouts\n### HO1 Old friend\nPublic: You are the client’s old friend.\nSecret: You kept one letter back.\n\n{middle.en}",
    )
