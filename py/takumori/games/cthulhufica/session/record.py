"""A session's record in lines. It says no more than the view that it is given."""

from takumori.base.text import Param, Text
from takumori.games.cthulhufica.session.board import name_of
from takumori.games.cthulhufica.session.model import SCENE_KINDS, Moment
from takumori.games.cthulhufica.session.scenario import kind_of
from takumori.games.cthulhufica.state import State

_CYCLE = Text("第{n}サイクル", "Cycle {n}")
_OPENING = Text("オープニング", "Opening")
_BACKTRACK = Text("バックトラック", "Backtrack")
_HANDOUT_SCENE = Text("ハンドアウトシーン", "Handout scene")
_AND = Text("{first} · {rest}", "{first} · {rest}")
_OUTCOMES = {
    "success": Text("{line} → 成功", "{line} → success"),
    "failure": Text("{line} → 失敗", "{line} → failure"),
    "broken": Text("{line} → ラピッドブレイク", "{line} → rapid break"),
}


def line_of(view: State, moment: Moment) -> Param:
    if moment.kind in ("start", "cycle"):
        return _CYCLE(n=moment.cycle) if moment.cycle else _OPENING
    if moment.kind == "backtrack":
        return _BACKTRACK
    line: Param = _HANDOUT_SCENE if kind_of(moment.about) == "reverse" else SCENE_KINDS[moment.kind]
    if moment.lead:
        line = _AND(first=lead.title if (lead := view.find(moment.lead)) else "—", rest=line)
    if about := name_of(view, moment.about) if moment.about and moment.kind != "opening" else moment.label:
        line = _AND(first=line, rest=about)
    return _OUTCOMES[moment.outcome](line=line) if moment.outcome else line
