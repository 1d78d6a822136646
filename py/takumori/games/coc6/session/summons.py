"""What the table awaits from an investigator's player."""

from takumori.base.text import Catalog, Text
from takumori.engine.events import Viewer
from takumori.engine.roll_calls import summons_to_roll
from takumori.engine.summons import ATTACKED, COMBAT, CalledRoll, Summons, to_turn
from takumori.engine.world import RollCall
from takumori.games.coc6.check import Percentile
from takumori.games.coc6.sheet.rolls import RollSkill
from takumori.games.coc6.sheet.sanity import SanCheck
from takumori.games.coc6.sheet.skills import skill_label
from takumori.games.coc6.state import State
from takumori.systems.investigation.actions import summons_to_act


class T(Catalog, prefix="coc6.call"):
    san = Text("SANチェック（{loss}）", "SAN check ({loss})")
    skill = Text("〈{skill}〉{modifier}", "{skill}{modifier}")


def answer(state: State, call: RollCall, who: str, option: str) -> CalledRoll:
    if call.kind == "san":
        return CalledRoll(
            T.san(loss=call.name), SanCheck((who,), call.name), Percentile(state.get(who).san).chance
        )
    roll = RollSkill(who, call.name, call.modifier)
    label = T.skill(skill=skill_label(call.name), modifier=f" {call.modifier:+}%" if call.modifier else "")
    return CalledRoll(label, roll, lambda: roll.check(state).chance())


def summons(view: State, viewer: Viewer) -> Summons | None:
    if called := summons_to_roll(view, viewer):
        return called
    if blow := view.blow:
        return Summons(ATTACKED, COMBAT) if blow.target == viewer and not blow.answered else None
    if view.fight:
        return to_turn(view, viewer)
    return summons_to_act(view, viewer)
