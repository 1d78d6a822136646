"""Turning an offer on and off. A switch is part of the sheet, so every roll, chance and forecast reads the same one."""

from typing import Any

from takumori.base.records import record, replace
from takumori.base.text import Catalog, Text, name_all
from takumori.effects.clauses import SWITCHES, Qualified, Switch
from takumori.engine.commands import ForCharacter, Step
from takumori.engine.edits import Path, read, write
from takumori.engine.features import Feature
from takumori.engine.world import Missing, W

_STATES = name_all("effect.switch", SWITCHES)
_NO_AMOUNT = Text("先に、この効果の量を入力してください。", "Enter this effect’s amount first.")


class T(Catalog, prefix="effect.switched"):
    set = Text("{who}の効果のスイッチ：{state}", "{who} set an effect’s switch: {state}")


@record
class SetSwitch(ForCharacter[Any], wire_name="effect.SetSwitch"):
    """`path` leads from the character to the offer. Turning one on turns its alternatives off."""

    path: Path
    to: Switch

    def stale_if_changed(self, view: W) -> object:
        return view.find(self.who)

    def refusal(self, state: W) -> Text | None:
        offer = read(state.get(self.who), self.path)
        if not isinstance(offer, Qualified) or not offer.is_offer or self.to == "automatic":
            raise Missing
        return _NO_AMOUNT if self.to != "off" and getattr(offer, "is_blank", False) else None

    def run(self, state: W, step: Step) -> W:
        character = state.get(self.who)
        offer = read(character, self.path)

        def turned(each: Qualified) -> Qualified:
            is_rival = each.is_offer and offer.option and each.option == offer.option and self.to != "off"
            return replace(each, switch="off") if is_rival else each

        step.log(T.set, who=character, state=_STATES[self.to], sheet_of=character, minor=True)
        character = write(character, self.path[:-1], tuple(map(turned, read(character, self.path[:-1]))))
        changed: W = state.put(write(character, (*self.path, "switch"), self.to))
        return changed


FEATURE = Feature[Any](commands=(SetSwitch,))
