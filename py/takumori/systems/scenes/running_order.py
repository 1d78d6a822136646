"""Which sections of the document look like scenes, and what each brings with it.

All of it is a guess from headings, so it only fills buttons that show what they will do.
"""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

from takumori.base.records import per_record
from takumori.engine.book import NO_PART, Book, Chapter, Handout
from takumori.engine.character import Character
from takumori.engine.names import parse_name
from takumori.scenario.document import link_of, section_at
from takumori.systems.scenes.flow import SceneWorld

_Names: TypeAlias = tuple[tuple[str, str], ...]
"""The link and the name of each sheet. Whole sheets would be slow to hash in every frame."""


def _words(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


_SCENE = _words(
    r"^\W*[\d.\s]*(?:(?:シーン|場面|ミドル|イベント|チェックポイント|scene)\s*(?:\d|[a-z]\b|[:「【])"
    r"|第?\s*[\d一二三四五六七八九十]+\s*(?:シーン|場|幕))"
)
_OWN_NUMBER = _words(r"^(?:シーン|scene)\s*\d+(?:[\s:：]+|[.．]\s+|$)")
_OPENING = _words(r"導入|オープニング|プロローグ|\b(?:opening|prologue)\b")
_PHASE = _words(r"フェ[イー]ズ|本編|パート|シーン$|\b(?:phase|act|part|scenes)\b")
_FOR_THE_GM = _words(
    r"(?<![a-z])(?:GM|KP|NPC|PL)s?(?![a-z])|ゲームマスター|キーパー|ネタバレ|背景|真相|概要|あらすじ|登場人物|人物紹介|はじめに"
    r"|まえがき|前書き|あとがき|後書き|おわりに|目次|トレーラー|今回予告|ハンドアウト|推奨|レギュレーション|プリプレイ|アフタープレイ"
    r"|報酬|経験点|解説|付録|補足|更新履歴|規約|クレジット|奥付|注意事項|ルール|シナリオ(?:情報|について|の流れ|データ)|(?:一覧|データ)\W*$"
    r"|^\W*[\d.\s]*(?:エネミー|敵|モンスター|ボス|神話生物|真実|設定|舞台|準備|資料|その他|メモ|enemies|monsters|cast|notes?|setting)\W*$"
    r"|\b(?:background|truth|overview|synopsis|summary|contents|handouts?|rewards?|appendix|credits|keeper|rules)\b"
)
_WITHIN_A_SCENE = _words(
    r"^\W*(?:描写|演出|読み上げ|セリフ|台詞|判定|条件|結末|ステータス|技能|description|read aloud|checks?\b)"
    r"|^\W*(?:ED|END|エンド|エンディング|ending)\s*(?:\d|[a-z]\b)|ルート|場合\W*$"
)
"""Details, and alternatives of which only one is played."""


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text)


def _sheet_names(state: SceneWorld[Any]) -> _Names:
    return tuple((link_of(sheet), sheet.name) for sheet in state.npc_sheets)


class _Heading(NamedTuple):
    chapter: Chapter
    name: str
    under: "list[_Heading]"

    @property
    def is_numbered(self) -> bool:
        """It calls itself a scene, whatever else its name says."""
        return bool(_SCENE.search(self.name))


def _nested(chapters: Sequence[Chapter]) -> list[_Heading]:
    top: list[_Heading] = []
    around: list[_Heading] = []
    for chapter in (each for each in chapters if each.name):
        while around and around[-1].chapter.depth >= chapter.depth:
            around.pop()
        heading = _Heading(chapter, _plain(chapter.name), [])
        (around[-1].under if around else top).append(heading)
        around.append(heading)
    return top


def _may_be_played(heading: _Heading, names: Mapping[str, str]) -> bool:
    chapter = heading.chapter
    if chapter.mark not in ("", NO_PART):
        return False
    is_a_part = any(name and _plain(name) in heading.name for name in map(names.get, chapter.parts))
    return heading.is_numbered or not (is_a_part or _FOR_THE_GM.search(heading.name))


def _scenes_among(headings: list[_Heading], names: Mapping[str, str]) -> Iterator[_Heading]:
    for heading in (each for each in headings if _may_be_played(each, names)):
        inner = [each for each in heading.under if not _WITHIN_A_SCENE.search(each.name)]
        found = [] if heading.is_numbered else list(_scenes_among(inner, names))
        only_groups = not heading.chapter.text.strip() or (len(found) > 1 and _PHASE.search(heading.name))
        # A title under a subtitle, or that of one file among several.
        is_whole = len(found) > 2 and any(_OPENING.search(each.name) for each in found)
        if found and (only_groups or is_whole or any(each.is_numbered for each in found)):
            yield from found
        else:
            yield heading


@per_record
def _scenes_in(book: Book, sheets: _Names) -> tuple[Chapter, ...]:
    top = _nested(book.chapters)
    if top and (top[0].chapter.name == book.name or (len(top) == 1 and top[0].under)):
        top = [*top[0].under, *top[1:]]  # The title.
    names = dict(sheets) | {link_of(each): each.name for each in book.handouts}
    found = list(_scenes_among(top, names))
    start = next((at for at, each in enumerate(found) if each.is_numbered or _OPENING.search(each.name)), 0)
    # What stands before the opening is front matter, by whatever name.
    is_opening = bool(found) and 2 * start <= len(found) and _OPENING.search(found[start].name)
    return tuple(each.chapter for each in found[start if is_opening else 0 :])


def scenes_of(state: SceneWorld[Any]) -> tuple[Chapter, ...]:
    return _scenes_in(state.book, _sheet_names(state))


@per_record
def _positions(book: Book) -> dict[str, int]:
    return {chapter.id: at for at, chapter in enumerate(book.chapters)}


def next_scene(state: SceneWorld[Any]) -> Chapter | None:
    """The first that is unplayed, after the last section that a scene took and that is still there."""
    positions = _positions(state.book)
    taken = [each.section for each in (*state.past_scenes, state.scene) if each.section in positions]
    here = positions[taken[-1]] if taken else -1
    scenes = scenes_of(state)
    return next((each for each in scenes if positions[each.id] > here and each.id not in taken), None)


def scene_name(chapter: Chapter) -> str:
    """Without the author's number: the table counts scenes itself, fights and rests among them."""
    return _OWN_NUMBER.sub("", chapter.name)


class Props(NamedTuple):
    sheets: tuple[Character, ...] = ()
    handouts: tuple[Handout, ...] = ()

    @property
    def for_all(self) -> tuple[Handout, ...]:
        """Those that may be shown along with the rest. One that has a secret is somebody's own."""
        return tuple(each for each in self.handouts if (each.text or each.picture) and not each.secret)


def _named_in(text: str, sheets: _Names) -> Iterator[str]:
    """The longest names first, so that 影の狼王 does not also call 影の狼."""
    stems = ((link, _plain(parse_name(name).whole)) for link, name in sheets)
    for link, stem in sorted(stems, key=lambda each: -len(each[1])):
        if name := r"\s*".join(map(re.escape, stem.split())):
            bounded = rf"(?<![a-z]){name}s?(?![a-z])" if stem.isascii() else name
            text, count = _words(bounded).subn("\0", text)
            if count:
                yield link


@per_record
def _links_from(book: Book, sheets: _Names, section: str) -> frozenset[str]:
    if (position := _positions(book).get(section)) is None:
        return frozenset()
    chapters = section_at(book.chapters, position)
    text = _plain("\n".join(f"{each.name}\n{each.text}" for each in chapters))
    return frozenset((*(link for each in chapters for link in each.parts), *_named_in(text, sheets)))


def props_of(state: SceneWorld[Any], section: str) -> Props:
    """What was taken from a section or from under it, and the sheets that it names."""
    links = _links_from(state.book, _sheet_names(state), section)
    return Props(
        tuple(each for each in state.npc_sheets if link_of(each) in links),
        tuple(each for each in state.book.handouts if link_of(each) in links),
    )


def still_to_set(state: SceneWorld[Any]) -> Props:
    """Of this scene's: the sheets that have not appeared in it, and the handouts that nobody holds."""
    sheets, handouts = props_of(state, state.scene.section)
    dealt = {deal.handout for deal in state.deals}
    return Props(
        tuple(each for each in sheets if each.id not in state.scene.met),
        tuple(each for each in handouts if each.id not in dealt),
    )
