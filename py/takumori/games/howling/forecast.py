"""A ハウリングワールド fight."""

from collections.abc import Hashable, Iterator
from math import ceil
from random import Random

from takumori.base.errors import Error
from takumori.base.text import Param, Text
from takumori.engine.commands import AnyCommand
from takumori.engine.tracker import all_in_sight, fight_of
from takumori.forecast.estimates import Counts
from takumori.forecast.runs import (
    CUT_OFF,
    SUCCESS,
    ForecastQuestion,
    ForecastRow,
    ForecastSection,
    Trial,
    prepared,
)
from takumori.games.howling.actions import Move
from takumori.games.howling.attack_odds import attack_odds
from takumori.games.howling.attacks import Attack, Resolve, Respond, attacks_of, responders
from takumori.games.howling.belongings import Boost
from takumori.games.howling.character import Hero
from takumori.games.howling.game import GAME
from takumori.games.howling.rounds import PROCESSES, EndBattle, Proceed, StartBattle
from takumori.games.howling.skills import Use, uses_of
from takumori.games.howling.state import Clash, State
from takumori.games.howling.timing import Act, affordable, deciders

ROUND_LIMIT = 30
_BARS = 10
_DOWNING_IS_WORTH = 10
"""In points of damage."""

_TACTICS: dict[str, tuple[Text, Text]] = {
    "any": (
        Text("無差別", "Random"),
        Text(
            "エネミーは、届く相手から無作為に狙います。倒れている相手も含みます。",
            "Enemies pick at random among those in reach, even those who are down.",
        ),
    ),
    "standing": (
        Text("とどめなし", "Merciful"),
        Text(
            "エネミーは、届く相手から無作為に狙います。倒れている相手は狙いません。",
            "Enemies pick at random among those in reach, and spare those who are down.",
        ),
    ),
    "focus": (
        Text("集中攻撃", "Focused"),
        Text("エネミーも、味方と同じ基準で相手を選びます。", "Enemies choose their targets as the PCs do."),
    ),
}
_POLICY = (
    Text(
        "味方は、ダメージの期待値と撃破の確率がいちばん高い攻撃と相手を選びます。共鳴率は温存しません。",
        "The PCs’ side picks the attack and target with the best expected damage and chance to down. Nobody saves resonance.",
    ),
    Text(
        "全員いつもの位置から始め、どの攻撃も届かなければ前衛に出ます。HPが3分の1以下の仲間がいれば、回復を優先します。",
        "All start in their usual place, and advance if no attack reaches. Healing comes first when a friend has a third of their HP or less.",
    ),
    Text(
        "メジャー以外の、数値で有利になるスキルと携行品は、使えるときに使います。",
        "Skills and items whose numbers help are used whenever they can be, except as the major action.",
    ),
)
_NO_FIGHT = Text(
    "予測するには、戦えるPCとエネミーが必要です。", "A forecast needs a PC and an enemy who can fight."
)


class Forecaster:
    parts_label = Text("エネミーの狙い方", "How enemies pick targets")
    headline = Text("PCが勝つ確率", "The PCs win")
    ignores: tuple[Text, ...] = (
        Text(
            "文章だけの効果、「いつでも」のスキル、待機、装備の変更、離脱は考えません。",
            "Free-text effects, any-time skills, waiting, changing equipment and withdrawing are ignored.",
        ),
        Text(
            "「最初から」はHPと共鳴率が満タンの状態です。使った携行品は戻しません。",
            "From the beginning, HP and resonance are full. Items already used stay used.",
        ),
        Text("{n}ラウンドで終わらない戦闘は打ち切ります。", "A fight is cut off after {n} rounds.")(
            n=ROUND_LIMIT
        ),
    )

    def __init__(self, state: State, question: ForecastQuestion) -> None:
        self.parts: dict[str, Param] = {key: name for key, (name, _) in _TACTICS.items()}
        self.part = question.part if question.part in _TACTICS else next(iter(_TACTICS))
        self.policy: tuple[Text, ...] = (_TACTICS[self.part][1], *_POLICY)
        state = all_in_sight(state)
        self.start = _started(state, question)
        self.party = [hero for hero in self.start.turn_order() if hero.is_pc]
        self.subject = _subject(self.start, under_way=self.start is state)
        self._whims = Random(0)  # The seed varies the dice, and with them all that follows.
        self._attacks: dict[Hashable, list[Attack]] = {}
        self._worths: dict[Hashable, float] = {}

    def play(self) -> Trial:
        state, facts = self.start, dict[Hashable, int]()
        first = number = fight_of(state).round
        fallen = {hero.id for hero in self.party if not hero.standing}
        while state.fight:
            if (number := state.fight.round) >= first + ROUND_LIMIT:
                facts[CUT_OFF] = True
                break
            state = yield self._choose(state)
            fallen.update([hero.id for hero in state.characters if not hero.standing])
        else:
            facts["rounds"] = number
        for hero in self.party:
            facts["down", hero.id] = hero.id in fallen
        facts["down"] = any(hero.id in fallen for hero in self.party)
        facts["dead"] = any(state.get(hero.id).dead for hero in self.party)
        facts["lost"] = state.outcome == "lost"
        facts[SUCCESS] = state.outcome == "won"
        return facts

    def _choose(self, state: State) -> AnyCommand:
        fight = fight_of(state)
        if state.clash:
            return _response(state, state.clash)
        if fight.process != "main":
            chosen = (self._action(state, hero, fight.process) for hero in deciders(state))
            return next(filter(None, chosen), None) or Proceed()
        hero = state.get(fight.current)
        if not state.turn.taken and (minor := self._action(state, hero, "minor")):
            stranded = hero.place == "rear" and not self._options(state, hero, "major")
            return Move(hero.id, "minor") if stranded else minor
        if major := self._action(state, hero, "major"):
            return major
        return Move(hero.id, "major" if state.turn.taken else "minor") if hero.place == "rear" else Proceed()

    def _action(self, state: State, hero: Hero, timing: str) -> AnyCommand | None:
        usables = affordable(hero, timing)
        if not usables and timing != "major":
            return None
        heals = any(each.healing and not each.is_attack for each in usables)
        return (
            (_healing(state, hero, timing) if heals else None)
            or self._attack(state, hero, timing)
            or (_boosting(state, hero, timing) if timing != "major" else None)
        )

    def _attack(self, state: State, hero: Hero, timing: str) -> Attack | None:
        options = self._options(state, hero, timing)
        if options and hero.is_enemy and self.part != "focus":
            victim = self._whims.choice(sorted({who for attack in options for who in attack.targets}))
            options = [attack for attack in options if victim in attack.targets]
        if len(options) < 2:
            return options[0] if options else None
        return max(
            options,
            key=lambda each: sum([self._worth(state, hero, each, state.get(who)) for who in each.targets]),
        )

    def _options(self, state: State, hero: Hero, timing: str) -> list[Attack]:
        """The legal attacks that the policy would consider. The same few line-ups come up again and again."""
        line_up = tuple([(c.place, c.standing, c.dead) for c in state.characters])
        key = (hero.id, timing, hero.spent, tuple([item.count for item in hero.items]), line_up)
        if (options := self._attacks.get(key)) is None:
            blind = hero.is_enemy and self.part == "any"
            options = self._attacks[key] = [
                attack
                for attack in attacks_of(state, hero, timing)
                if attack.refusal(state) is None
                and (blind or all(state.get(who).standing for who in attack.targets))
            ]
        return options

    def _worth(self, state: State, hero: Hero, attack: Attack, target: Hero) -> float:
        """The policy changes no equipment, so these are all that an attack's odds depend on."""
        key = (
            (hero.id, hero.boosts, hero.statuses, attack.weapon, attack.usable),
            (target.id, target.boosts, target.statuses, target.wounds),
        )
        if (worth := self._worths.get(key)) is None:
            try:
                odds = attack_odds(attack.strike(state), target, state.settings)
                worth = min(float(odds.damage), target.hp) + _DOWNING_IS_WORTH * float(odds.down)
            except Error:  # Too many dice to work out.
                worth = target.hp
            self._worths[key] = worth
        return worth

    def place(self, state: State, command: AnyCommand) -> Param:
        who = command.who if isinstance(command, Act) else state.clash.actor if state.clash else ""
        hero = state.find(who)
        return hero.title if hero else PROCESSES[fight_of(state).process]

    def sections(self, counts: Counts, question: ForecastQuestion) -> list[ForecastSection]:
        risks = {
            "down": Text("PCの誰かが戦闘不能になる", "A PC goes down"),
            "dead": Text("PCの誰かが死亡する", "A PC dies"),
            "lost": Text("敗北する", "The PCs lose"),
        }
        downs = [ForecastRow(hero.title, counts.chance(("down", hero.id))) for hero in self.party]
        sections = [
            ForecastSection(
                "risks",
                Text("危険", "Risks"),
                tuple(ForecastRow(text, counts.chance(key)) for key, text in risks.items()),
            ),
            ForecastSection(
                "down", Text("PCごとの戦闘不能になる確率", "Each PC’s chance of going down"), tuple(downs)
            ),
        ]
        if counts.values("rounds"):
            value, interval = ForecastRow("", counts.mean("rounds"), "mean").figures()
            note = Text("平均{n}ラウンド（{interval}）。", "{n} rounds on average ({interval}).")
            title = Text("決着するラウンド", "The round in which it ends")
            sections.insert(
                1, ForecastSection("rounds", title, tuple(_bars(counts)), note(n=value, interval=interval))
            )
        return sections


def _bars(counts: Counts) -> Iterator[ForecastRow]:
    seen = counts.values("rounds")
    width = ceil((seen[-1] - seen[0] + 1) / _BARS)
    for low in range(seen[0], seen[-1] + 1, width):
        high = low + width - 1
        label = Text("第{n}ラウンド", "Round {n}")(n=low if low == high else f"{low}–{high}")
        yield ForecastRow(label, counts.within("rounds", low, high))


def _leaning(boost: Boost) -> int:
    """Above 0 where the numbers help whoever gets them."""
    damage = 0 if not boost.damage else -1 if boost.damage[0] in "-−－" else 1
    return boost.dice + boost.dodge + boost.defence + damage


def _response(state: State, clash: Clash) -> AnyCommand:
    for hero in responders(state):
        for usable in affordable(hero, clash.stage):
            respond = Respond(hero.id, usable.id)
            helps = (
                usable.dodge > 0
                or usable.damage
                or usable.softens(magic=clash.magic)
                or (usable.defence > 0 and (usable.wards or not clash.magic))
            )
            if helps and respond.refusal(state) is None:
                return respond
    return Resolve()


def _healing(state: State, hero: Hero, timing: str) -> Use | None:
    friends = (c for c in state.characters if c.is_enemy == hero.is_enemy and c.hp * 3 <= c.full_hp)
    for patient in sorted(friends, key=lambda c: c.hp):
        for use in uses_of(state, hero, timing):
            if patient.id in use.targets and hero.usable(use.usable).healing and use.refusal(state) is None:
                return use
    return None


def _boosting(state: State, hero: Hero, timing: str) -> Use | None:
    """A help for a friend, or a hindrance for a foe, who does not have it yet."""
    for use in uses_of(state, hero, timing):
        usable = hero.usable(use.usable)
        if (leaning := _leaning(usable)) and use.refusal(state) is None:
            for target in map(state.get, use.targets):
                lacks = target.standing and all(boost.name != usable.name for boost in target.boosts)
                if lacks and (leaning > 0) == (target.is_enemy == hero.is_enemy):
                    return use
    return None


def _subject(state: State, *, under_way: bool) -> Text:
    order = state.turn_order()
    sides = Text("{friends} 対 {foes}", "{friends} against {foes}")(
        friends=tuple(hero.title for hero in order if not hero.is_enemy),
        foes=tuple(hero.title for hero in order if hero.is_enemy),
    )
    if under_way:
        text = Text("{sides}。第{n}ラウンドの続きから。", "{sides}, from where round {n} stands.")
        return text(sides=sides, n=fight_of(state).round)
    return Text("{sides}。戦闘開始から。", "{sides}, from the start of the fight.")(sides=sides)


def _started(state: State, question: ForecastQuestion) -> State:
    """The fight under way, or the line-up asked for, or else every PC against the enemies who stand."""
    if state.fight and not question.from_start:
        return state
    if state.fight:
        fighters = [c for c in state.characters if c.id in state.fight.fighters or (c.dead and c.place)]
        state = prepared(GAME, state, EndBattle())
    elif question.fighters is not None:
        fighters = [state.get(who) for who in question.fighters]
    else:
        enemies = [c for c in state.characters if c.is_enemy]
        fighters = [*(c for c in state.pcs if not c.dead), *([c for c in enemies if c.standing] or enemies)]
    for hero in fighters if question.from_start else ():
        state = state.put(hero.fresh())
    start = StartBattle(tuple(hero.id for hero in fighters))
    if start.refusal(state):
        raise Error(_NO_FIGHT)
    started: State = prepared(GAME, state, start, Proceed())
    return started
