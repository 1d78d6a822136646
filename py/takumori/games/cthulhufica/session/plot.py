"""A scenario's map, and the warnings for whoever prepares it."""

from collections.abc import Iterator, Sequence

from takumori.base.text import Param, Text
from takumori.games.cthulhufica.session.fights import climax_cast, sheets_of, written_for
from takumori.games.cthulhufica.session.scenario import Handout, Npc, Quest, Scenario, Trigger, key, kind_of
from takumori.games.cthulhufica.sheet.character import Burster
from takumori.games.cthulhufica.sheet.terms import TRAITS
from takumori.games.cthulhufica.state import State
from takumori.scenario.plot import Plot, PlotLink, PlotPoint, PlotWarning

_OPENING = Text("{name}のオープニング", "{name}: opening")
_REVERSE = Text("{name}のRハンドアウト", "{name}: reverse handout")
_CHECK = Text("{skill} {target}", "{skill} {target}")
_AT_CYCLE = Text("第{cycle}サイクル", "Cycle {cycle}")
_WHEREABOUTS = Text("居所", "Whereabouts")

_NO_SECRET = Text("「{name}」に秘密がありません。", "“{name}” has no secret.")
_NO_PURPOSE = Text("ハンドアウト「{name}」に目的がありません。", "The handout “{name}” has no purpose.")
_NO_FIRST_QUEST = Text(
    "オープニングのあとに調べられるクエストがありません。", "No quest is there after the opening."
)
_TOO_LATE = Text(
    "「{name}」のサイクルは、サイクルリミットより後です。", "The cycle of “{name}” is past the cycle limit."
)
_TOO_MANY = Text(
    "クエストは{quests}件ですが、シーンは{pcs}人×{cycles}サイクルで{scenes}回しかありません。",
    "There are {quests} quests, and scenes for only {scenes} (PCs × cycles: {pcs} × {cycles}).",
)
_TOO_FEW_HANDOUTS = Text(
    "PCは{pcs}人ですが、ハンドアウトは{handouts}枚です。", "There are {pcs} PCs, and handouts for {handouts}."
)
_NO_SHEET = Text(
    "クライマックスで戦う「{name}」に、シートがありません。",
    "“{name}” is fought at the climax, but has no sheet.",
)
_SHEET_GONE = Text("「{name}」のシートが削除されています。", "A sheet of “{name}” has been deleted.")
_FOE_GONE = Text("クライマックスで戦う相手が削除されています。", "An enemy of the climax has been deleted.")
_IN_VIEW = Text(
    "「{name}」は非公開ですが、そのシートがプレイヤーに見えています。",
    "“{name}” is hidden, but the players can see its sheet.",
)


def _sides(handout: Handout) -> Iterator[PlotPoint]:
    if handout.opening.unlocks or handout.opening.secret:
        yield PlotPoint(key("opening", handout.id), _OPENING(name=handout.title), "opening", start=True)
    if handout.reverse:
        yield PlotPoint(key("reverse", handout.id), _REVERSE(name=handout.title), "reverse", start=True)


def _quest(quest: Quest) -> PlotPoint:
    note: Param = quest.method or _CHECK(skill=TRAITS[quest.skill], target=quest.target)
    return PlotPoint(quest.key, quest.title, "quest", not quest.hidden, note)


def _npc(npc: Npc, scenario: Scenario) -> PlotPoint:
    """One who only appears at the climax needs no way to be found."""
    unlocked = any(npc.key in scenario.unlocks(piece.key) for piece in scenario.pieces())
    start = not (npc.by_quest or npc.hidden) or (npc.key in scenario.climax.npcs and not unlocked)
    return PlotPoint(npc.key, npc.title, "npc", start, _WHEREABOUTS)


def _trigger(trigger: Trigger, unlocked: bool) -> PlotPoint:
    note: Param = _AT_CYCLE(cycle=trigger.cycle) if trigger.cycle else trigger.condition
    kind = "attack" if trigger.attack else "trigger"
    return PlotPoint(trigger.key, trigger.title, kind, bool(note), note, needs_all=not unlocked)


def plot_of(scenario: Scenario) -> Plot:
    sides = [point for handout in scenario.handouts for point in _sides(handout)]
    sources = (*(point.id for point in sides), *(piece.key for piece in scenario.pieces()))
    links = [PlotLink(source, target) for source in sources for target in scenario.unlocks(source)]
    links += [PlotLink(t.key, target) for t in scenario.triggers if t.attack for target in t.setbacks]
    unlocked = {link.target for link in links}
    links += [PlotLink(fact, trigger.key) for trigger in scenario.triggers for fact in trigger.after]
    points = (
        *sides,
        *map(_quest, scenario.quests),
        *(PlotPoint(prize.key, prize.title, "prize") for prize in scenario.prizes),
        *(_npc(npc, scenario) for npc in scenario.npcs),
        *(_trigger(trigger, trigger.key in unlocked) for trigger in scenario.triggers),
    )
    return Plot(points, tuple(links))


def warnings(scenario: Scenario, pcs: int) -> Iterator[PlotWarning]:
    yield from plot_of(scenario).warnings()
    for handout in scenario.handouts:
        if not handout.purpose:
            yield PlotWarning(_NO_PURPOSE(name=handout.title), handout.key)
    for quest in scenario.quests:
        if not quest.secret and not quest.unlocks:
            yield PlotWarning(_NO_SECRET(name=quest.title), quest.key)
    for trigger in scenario.triggers:
        if (trigger.cycle or 0) > scenario.cycles:
            yield PlotWarning(_TOO_LATE(name=trigger.title), trigger.key)
    opened = (each for handout in scenario.handouts for each in handout.opening.unlocks)
    if scenario.quests and all(q.hidden for q in scenario.quests) and "quest" not in map(kind_of, opened):
        yield PlotWarning(_NO_FIRST_QUEST)
    quests, scenes = len(scenario.quests), pcs * scenario.cycles
    if pcs and quests > scenes:
        yield PlotWarning(_TOO_MANY(quests=quests, pcs=pcs, cycles=scenario.cycles, scenes=scenes))
    if 0 < len(scenario.handouts) < pcs:
        yield PlotWarning(_TOO_FEW_HANDOUTS(pcs=pcs, handouts=len(scenario.handouts)))


def uncast(scenario: Scenario, sheets: Sequence[Burster]) -> Iterator[PlotWarning]:
    """`sheets` are all that its file holds."""
    sheets = [sheet for sheet in sheets if not sheet.is_pc]
    ids, climax = {sheet.id for sheet in sheets}, climax_cast(scenario)
    for npc in scenario.npcs:
        if not ids.issuperset(npc.sheets):
            yield PlotWarning(_SHEET_GONE(name=npc.title), npc.key)
        elif npc in climax and not (npc.foes or written_for(npc, sheets)):
            yield PlotWarning(_NO_SHEET(name=npc.title), npc.key)
    if len(climax) < len(scenario.climax.npcs) or any(not n.id and n.sheets[0] not in ids for n in climax):
        yield PlotWarning(_FOE_GONE, "climax:")


def spoilers(state: State) -> Iterator[PlotWarning]:
    for npc in state.session.scenario.npcs:
        hidden = npc.hidden and npc.key not in state.session.progress.shown
        if hidden and not all(sheet.hidden for sheet in sheets_of(state, npc)):
            yield PlotWarning(_IN_VIEW(name=npc.title), npc.key)
