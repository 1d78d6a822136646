"""What the table awaits from a PC's player."""

from takumori.base.text import Catalog, Text
from takumori.engine.events import Viewer
from takumori.engine.roll_calls import summons_to_roll
from takumori.engine.summons import ATTACKED, COMBAT, YOUR_TURN, CalledRoll, Summons
from takumori.engine.world import RollCall, required
from takumori.games.howling.character import ABILITIES
from takumori.games.howling.rounds import awaited
from takumori.games.howling.scenes import Check
from takumori.games.howling.state import State

_PLACE = Text("前衛か後衛かを宣言してください", "Declare your line")
_SKILL = Text("スキルを使うか決めてください", "Decide whether to use a skill")


class T(Catalog, prefix="howling.call"):
    check = Text("【{ability}】判定", "{ability} check")
    against = Text("【{ability}】判定（難易度{n}）", "{ability} check (difficulty {n})")
    bond = Text("絆：{name} +{level}", "Bond: {name} +{level}")


def answer(state: State, call: RollCall, who: str, bond: str) -> CalledRoll:
    ability = required(each for each in ABILITIES if each == call.name)
    check, name = Check(who, ability, bond, call.modifier, call.target), ABILITIES[ability]
    bonds = () if state.fighting(who) else state.get(who).bonds
    return CalledRoll(
        T.check(ability=name) if call.target is None else T.against(ability=name, n=call.target),
        check,
        lambda: None if call.target is None else check.pool(state).odds().success,
        {each.id: T.bond(name=each.name, level=each.level) for each in bonds},
    )


def summons(view: State, viewer: Viewer) -> Summons | None:
    if called := summons_to_roll(view, viewer):
        return called
    fight = view.fight
    if fight is None or all(hero.id != viewer for hero in awaited(view)):
        return None
    if view.clash:
        return Summons(ATTACKED if view.clash.stage == "reaction" else _SKILL, COMBAT)
    if fight.process == "formation":
        return Summons(_PLACE, COMBAT)
    return Summons(YOUR_TURN(round=fight.round) if fight.current else _SKILL, COMBAT)
