"""An attack and its answer (N10-N14).

The attacker rolls first, and the level is told. So the odds of each answer are exact, and owe nothing to a sheet
that its chooser may not read.
"""

from collections.abc import Iterator
from fractions import Fraction
from typing import Literal, TypeAlias

from takumori.base.fields import choice, flag, number
from takumori.base.records import record, replace
from takumori.base.text import Catalog, Text
from takumori.engine.commands import Command, ForCharacter, Step
from takumori.engine.events import Viewer
from takumori.engine.features import Feature
from takumori.engine.tracker import CANNOT_ACT, NO_FIGHT, in_sight, ready, with_fight
from takumori.games.coc7.chances import levels_of
from takumori.games.coc7.check import Difficulty, Percentile
from takumori.games.coc7.combat.exchange import Prospects, prospects
from takumori.games.coc7.combat.landing import BuyLevel, CancelBlow, blow_of, offers, resolve
from takumori.games.coc7.combat.model import Blow, Effort, Tally
from takumori.games.coc7.combat.weapons import RollWeapon, effort
from takumori.games.coc7.combat.wounds import FirstAid
from takumori.games.coc7.sheet.character import Investigator
from takumori.games.coc7.sheet.rolls import MOST_DICE, RollSkill, bonus_field
from takumori.games.coc7.state import State
from takumori.systems.percentile import fights
from takumori.systems.percentile.fights import EndCombat, InTurn, OnTarget, PassTurn, best_of
from takumori.systems.percentile.rolls import T as Rolls
from takumori.systems.percentile.skills import DODGE

Reach: TypeAlias = Literal["base", "close", "long", "far"]

REACHES: dict[Reach, Text] = {
    "base": Text("基本射程", "Base"),
    "close": Text("ゼロ距離", "Point blank"),
    "long": Text("2倍まで", "Up to ×2"),
    "far": Text("4倍まで", "Up to ×4"),
}
_DIFFICULTIES: tuple[Difficulty, ...] = ("", "h", "e", "c")

_NO_CHANCE = Text("この条件では当たりません。", "No shot can hit like this.")
_NOT_IN_MELEE = Text("この武器は近接戦闘に使えません。", "This is no weapon for a melee.")
_OUT_OF_REACH = Text("投げられたものには、回避でしか応じられません。", "What is thrown can only be dodged.")
_ANSWERED = Text("この攻撃には、もう応じられません。", "It is too late to answer this attack.")
_NO_FIREARM = Text("火器を持っていません。", "The character has no firearm.")


class T(Catalog, prefix="coc7.combat"):
    manoeuvres = Text("{who}が{target}にマヌーバーを仕掛ける。", "{who} tries a manoeuvre on {target}.")
    fights_back = Text("{who}は応戦する。", "{who} fights back.")
    grapples_back = Text("{who}はマヌーバーで応じる。", "{who} answers with a manoeuvre.")
    readied = Text("{who}は火器を構えた。", "{who} readies a firearm.")
    lowered = Text("{who}は火器を下ろした。", "{who} lowers their firearm.")


@record
class Attack(OnTarget, wire_name="coc7.Attack"):
    """The fields from `reach` on are a firearm's."""

    bonus: int = bonus_field()
    manoeuvre: bool = flag(Text("マヌーバー（組み付きなど）", "A manoeuvre (a hold, a disarm and the like)"))
    reach: Reach = choice(Text("距離", "Range"), REACHES)
    aimed: bool = flag(Text("照準", "Aimed"))
    cover: bool = flag(Text("遮蔽", "Cover"))
    melee: bool = flag(Text("乱戦の中へ", "Into a melee"))
    several: bool = flag(Text("連射", "Several shots"))

    def _plain(self) -> RollWeapon:
        return RollWeapon(self.who, self.weapon, self.modifier)

    def is_one_of_several(self, state: State) -> bool:
        return self._plain().arm(state).shots > 1 and (self.several or state.round.of(self.who).firing)

    def roll(self, state: State) -> RollWeapon | None:
        """With every die that applies but those for build. None where even a critical would miss."""
        plain = self._plain()
        if plain.arm(state).is_thrown:
            return replace(plain, bonus=self.bonus)
        if not plain.arm(state).is_firearm:
            return replace(plain, bonus=self.bonus + state.round.of(self.target).outnumbered)
        helps = (self.reach == "close", self.aimed and not state.round.of(self.who).firing)
        hinders = (self.cover, self.melee, self.is_one_of_several(state))
        dice = self.bonus + sum(helps) - sum(hinders)
        harder = {"long": 1, "far": 2}.get(self.reach, 0) + max(0, -dice - MOST_DICE)
        if harder >= len(_DIFFICULTIES):
            return None
        return replace(plain, bonus=max(dice, -MOST_DICE), difficulty=_DIFFICULTIES[harder])

    def check(self, state: State) -> Percentile | None:  # type: ignore[override]
        """None where it cannot succeed."""
        if (roll := self.roll(state)) is None:
            return None
        return roll.grapple_check(state, state.get(self.target)) if self.manoeuvre else roll.check(state)

    def against(self, state: State, answer: "Answer") -> Prospects:
        """Before either has rolled, and so only for one who reads both sheets."""
        if (check := self.check(state)) is None:
            return Prospects(Fraction(0), Fraction(0))
        return prospects(levels_of(check), answer.move, levels_of(answer.check(state, self.target, self.who)))

    def stale_if_changed(self, view: State) -> object:  # type: ignore[override]
        return super().stale_if_changed(view), view.round

    def refusal(self, state: State) -> Text | None:
        if state.fight is None:
            return NO_FIGHT
        if reason := super().refusal(state) or self._plain().refusal(state):
            return reason
        if self.manoeuvre and not self._plain().arm(state).is_for_melee:
            return _NOT_IN_MELEE
        return None if self.roll(state) else _NO_CHANCE

    def run(self, state: State, step: Step) -> State:
        attacker, target, roll = state.get(self.who), state.get(self.target), self.roll(state)
        assert roll is not None
        step.log(T.manoeuvres if self.manoeuvre else fights.T.attacks, who=attacker, target=target)
        firing = roll.arm(state).is_firearm and self.is_one_of_several(state)
        state, made = (
            roll.grapple(state, step, target)
            if self.manoeuvre
            else roll.strike(state, step, secret=target.hidden)
        )
        tally, weapon = state.round.of(self.who), roll.arm(state)
        goes_on = tally.attacks + 1 < (weapon.shots * weapon.usable if firing else attacker.attacks)
        if state.fight and state.fight.has_turn(self.who):
            tally = replace(tally, attacks=(tally.attacks + 1) * goes_on, firing=firing and goes_on)
            state = replace(state, round=state.round.with_tally(tally))
        blow = Blow(made, self.target, ends_turn=not goes_on, thrown=weapon.is_thrown)
        if target.standing and made.move in ("strike", "manoeuvre"):
            return replace(state, blow=blow)
        return resolve(state, step, replace(blow, answer=Effort(self.target, "none")))


@record
class Answer(Command[State], wire_name="coc7.Answer"):
    """To a melee attack. A `weapon` fights back, or lends its skill to a manoeuvre."""

    move: Literal["dodge", "strike", "manoeuvre", "none"] = "dodge"
    weapon: str = ""
    modifier: int = number(Rolls.modifier, low=-200, high=200)
    bonus: int = bonus_field()

    def _dodge(self, who: str) -> RollSkill:
        return RollSkill(who, DODGE, self.modifier, bonus=self.bonus)

    def _swing(self, who: str) -> RollWeapon:
        return RollWeapon(who, self.weapon, self.modifier, self.bonus)

    def check(self, state: State, who: str, attacker: str) -> Percentile | None:
        match self.move:
            case "dodge":
                return Percentile(self._dodge(who).target(state, DODGE), self.bonus)
            case "strike":
                return self._swing(who).check(state)
            case "manoeuvre":
                return self._swing(who).grapple_check(state, state.get(attacker))
        return None

    def prospects(self, state: State) -> Prospects:
        """Against the level that the waiting attack has reached."""
        blow = blow_of(state)
        check = self.check(state, blow.target, blow.attack.who)
        return prospects({blow.attack.level: Fraction(1)}, self.move, levels_of(check))

    def open_to(self, state: State, viewer: Viewer) -> bool:
        return state.plays(viewer, blow_of(state).target)

    def stale_if_changed(self, view: State) -> object:
        return view.round, view.blow, view.blow and view.find(view.blow.target)

    def refusal(self, state: State) -> Text | None:
        blow = blow_of(state)
        if blow.answer:
            return _ANSWERED
        if self.move != "none" and not state.get(blow.target).standing:
            return CANNOT_ACT
        if self.move in ("none", "dodge"):
            return None
        if blow.thrown:
            return _OUT_OF_REACH
        swing = self._swing(blow.target)
        return swing.refusal(state) if swing.arm(state).is_for_melee else _NOT_IN_MELEE

    def run(self, state: State, step: Step) -> State:
        blow = blow_of(state)
        target, attacker = state.get(blow.target), state.get(blow.attack.who)
        if self.move == "none":
            return resolve(state, step, replace(blow, answer=Effort(target.id, "none")))
        tally = state.round.of(target.id)
        tally = replace(tally, answers=tally.answers + 1, outnumbered=tally.answers + 1 >= target.attacks)
        state = replace(state, round=state.round.with_tally(tally))
        if self.move == "dodge":
            check = Percentile(self._dodge(target.id).target(state, DODGE))
            state, roll = self._dodge(target.id).use(state, step)
            made = effort(target.id, "dodge", DODGE, check, roll)
        elif self.move == "strike":
            step.log(T.fights_back, who=target, minor=True)
            state, made = self._swing(target.id).strike(state, step)
        else:
            step.log(T.grapples_back, who=target, minor=True)
            state, made = self._swing(target.id).grapple(state, step, attacker)
        return resolve(state, step, replace(blow, answer=made))


def answers_of(fighter: Investigator, *, thrown: bool) -> list[Answer]:
    """A dodge, each way to fight back from the best down, and a manoeuvre with the best skill."""
    weapons = [weapon for weapon in fighter.arms if weapon.is_for_melee and weapon.usable and not thrown]
    best = best_of(fighter, weapons)
    blows = [Answer("strike", weapon.id) for weapon in sorted(weapons, key=lambda each: each is not best)]
    holds = [Answer("manoeuvre", max(weapons, key=fighter.chance_with).id)] if weapons else []
    return [Answer(), *blows, *holds]


@record
class Ready(ForCharacter[State], wire_name="coc7.Ready"):
    """N10. It lasts until the fight is over."""

    readied: bool = True

    def stale_if_changed(self, view: State) -> object:
        return view.find(self.who)

    def refusal(self, state: State) -> Text | None:
        armed = any(weapon.is_firearm for weapon in state.get(self.who).weapons)
        return _NO_FIREARM if self.readied and not armed else None

    def run(self, state: State, step: Step) -> State:
        fighter, fight = state.get(self.who), state.fight
        step.log(T.readied if self.readied else T.lowered, who=fighter, minor=True)
        moved = (*fight.acted, *(each.who for each in state.round.tallies)) if fight else ()
        begun = state.blow or any(each.id in moved for each in in_sight(state.turn_order()))
        if fight and not (begun or fighter.hidden):
            # Nobody in sight has moved, so the first turn follows the new order, unless the KP gave it to someone.
            undecided = with_fight(state, current="")
            state = undecided if ready(undecided) == ready(state) else state
        return state.put(replace(fighter, readied=self.readied))


@record
class TreatInTurn(InTurn, FirstAid, wire_name="coc7.TreatInTurn"):
    pass


def _attacks(actor: Investigator, target: Investigator) -> Iterator[Attack]:
    for weapon in actor.arms:
        attack = Attack(actor.id, weapon.id, target=target.id)
        yield attack
        yield (
            replace(attack, reach="long", several=True)
            if weapon.is_firearm
            else replace(attack, manoeuvre=True)
        )


def candidates(state: State) -> Iterator[Command[State]]:
    if (blow := state.blow) is None:
        yield from fights.turn_candidates(state, _attacks, TreatInTurn)
        yield from (Ready(c.id, not c.readied) for c in state.turn_order())
    elif blow.buyer:
        yield from (
            BuyLevel(),
            *(BuyLevel(offer.level) for offer in offers(state, blow, blow.buyer)),
            CancelBlow(),
        )
    else:
        yield from (*answers_of(state.get(blow.target), thrown=blow.thrown), Answer("none"), CancelBlow())


def after_command(state: State, step: Step) -> State:
    blow = state.blow
    if blow and not (state.fight and state.find(blow.attack.who) and state.find(blow.target)):
        return replace(state, blow=None)
    return state


def player_view(state: State, view: State, viewer: Viewer) -> State:
    """Players see a blow between two whom they can see, and of an NPC's roll only its level.

    That someone is outnumbered is said aloud, since whoever attacks them next takes a die for it.
    """

    def seen(made: Effort) -> Effort:
        return made if state.get(made.who).is_open else Effort(made.who, made.move, made.level)

    def counted(tally: Tally) -> Tally:
        return tally if state.get(tally.who).is_open else Tally(tally.who, outnumbered=tally.outnumbered)

    tallies = tuple(counted(each) for each in state.round.tallies if view.find(each.who))
    tallies = tuple(each for each in tallies if each != Tally(each.who))
    view, blow = replace(view, round=replace(state.round, tallies=tallies, dying=())), state.blow
    if blow is None or not (view.find(blow.attack.who) and view.find(blow.target)):
        return view
    # Whether an NPC's turn goes on would tell how many attacks it has.
    ends_turn = blow.ends_turn or not state.get(blow.attack.who).is_open
    answer = blow.answer and seen(blow.answer)
    return replace(view, blow=replace(blow, attack=seen(blow.attack), answer=answer, ends_turn=ends_turn))


FEATURE = Feature[State](
    commands=(RollWeapon, Attack, Answer, BuyLevel, CancelBlow, Ready, TreatInTurn, PassTurn, EndCombat),
    candidates=candidates,
    after_command=after_command,
    player_view=player_view,
)
