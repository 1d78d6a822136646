"""推奨技能: the skills that a scenario recommends, which of them players are told, and the cap that it asks for."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, ClassVar, NamedTuple

from takumori.base.fields import line
from takumori.base.records import per_record, record, replace
from takumori.base.text import Catalog, Text
from takumori.engine.book import Book, Chapter
from takumori.engine.commands import Command, Step
from takumori.engine.events import Viewer
from takumori.engine.features import Feature
from takumori.systems.investigation.skills import SkillNames
from takumori.systems.investigation.state import RECOMMENDED, PhaseState, State

_LINES_READ = 12
_LONGEST_LIST = 15
_ORNAMENTS = " \t#*_|:=-・•●○◎◆◇■□▼▽★☆【】[]〈〉<>《》「」『』"
_WORTH_READING = re.compile("推奨|必須|すすめ|ススメ|勧め|[Rr]ecommended")
_PLAIN_LABEL = re.compile("推奨技能|recommended skills?", re.I)
_LABEL = re.compile(
    r"(?<![非不])(?<!リアル)(?:(?:推奨|必須|おすすめ|オススメ|お勧め)の?(?:技能|スキル)|推奨(?=\s*[:】\]]|$))"
    r"|recommended skills?",
    re.I,
)
_ANOTHER_LABEL = re.compile(r"[#◆◇■□▼▽【]|[^:〈<《(]{1,12}:")
_FOR_EVERYONE = re.compile(
    r"(?:シナリオ)?(?:概要|情報|について)|はじめに|(?:募集|基本|事前|公開)(?:情報|要項)|レギュレーション|トレーラー"
    r"|(?:PL|プレイヤー)(?:向け|用)(?:の?情報)?|(?:探索者|キャラクター)の?作成|推奨技能|overview|recommended skills?",
    re.I,
)
_NOT_FOR_EVERYONE = re.compile(
    r"(?<![a-z])(?:HO|KP|GM|NPC|PC\s*\d)(?![a-z])|ハンドアウト|キーパー|秘|伏せ|非公開|真相|正体|ネタバレ|🔒|ない[こで]|<!--"
    r"|handout|keeper|secret|spoiler",
    re.I,
)
_CAP = re.compile(
    r"(?:技能|skill)[^。\n\d]{0,20}?(?:(?:上限|最大|最高|cap|max|limit)[^。\n\d]{0,10}(\d\d)(?![\dd])"
    r"|(\d\d) ?%? ?(?:まで|を?上限|が上限))",
    re.I,
)


class T(Catalog, prefix="recommending"):
    changed = Text("推奨技能を変更した。", "The recommended skills were changed.")


class Recommendation(NamedTuple):
    """A place in the document that speaks of them. It is for the KP alone."""

    heading: str
    words: str
    skills: tuple[str, ...]
    is_sure: bool
    """It is a bare list of the edition's own skills, at the front, and meant for every player."""


@cache
def _skill_pattern(names: SkillNames) -> re.Pattern[str]:
    spellings = sorted(
        {unicodedata.normalize("NFKC", each) for each in names.spellings}, key=len, reverse=True
    )
    return re.compile(
        rf"(?<![a-z])({'|'.join(map(re.escape, spellings))})(?![a-z])(\s*\([^()]{{1,20}}\))?", re.I
    )


def _skills_in(text: str, names: SkillNames) -> Iterator[str]:
    for found in _skill_pattern(names).finditer(text):
        if stem := names.stem_of(names.canonical(found[1])):
            yield names.canonical(found[0]) if stem in names.specialised else stem


def _is_bare_list(text: str, names: SkillNames) -> bool:
    listed = names.read(text.strip(_ORNAMENTS + "。"))
    return all(names.stem_of(name) and names.lists(name) and name not in names.lore for name in listed)


def _lines_under(lines: Sequence[str], *, skip_blanks: bool) -> Iterator[str]:
    for each in lines[:_LINES_READ]:
        if _LABEL.search(each) or _ANOTHER_LABEL.match(each) or not (each or skip_blanks):
            return
        if each:
            skip_blanks = False
            yield each


def _passages(chapter: Chapter) -> Iterator[tuple[str, list[str]]]:
    """Each label, with what follows it on its line and under it."""
    text = f"{chapter.name}\n{chapter.text}"
    if not _WORTH_READING.search(text):
        return
    lines = [each.strip() for each in unicodedata.normalize("NFKC", text).splitlines()]
    for at, each in enumerate(lines):
        if found := _LABEL.search(each):
            rest = each[found.end() :]
            under = _lines_under(lines[at + 1 :], skip_blanks=not rest.strip(_ORNAMENTS))
            if at == 0:  # All that stands under a heading belongs to it.
                under = (each for each in lines[1 : _LINES_READ + 1] if each and not _LABEL.search(each))
            yield each[: found.end()], [rest, *under]


def _front(book: Book) -> int:
    """How many chapters are plainly there to be read out to players, from the first on."""
    for at, chapter in enumerate(book.chapters):
        name = unicodedata.normalize("NFKC", chapter.name).strip(_ORNAMENTS + "0123456789.")
        words = unicodedata.normalize("NFKC", chapter.lead + chapter.name + chapter.text)
        if chapter.parts or _NOT_FOR_EVERYONE.search(words) or (at and not _FOR_EVERYONE.fullmatch(name)):
            return at
    return len(book.chapters)


@per_record
def recommendations(book: Book, names: SkillNames) -> tuple[Recommendation, ...]:
    found, front = [], _front(book)
    for at, chapter in enumerate(book.chapters):
        for label, lines in _passages(chapter):
            skills = tuple(dict.fromkeys(_skills_in("\n".join([label, *lines]), names)))
            is_plain = (
                _PLAIN_LABEL.fullmatch(label.strip(_ORNAMENTS)) is not None and len(skills) <= _LONGEST_LIST
            )
            is_sure = at < front and is_plain and all(_is_bare_list(each, names) for each in lines)
            if skills:
                found.append(Recommendation(chapter.name, label + "\n".join(lines), skills, is_sure))
    if sum(each.is_sure for each in found) > 1:  # They are then for different players, or editions.
        return tuple(each._replace(is_sure=False) for each in found)
    return tuple(found)


@per_record
def stated_caps(book: Book) -> dict[int, str]:
    """Each cap that the document seems to set, with its line. They are only ever offered to the KP."""
    lines = (each for chapter in book.chapters for each in chapter.text.splitlines())
    worded = (each for each in lines if "技能" in each or "skill" in each.lower())
    found = ((_CAP.search(unicodedata.normalize("NFKC", each)), each) for each in worded)
    return {cap: words for match, words in found if match and (cap := int(match[1] or match[2]))}


def recommended(state: State) -> tuple[str, ...]:
    """Those that players are told: the KP's own list, or else what the document says beyond doubt."""
    if state.recommended_by_kp:
        return state.skills.read(state.recommended)
    return next((each.skills for each in recommendations(state.book, state.skills) if each.is_sure), ())


@record
class Recommend(Command[PhaseState[Any]], wire_name="recommending.Recommend"):
    is_edit: ClassVar[bool] = True

    skills: str = line(RECOMMENDED)

    def run(self, state: State, step: Step) -> State:
        step.log(T.changed, minor=True)
        return replace(state, recommended=self.skills, recommended_by_kp=True)


def _player_view(state: State, view: State, viewer: Viewer) -> State:
    told = state.recommended if state.recommended_by_kp else "、".join(recommended(state))
    return replace(view, recommended=told, recommended_by_kp=True) if told else view


def _forget(state: State, step: Step) -> State:
    return replace(state, recommended="", recommended_by_kp=False)


FEATURE = Feature[Any](commands=(Recommend,), player_view=_player_view, before_new_scenario=_forget)
