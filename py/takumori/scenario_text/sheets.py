"""The sheets that a passage gives, and who each is."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from takumori.engine.book import NO_PART, PC_MARK
from takumori.engine.character import Side
from takumori.scenario_text.book import ENEMY_WORDS, NPC_WORDS, PC_WORDS, READY_MADE
from takumori.scenario_text.gathering import Gathered, group_of
from takumori.scenario_text.headings import Lexicon, Title, title_of
from takumori.scenario_text.hiding import FOR_GM
from takumori.scenario_text.labels import is_header, label_called
from takumori.scenario_text.lines import Line, unbulleted
from takumori.scenario_text.passages import Passage
from takumori.scenario_text.stat_blocks import PROFILE, StatBlock, blocks_in, is_mark
from takumori.scenario_text.stat_lines import stat_line
from takumori.scenario_text.stat_rows import is_data_word, without_data_word
from takumori.scenario_text.words import any_of, exact, fold, mask, spellings

_ALLY, _ENEMY = (re.compile(any_of(spellings(words)), re.I) for words in (NPC_WORDS, ENEMY_WORDS))
_PC = re.compile(any_of([*READY_MADE, *spellings(PC_WORDS)]), re.I)
_ASPECT = re.compile("(?:セリフ|台詞|描写|概要|解説|説明|設定|外見|性格|特徴|プロフィール).?")
"""Headings that tell of somebody, and name nobody."""
_FORM = re.compile(r"(?:通常|変身|変貌|覚醒|暴走|戦闘)[時後前]|.{1,6}(?:形態|の姿)|\([^()]+\)|\w+ form", re.I)
"""One of somebody's forms, which is no name by itself."""
_SCENE = re.compile(
    r"\W*(?:(?:シーン|ミドル|scene|chapter) ?\d|第.{1,3}[章幕話]"
    r"|(?:(?:最終|ボス|ミドル)?(?:決戦|戦闘|バトル)|ボス戦|クライマックス|climax|(?:final )?(?:battle|fight))"
    r"(?:シーン|フェイズ)? ?\d*(?!\w))",
    re.I,
)
"""Headings that name a stretch of the story, and not whoever is met in it."""
_STATS = re.compile("ステータス|stats|statistics|stat block", re.I)
"""Under such a heading one stat is a block. `能力値` may tell how to make a PC."""
_READING = re.compile(r"[ぁ-ヿ =]+")
_ORDINAL = re.compile(r"[^\w「『【〈《<\"“(\[]*(?:\d{1,2}(?:[.-]\d{1,2})*(?:[.)、] ?| )(?![\d ])|[①-⑳] ?)?")
_PERSON = re.compile(r"([^:。、(「]{1,20})(?=\([^()]{1,40}\)(?![をがにのとで])|: ?+[^「])")


class FoundSheet(NamedTuple):
    title: Title
    line: int
    lines: Sequence[Line]
    side: Side = "enemy"


def sheets_in(passage: Passage, group: Passage | None, lexicon: Lexicon) -> list[FoundSheet]:
    """One for each stat block."""
    sheet, is_marked, owner = lexicon.sheet, bool(passage.mark), _owner(passage, lexicon)
    if owner is not passage and owner.mark == NO_PART and not is_marked:
        return []
    gathered = Gathered(sheet, passage, lexicon)
    is_listed = sheet in (group_of(group, lexicon), lexicon.title(passage.title).part)
    is_announced = is_listed or any(_STATS.fullmatch(each.title) for each in (passage, *gathered.others))
    has_stats = re.search(r"\d", mask(passage.title)) and len(stat_line(sheet, passage.title).majors) > 1
    own = [Line(passage.line, passage.title)] if has_stats and not lexicon.title(passage.title).quoted else []
    blocks, rest = blocks_in(sheet, [*own, *gathered.lines], least=0 if is_marked else 2 - is_announced)
    is_entry = (
        group_of(group, lexicon) is sheet and gathered.is_only_labels and not _is_nameless(passage, lexicon)
    )
    if not blocks and not is_marked and not is_entry:
        is_list = not passage.children and group_of(passage, lexicon) is sheet
        return [*_people(passage, lexicon)] if is_list and _is_ally(passage, group, lexicon) else []
    gathered.take()
    heading = _heading(owner, passage, lexicon)
    npc: Side = "ally" if _is_ally(passage, group, lexicon) else "enemy"
    side: Side = "pc" if is_pc(passage, owner, lexicon) else npc
    if not blocks:
        return [FoundSheet(heading, passage.line, gathered.lines, side)]
    # Of several under somebody's name, the rest may be what that one turns into, or is hunted by.
    others = side if _is_nameless(owner, lexicon) else npc
    sheets = [
        FoundSheet(
            _title(each.name, heading),
            each.line,
            [*each.above[1:], *each.lines],
            side if each is blocks[0] else others,
        )
        for each in blocks
    ]
    first = blocks[0]
    above = [line for line in rest if line.text and line.number <= first.line]
    is_named = not (_is_nameless(owner, lexicon) or _SCENE.match(fold(owner.title)))
    if _is_the_headings(blocks, above, is_named=is_named, is_listed=is_marked or is_listed):
        told = [*above, *first.above]
        marks = tuple(line.text for line in told if is_mark(sheet, line.text))
        title = sheets[0].title if _FORM.fullmatch(fold(first.name)) else heading
        lines = [*(line for line in told if line.text not in marks), *first.lines]
        sheets[0] = FoundSheet(title._replace(marks=(*title.marks, *marks)), first.line, lines, side)
    return sheets


def _is_the_headings(
    blocks: Sequence[StatBlock], above: Sequence[Line], *, is_named: bool, is_listed: bool
) -> bool:
    """Whether the heading names the first block. A short line just under a name only describes its bearer."""
    first = blocks[0]
    if not first.name or _FORM.fullmatch(fold(first.name)):
        return True
    if not is_named or not first.above or len(blocks) > 1:
        return False
    is_far = any(line.text.endswith("。") for line in first.above)
    return is_listed or is_far or not above or above[-1].heads


def _owner(passage: Passage, lexicon: Lexicon) -> Passage:
    """The passage that names whoever this one tells of."""
    title = fold(passage.title)
    if is_data_word(lexicon.sheet, passage.title) or _ASPECT.fullmatch(title) or _FORM.fullmatch(title):
        return next((each for each in passage.above() if not _is_nameless(each, lexicon)), passage)
    return passage


def _heading(owner: Passage, passage: Passage, lexicon: Lexicon) -> Title:
    title = lexicon.title(owner.title)
    if not (title.part and (title.name or title.quoted)):
        title = _title(without_data_word(owner.title) or passage.title, Title(""))
    form = without_data_word(passage.title)
    return _title(form, title) if owner is not passage and _FORM.fullmatch(fold(form)) else title


def _title(name: str, heading: Title) -> Title:
    """Its first mark is what would tell it from a namesake: a form, rather than a reading."""
    if not name or (heading.name and _FORM.fullmatch(fold(name))):
        return heading._replace(marks=(*filter(None, [name.strip("()（）")]), *heading.marks))
    if (profile := PROFILE.search(mask(name))) and profile.start():
        name = f"{name[: profile.start()]}（{name[profile.end() :]}）"
    ordinal = _ORDINAL.match(fold(name))
    title = title_of(name[ordinal.end() if ordinal else 0 :] or name, True)
    marks = sorted(title.marks, key=lambda each: bool(_READING.fullmatch(fold(each))))
    return title._replace(marks=tuple(marks))


def _is_nameless(passage: Passage, lexicon: Lexicon) -> bool:
    return bool(is_data_word(lexicon.sheet, passage.title) or not passage.title or group_of(passage, lexicon))


def _is_ally(passage: Passage, group: Passage | None, lexicon: Lexicon) -> bool:
    """By the nearest heading that says."""
    own = [passage] if lexicon.title(passage.title).part else []
    for each in (*own, *filter(None, [group]), *passage.above()):
        words = "" if each.is_title else fold(each.title).partition(":")[0]
        if _ENEMY.search(words) or _ALLY.search(words):
            return not _ENEMY.search(words)
    return False


def is_pc(passage: Passage, owner: Passage, lexicon: Lexicon) -> bool:
    """By the GM's mark, its own heading, or the one straight above. Players will read it, so nothing less will do."""
    if mark := passage.mark or owner.mark:
        return mark == PC_MARK
    if owner is not passage and not is_data_word(lexicon.sheet, passage.title):
        return False  # Another form of somebody.
    for each in filter(None, (owner, owner.parent)):
        title = lexicon.title(each.title)
        if title.part and (each is owner or group_of(each, lexicon)):
            return bool(_PC.match(fold(title.word)))
    return False


def as_listed(passage: Passage, lexicon: Lexicon) -> str:
    """Its title. In a list of NPCs, `サンプルPC 久我` is only what one of them is called."""
    parent, name = passage.parent, re.split("[(（]", passage.title)[0].rstrip()
    if not parent or passage.children or passage.mark or not _PC.match(fold(lexicon.title(name).word)):
        return passage.title
    kind = lexicon.title(parent.title).word
    if (
        group_of(parent, lexicon) is not lexicon.sheet
        or _PC.match(fold(kind))
        or re.search("[:【「]", fold(name))
    ):
        return passage.title
    return f"{kind}：{exact(name)}{passage.title[len(name) :]}"


def _people(passage: Passage, lexicon: Lexicon) -> Iterator[FoundSheet]:
    """`浜野由紀（26）依頼人。`, each on a line under the heading of the NPCs."""
    for line in passage.body:
        found = _PERSON.match(fold(text := unbulleted(line.text)))
        if found and not (
            is_header(found[1]) or label_called(lexicon.sheet, found[1]) or FOR_GM.search(found[1])
        ):
            told = Line(line.number, text[found.end() :].lstrip(":： "), verbatim=True)
            yield FoundSheet(Title(text[: found.end()].strip()), line.number, [told], "ally")
