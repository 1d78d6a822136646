"""A session told in sentences, to be read aloud. It says no more than the view that it is given."""

from collections.abc import Iterator

from takumori.base.text import Param, Text
from takumori.engine.history import SOMEBODY
from takumori.games.cthulhufica.session.board import name_of, open_quests, solvers
from takumori.games.cthulhufica.session.model import Moment
from takumori.games.cthulhufica.session.scenario import kind_of
from takumori.games.cthulhufica.state import State

_QUOTED = Text("「{name}」", "“{name}”")
_OPENINGS = Text("物語は、{who}のもとで動き出しました。", "The story began with {who}.")
_CYCLE = Text("第{n}サイクルのことです。", "Then came cycle {n}.")
_SOUGHT = {
    "success": Text(
        "{who}は「{what}」を調べ、手がかりをつかみました。", "{who} looked into “{what}”, and found a lead."
    ),
    "failure": Text(
        "{who}は「{what}」を調べましたが、何もつかめませんでした。",
        "{who} looked into “{what}”, but came away with nothing.",
    ),
    "broken": Text(
        "{who}は「{what}」に挑み、ラピッドブレイクで突破しました。",
        "{who} took on “{what}”, and got through with a rapid break.",
    ),
    "": Text("{who}は「{what}」に向き合いました。", "{who} turned to “{what}”."),
}
_OWN_SCENE = Text("{who}は、自分の時間を過ごしました。", "{who} had a scene of their own.")
_SPENT = Text("{who}は「{what}」に時間を使いました。", "{who} spent a scene on “{what}”.")
_FOUGHT = Text("{who}は戦いを仕掛けました。", "{who} started a fight.")
_FOUGHT_WITH = Text("{who}は{what}に戦いを仕掛けました。", "{who} started a fight with {what}.")
_BEFELL = Text("そこで、事態が動きます。「{what}」です。", "Then things took a turn: “{what}”.")
_TURNED = Text("そこで、事態が動きました。", "Then things took a turn.")
_UNVEILED = Text("{what}の、隠されていた顔が明かされました。", "The hidden side of {what} came to light.")
_CLIMAX = Text("そして一行は、決戦のときを迎えました。", "At last they faced the final battle.")
_BACKTRACK = Text(
    "すべてが終わり、日常へ帰るときが来ました。", "When it was over, it was time to find the way home."
)
_LOST = Text("{who}は、帰ってきませんでした。", "{who} did not come back.")
_UNSOLVED = Text("まだ残っている謎は、{quests}です。", "Still to be solved: {quests}.")
_RESUME = Text("物語は、第{n}サイクルから続きます。", "The story goes on in cycle {n}.")


def _who(view: State, who: str) -> Param:
    return found.title if (found := view.find(who)) else SOMEBODY


def _sentence(view: State, moment: Moment) -> Text:
    who = _who(view, moment.lead)
    what = name_of(view, moment.about) if moment.about else moment.label
    if kind_of(moment.about) == "reverse":
        return _UNVEILED(what=_QUOTED(name=what))
    match moment.kind:
        case "climax":
            return _CLIMAX
        case "backtrack":
            return _BACKTRACK
        case "trigger":
            return _BEFELL(what=what) if what else _TURNED
        case "battle":
            return _FOUGHT_WITH(who=who, what=what) if what else _FOUGHT(who=who)
    if moment.about:
        return _SOUGHT[moment.outcome](who=who, what=what)
    return _SPENT(who=who, what=what) if what else _OWN_SCENE(who=who)


def _paragraphs(view: State) -> Iterator[list[Param]]:
    progress = view.session.progress
    if not progress.history:
        return
    if intro := view.session.scenario.intro:
        yield [intro]
    if leads := dict.fromkeys(m.lead for m in progress.history if m.kind == "opening" and m.lead):
        yield [_OPENINGS(who=tuple(_who(view, lead) for lead in leads))]
    heading: list[Param] = []
    told: list[Param] = []
    for moment in progress.history:
        if moment.kind in ("cycle", "climax"):
            yield told and [*heading, *told]
            heading, told = [_CYCLE(n=moment.cycle)] if moment.kind == "cycle" and moment.cycle else [], []
        if moment.kind not in ("start", "cycle", "opening"):
            told.append(_sentence(view, moment))
    yield told and [*heading, *told]
    yield [_LOST(who=_who(view, who)) for who in progress.lost]
    if progress.stage == "quest" and progress.cycle:
        solved = solvers(view)
        left = tuple(_QUOTED(name=quest.title) for quest in open_quests(view) if quest.key not in solved)
        yield [*([_UNSOLVED(quests=left)] if left else []), _RESUME(n=progress.cycle)]
    if progress.ending:
        yield [progress.ending]


def story(view: State) -> Iterator[Param]:
    for paragraph in filter(None, _paragraphs(view)):
        yield from (*paragraph, "")
