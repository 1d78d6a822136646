"""What the table awaits from an investigator's player."""

from takumori.base.text import Catalog, Text
from takumori.engine.events import Viewer
from takumori.engine.roll_calls import summons_to_roll
from takumori.engine.summons import ATTACKED, COMBAT, CalledRoll, Summons, to_turn
from takumori.engine.world import RollCall
from takumori.systems.investigation.actions import summons_to_act
from takumori.systems.percentile.rolls import RollSkill
from takumori.systems.percentile.sanity import SanCheck
from takumori.systems.percentile.state import SharedState


class T(Catalog, prefix="coc6.call"):
    san = Text("SANチェック（{loss}）", "SAN check ({loss})")
    skill = Text("〈{skill}〉{modifier}", "{skill}{modifier}")


def answer(state: SharedState, call: RollCall, who: str, option: str) -> CalledRoll:
    if call.kind == "san":
        return CalledRoll(
            T.san(loss=call.name), SanCheck((who,), call.name), state.check(state.get(who).san).chance
        )
    roll = RollSkill(who, call.name, call.modifier)
    label = T.skill(
        skill=state.skills.label(call.name), modifier=f" {call.modifier:+}%" if call.modifier else ""
    )
    return CalledRoll(label, roll, lambda: roll.check(state).chance())


def summons(view: SharedState, viewer: Viewer, *, attack_waits_for: str | None) -> Summons | None:
    """`attack_waits_for` is blank while an attack waits for the KP, and None while there is none."""
    if called := summons_to_roll(view, viewer):
        return called
    if attack_waits_for is not None:
        return Summons(ATTACKED, COMBAT) if attack_waits_for == viewer else None
    return to_turn(view, viewer) if view.fight else summons_to_act(view, viewer)
