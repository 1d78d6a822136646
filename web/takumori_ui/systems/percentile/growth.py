"""Growth ticks: offered with a result, and gathered for the party at the ending."""

from collections.abc import Iterable, Iterator, Sequence

from takumori.base.records import replace
from takumori.base.text import Param
from takumori.campaign.recording import T as Campaign
from takumori.dice.outcomes import rank
from takumori.dice.result import Roll
from takumori.engine.events import Event
from takumori.systems.percentile.character import Investigator
from takumori.systems.percentile.ending import chance_to_grow
from takumori.systems.percentile.growth import SetSkill
from takumori.systems.percentile.state import S
from takumori.systems.percentile.ticks import Tick, TickAll, skills_rolled
from takumori.table.log import LogEntry
from takumori_ui.context import UI
from takumori_ui.markup import Node, b, div, p
from takumori_ui.widgets.basics import button, card, hint
from takumori_ui.widgets.results import verdict_of
from takumori_ui.widgets.ticks import box


def _flip(pc: Investigator, name: str) -> SetSkill:
    return SetSkill(pc.id, replace(skill := pc.skill(name), ticked=not skill.ticked))


def offers(ui: UI[S], entry: LogEntry) -> Node:
    """With one investigator's result. A whole party's wait for the ending."""
    rolled = {tick for tick, _ in skills_rolled(ui.state, entry.events)}
    if entry.undone or len({tick.who for tick in rolled}) != 1:
        return None
    pc = ui.state.get(min(tick.who for tick in rolled))
    chips = [
        button(
            ui,
            ui.t("成長チェック", "Growth tick") if len(rolled) == 1 else ui.state.skills.label(name),
            _flip(pc, name),
            look="chip",
            icon=box(pc.skill(name).ticked),
            pressed=pc.skill(name).ticked,
            testid="tick",
        )
        for name in sorted(tick.skill for tick in rolled)
    ]
    return any(chips) and div(".chips.offers")[chips]


def _checks(entries: list[LogEntry]) -> tuple[list[Sequence[Event]], bool]:
    """The events of each action that rolled, newest first, and whether the last scenario's end was reached."""
    found: list[Sequence[Event]] = []
    for entry in entries:
        if not entry.undone:
            if any(event.text.id == Campaign.closed.id for event in entry.events):
                return found, True
            found += [entry.events] if any(event.roll and event.who for event in entry.events) else []
    return found, False


def _this_scenario(ui: UI[S]) -> Iterator[Sequence[Event]]:
    for page in ui.seat.pages():
        actions, whole = page.digest(_checks)
        yield from actions
        if whole:
            return


def party_card(ui: UI[S], party: Sequence[Investigator]) -> Node:
    """Every skill that a roll of this scenario may tick is offered, with its best result."""
    best: dict[Tick, Roll] = {}
    for action in _this_scenario(ui):
        for tick, roll in skills_rolled(ui.state, action):
            best[tick] = max(best.get(tick, roll), roll, key=rank)

    def row(pc: Investigator, name: str) -> Node:
        skill = pc.skill(name)
        result: Param = verdict_of(ui, best[tick]) if (tick := Tick(pc.id, name)) in best else ""
        return button(
            ui,
            f"{ui.say(ui.state.skills.label(name))} {pc.total(skill)}",
            _flip(pc, name),
            look="row",
            icon=box(skill.ticked),
            pressed=skill.ticked,
            detail=result,
            chance=chance_to_grow(pc, skill),
        )

    def rows(pc: Investigator) -> Node:
        names = {tick.skill for tick in best if tick.who == pc.id} | {s.name for s in pc.skills if s.ticked}
        return bool(names) and div(".list")[b[ui.say(pc.title)], [row(pc, name) for name in sorted(names)]]

    playing = {pc.id: pc for pc in party}
    succeeded = (tick for tick, roll in best.items() if roll.success and tick.who in playing)
    missing = tuple(tick for tick in succeeded if not playing[tick.who].skill(tick.skill).ticked)
    note = ui.t(
        "このシナリオの判定から拾った技能です。%は成長する確率です。ほかの技能には、シートの「成長」でチェックを付けます。",
        "The skills from this scenario’s rolls, each with its chance to grow. Tick others under Growth on a sheet.",
    )
    text = ui.t("成功した技能すべてにチェック", "Tick every skill that succeeded")
    every = bool(missing) and button(ui, text, TickAll(missing), icon="sprout", testid="tick-all")
    return card(ui.t("成長チェック", "Growth ticks"), hint(note), every, [rows(pc) for pc in party])


def skills_to_grow(ui: UI[S], character: Investigator, succeeded_at: Iterable[str]) -> Node:
    skills = character.may_grow(succeeded_at)
    return bool(skills) and p[ui.t("成長できる技能：{skills}", "Skills to grow: {skills}", skills=skills)]
