"""Which game a text was written for, judged by whose words it uses."""

import re
from functools import lru_cache

from takumori.engine.registry import NAMES
from takumori.exchange.formats import marks_of
from takumori.scenario_text.headings import lexicon_for, lexicon_of
from takumori.scenario_text.lines import labelled, lines_of
from takumori.scenario_text.scenarios import vocabulary_of
from takumori.scenario_text.sections import chapters_of
from takumori.scenario_text.words import fold, key

_MARGIN = 3
"""How many more of another game's words it takes to leave the open table. A game's name counts as that many."""
_ENDS = 15_000
"""Characters looked at, from each end: the rules' part often follows a long story."""
_BEFORE_A_NUMBER = re.compile(r"(?<![^\W\d])([^\W\d]{1,12})[:】 ]{0,3}\d")
_OF_A_PC = r"(?:pl|プレイヤー|player) ?(?:名|name)? ?[:】]|初期値|経験点|所持金|キャラクターシート|通過(?:した)?シナリオ"


def is_a_pcs_sheet(text: str) -> bool:
    """It has two of the things that only a player records, and no heading of a scenario's part."""
    words = "|".join([_OF_A_PC, *(marks_of(game_id).of_a_pc for game_id in NAMES)])
    if len({*re.findall(words, fold(text[:_ENDS]), re.I)}) < 2:
        return False
    lexicons = [lexicon_of(vocabulary_of(game_id)) for game_id in NAMES]
    return not any(lexicon.title(each.name).part for each in chapters_of(text) for lexicon in lexicons)


@lru_cache(maxsize=1)
def game_of_text(text: str, open_game: str = "") -> str:
    """The open table's game, unless the text is plainly another's. Blank where somebody must be asked."""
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
        return len(parts) + known + _MARGIN * named

    scores = {game_id: score(game_id) for game_id in NAMES}
    best = max(scores.values())
    if open_game and best - scores[open_game] < _MARGIN:
        return open_game
    leaders = [game_id for game_id, points in scores.items() if points == best]
    return leaders[0] if len(leaders) == 1 else open_game
