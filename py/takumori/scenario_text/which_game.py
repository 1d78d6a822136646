"""Which game a text was written for, judged by whose words it uses, and which edition, by its numbers first."""

import re
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache

from takumori.base.errors import Error
from takumori.base.text import Text
from takumori.engine.book import ScenarioFile
from takumori.engine.registry import NAMES
from takumori.exchange.documents import CHARACTER_LIMIT
from takumori.exchange.formats import marks_of
from takumori.scenario.document import is_sheets_alone
from takumori.scenario.revision import is_revision, may_revise
from takumori.scenario_text.headings import lexicon_for, lexicon_of
from takumori.scenario_text.lines import labelled, lines_of
from takumori.scenario_text.scenarios import kept_reading, vocabulary_of
from takumori.scenario_text.sections import chapters_of
from takumori.scenario_text.vocabulary import Signs
from takumori.scenario_text.words import fold, key

_MARGIN = 3
"""How many more of another game's words it takes to leave the open table. A game's name counts as that many."""
_LEAD = 2
"""How many more than any other game has. A text for a game that we do not know shares a word with one by chance."""
_ENDS = 15_000
"""Characters looked at, from each end: the rules' part often follows a long story."""
_BEFORE_A_NUMBER = re.compile(r"(?<![^\W\d])([^\W\d]{1,12})[:】 ]{0,3}\d")
_OF_A_PC = r"(?:pl|プレイヤー|player) ?(?:名|name)? ?[:】]|初期値|経験点|所持金|キャラクターシート|通過(?:した)?シナリオ"
_NUMBERS = Text("{edition}の数値：{quote}", "Numbers of the {edition}: {quote}")
_WORDS = Text("{edition}を示す言葉：「{quote}」", "Words of the {edition}: “{quote}”")


def is_a_pcs_sheet(text: str) -> bool:
    """It has two of the things that only a player records, and no heading of a scenario's part."""
    words = "|".join([_OF_A_PC, *(marks_of(game_id).of_a_pc for game_id in NAMES)])
    if len({*re.findall(words, fold(text[:_ENDS]), re.I)}) < 2:
        return False
    lexicons = [lexicon_of(vocabulary_of(game_id)) for game_id in NAMES]
    return not any(lexicon.title(each.name).part for each in chapters_of(text) for lexicon in lexicons)


@lru_cache(maxsize=12)
def signs_of(text: str, game_id: str) -> Mapping[str, Signs]:
    """For each edition of a game, by its id. A game that has only one has none."""
    if not (editions := vocabulary_of(game_id).editions if game_id else None):
        return {}
    first = min(editions.signs(""))  # Any of them can tell, and one reading serves them all.
    return editions.signs(text[:CHARACTER_LIMIT]) if game_id == first else signs_of(text, first)


def reasons(signs: Mapping[str, Signs]) -> tuple[Text, ...]:
    return (
        *(_NUMBERS(edition=each.edition, quote=each.numbers) for each in signs.values() if each.numbers),
        *(_WORDS(edition=each.edition, quote=each.words) for each in signs.values() if each.words),
    )


def edition_by(signs: Mapping[str, Signs], open_game: str = "") -> str:
    """Blank where the signs disagree. A text that has none, or is as much for each, stays at an open table."""
    by_numbers = {game_id for game_id, each in signs.items() if each.numbers}
    by_words = {game_id for game_id, each in signs.items() if each.words}
    most = max((each.blocks for each in signs.values()), default=0)
    leading = {game_id for game_id in by_numbers if signs[game_id].blocks == most} or by_words or {*signs}
    if len(leading) > 1:
        return open_game if open_game in leading and (by_numbers or not by_words) else ""
    agreed = leading & (by_words or by_numbers)
    return agreed.pop() if agreed and (by_words or len(by_numbers) == 1) else ""


def game_of_text(text: str, open_game: str = "", present: ScenarioFile | None = None) -> str:
    """The open table's game, unless the text is plainly another's. Blank where somebody must be asked.

    A few monsters, or a revision of the table's `present` scenario, are for that table whatever their edition.
    """
    game_id = likely_game(text, open_game)
    told = edition_by(signs, open_game) if (signs := signs_of(text, game_id)) else game_id
    if present and told != open_game == game_id:
        with suppress(Error):
            if may_revise(present, text) and is_revision(present, kept_reading(text, game_id).file):
                return game_id
            if len(text) < _ENDS and is_sheets_alone(kept_reading(text, game_id).file):
                return game_id
    return told


@lru_cache(maxsize=1)
def likely_game(text: str, open_game: str) -> str:
    """In any of its editions."""
    glance = text if len(text) <= 2 * _ENDS else f"{text[:_ENDS]}\n{text[-_ENDS:]}"
    headings = {each.name for each in chapters_of(glance)}
    pairs = (labelled(line.text) for line in lines_of(glance) if line.text)
    words = {*(pair[0] for pair in pairs if pair), *_BEFORE_A_NUMBER.findall(fold(glance))}
    labels, top = {*map(key, words)}, key(text[:200])

    def score(game_id: str) -> int:
        lexicon, name = lexicon_for(glance, vocabulary_of(game_id)), NAMES[game_id]
        parts = {lexicon.title(each).part for each in headings} - {None}
        owners = (*[lexicon.root] * lexicon.has_mechanics, *lexicon.parts)
        named = any(key(each) in top for each in (game_id, name.ja, name.en))
        known = sum(any(word in part.by_word for part in owners) for word in labels)
        shows = bool(reasons(signs_of(text, game_id)))  # Too little, alone, to leave a table for.
        return len(parts) + known + _MARGIN * named + (_MARGIN - 1) * shows

    scores = {game_id: score(game_id) for game_id in NAMES}
    best = max(scores, key=scores.__getitem__)
    kin = {best, *signs_of("", best)}
    if open_game and (open_game in kin or scores[best] - scores[open_game] < _MARGIN):
        return open_game
    lead = scores[best] - max(scores[each] for each in scores.keys() - kin)
    return best if lead >= _LEAD else open_game
