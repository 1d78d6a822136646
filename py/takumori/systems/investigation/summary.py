"""The story so far as plain text, to paste into a chat or keep as a record. It holds only what players know."""

from collections.abc import Iterator

from takumori.base.text import Language, Param, Text, render
from takumori.engine.events import PLAYERS, Viewer
from takumori.scenario.book_rules import Paper
from takumori.scenario.excerpts import headed
from takumori.scenario.handouts import dealt_papers
from takumori.systems.investigation.board import Board, boards
from takumori.systems.investigation.scenario import Item
from takumori.systems.investigation.secrecy import player_view
from takumori.systems.investigation.state import State
from takumori.systems.investigation.wording import SECTIONS, T, effect_text, penalty_text, unrepeated

_CLUES = Text("手がかり", "Clues")
_PHASE = Text("■ {name}（{round}/{limit}ラウンド）", "## {name} (round {round} of {limit})")
_ITEM = Text("◆ {name}（{credit}）", "* {name} ({credit})")
_PAPER = Text("◆ {words}", "* {words}")
_CREDIT = Text("第{round}ラウンド・{who}", "round {round}, {who}")
_ROUND = Text("第{round}ラウンド", "round {round}")
_LINE = Text("【{section}】{what}", "[{section}] {what}")
_SCENES = Text("スポットシーン：{names}", "Scenes played: {names}")
_UNOPENED = Text("未調査：{names}", "Not opened: {names}")
_FINDS = Text("入手したもの：{names}", "Gained: {names}")
_FIND = Text("{name}（{who}）", "{name} ({who})")


def credit(board: Board, item: Item) -> Text:
    """When an item opened, and to whom."""
    lead = board.lead(item)
    opener = board.party.get(lead.opener)
    return _CREDIT(round=lead.round, who=opener.title) if opener else _ROUND(round=lead.round)


def consequences(board: Board, item: Item) -> Iterator[tuple[str, Param]]:
    """What an item does, or did, on opening, by section."""
    opener = board.party.get(board.lead(item).opener)
    whom = opener.title if opener else T.party if board.is_open(item) else T.opener
    for section, effects in (("bonus", item.bonus), ("trap", item.trap), ("trigger", item.trigger)):
        yield from (
            (section, effect_text(board.state, board.phase, effect, whom)) for effect in unrepeated(effects)
        )


def tolls(board: Board) -> Iterator[Param]:
    """The penalties that were applied."""
    for toll in board.run.tolls:
        item = board.items.get(toll.item)
        for effect in unrepeated(toll.effects):
            what = penalty_text(board.state, board.phase, effect)
            yield T.because(what=what, reason=item.title) if item else what


def finds(state: State) -> tuple[Param, ...]:
    owned = ((find, state.find(find.who)) for find in state.session.progress.finds)
    return tuple(_FIND(name=find.name, who=owner.title) if owner else find.name for find, owner in owned)


def case_file(view: State) -> Iterator[Param]:
    yield view.session.scenario.name
    for board in boards(view):
        yield from ("", _PHASE(name=board.phase.title, round=board.run.round, limit=board.run.limit))
        for item in board.found():
            yield from ("", _ITEM(name=item.title, credit=credit(board, item)))
            if item.content:
                yield item.content
            yield from (_LINE(section=SECTIONS[key], what=what) for key, what in consequences(board, item))
        yield ""
        if played := board.scenes("done"):
            yield _SCENES(names=tuple(scene.title for scene in played))
        if unopened := board.pending():
            yield _UNOPENED(names=tuple(item.title for item in unopened))
        yield from (_LINE(section=SECTIONS["penalty"], what=what) for what in tolls(board))
    if gained := finds(view):
        yield from ("", _FINDS(names=gained))


def clue_papers(view: State, viewer: Viewer) -> Iterator[Paper]:
    """For an edition's `BookRules`: the clues that players keep."""
    for board in boards(view):
        yield from (Paper(_CLUES, item.title, item.content) for item in board.found())


def summary(state: State, language: Language) -> str:
    view = player_view(state, state.seen_by(PLAYERS), PLAYERS)
    lines = [render(line, language) for line in case_file(view)]
    for paper in dealt_papers(view):
        words = headed(render(paper.title, language), render(paper.text, language))
        lines += ["", render(_PAPER(words=words), language), *filter(None, [render(paper.secret, language)])]
    return "\n".join(lines).strip()
