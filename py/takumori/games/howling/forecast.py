"""A ハウリングワールド fight."""

from collections.abc import Hashable, Iterator
from math import ceil
from random import Random

from takumori.base.errors import Error
from takumori.base.records import replace
from takumori.base.text import Param, Text
from takumori.effects.carrying import sameness, unpacked
from takumori.effects.clauses import AT_ONCE
from takumori.effects.terms import Term, counting
from takumori.effects.wording import assumed_offers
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
from takumori.games.howling.attacks import Attack, Resolve, Respond, attacks_of
from takumori.games.howling.belongings import Item, Skill
from takumori.games.howling.character import Hero, terms_in
from takumori.games.howling.game import GAME
from takumori.games.howling.responses import changes_by, responders
from takumori.games.howling.rounds import PROCESSES, EndBattle, Proceed, StartBattle
from takumori.games.howling.skills import Use, uses_of
from takumori.games.howling.state import Clash, State
from takumori.games.howling.strikes import OWN_NAMES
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
    goal = Text("PCが勝つ", "A win for the PCs")
    ignores: tuple[Text, ...] = (
        Text(
            "文章だけの効果、シートのボタン、「いつでも」のスキル、待機、装備の変更、離脱は考えません。",
            "Free-text effects, a sheet’s buttons, any-time skills, waiting, changing equipment and withdrawing are ignored.",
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
        state = all_in_sight(state)
        self.start = _started(state, question)
        sheets = [(hero, _all_terms(hero)) for hero in self.start.turn_order()]
        self.policy: tuple[Text, ...] = (_TACTICS[self.part][1], *_POLICY, *assumed_offers(sheets, OWN_NAMES))
        self._varies = any(
            term.clause.when.kind != "none" or term.clause.is_offer for _, terms in sheets for term in terms
        )
        self._limited = any(each.uses for hero, _ in sheets for each in hero.usables)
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
            fallen.update([hero.id for hero in state.characters if hero.side == "pc" and not hero.standing])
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
        heals = any(each.is_action and _heals(hero, each) for each in usables)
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
        uses = self._limited and tuple([each.used for each in hero.usables])
        key = (hero.id, timing, hero.spent, tuple([item.count for item in hero.items]), uses, line_up)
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
            self._varies and (_in_force(hero), _in_force(target)),
        )
        if (worth := self._worths.get(key)) is None:
            try:
                odds = attack_odds(
                    replace(attack, targets=(target.id,)).strike(state), target, state.settings
                )
                worth = min(float(odds.damage), target.hp) + _DOWNING_IS_WORTH * float(odds.down)
            except Error:  # Too many dice to work out.
                worth = target.hp
            self._worths[key] = worth
        return worth

    def place(self, state: State, command: AnyCommand) -> Param:
        who = command.who if isinstance(command, Act) else state.clash.actor if state.clash else ""
        hero = state.find(who)
        return hero.title if hero else PROCESSES[fight_of(state).process]

    def advice(self, counts: Counts, question: ForecastQuestion) -> Text | None:
        win, down, dead = map(counts.chance, (SUCCESS, "down", "dead"))
        if win.outlook not in ("sure", "likely"):
            if win.high > 0.65:
                return None
            if counts.chance(CUT_OFF).low > counts.chance("lost").high:
                return Text(
                    "決着がつきにくいので、エネミーの守りを弱めてください",
                    "it tends to drag on, so make the enemies easier to hurt",
                )
            return Text(
                "勝たせたいならエネミーを減らすか弱めてください",
                "use fewer or weaker enemies if they should win",
            )
        if not all(hero.standing for hero in self.party):
            return Text("気をつけるのは、もう倒れているPCです", "just mind the PCs who are already down")
        if dead.low >= 0.1:
            return Text("気をつけるのはPCの死亡です", "even so, be ready for a PC to die")
        if down.low >= 0.25:
            return Text("気をつけるのは誰かの戦闘不能です", "even so, be ready for a PC to go down")
        if down.outlook == "remote":
            return Text(
                "倒れるPCもめったに出ないので、エネミーを強める余地があります",
                "a PC seldom goes down, so the enemies could be stronger",
            )
        if down.high <= 0.3 and dead.high <= 0.15:
            return Text("危険も小さいので、このまま出せます", "the risk is small, so it can be run as it is")
        return None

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
            value, _ = ForecastRow("", counts.mean("rounds"), "mean").figures()
            note = Text("平均{n}ラウンド。", "{n} rounds on average.")
            title = Text("決着するラウンド", "The round in which it ends")
            sections.insert(1, ForecastSection("rounds", title, tuple(_bars(counts)), note(n=value)))
        return sections


def _bars(counts: Counts) -> Iterator[ForecastRow]:
    seen = counts.values("rounds")
    width = ceil((seen[-1] - seen[0] + 1) / _BARS)
    for low in range(seen[0], seen[-1] + 1, width):
        high = low + width - 1
        label = Text("第{n}ラウンド", "Round {n}")(n=low if low == high else f"{low}–{high}")
        yield ForecastRow(label, counts.within("rounds", low, high))


def _all_terms(hero: Hero) -> list[Term]:
    owned = [term for usable in hero.usables for term in terms_in(usable)]
    return [*owned, *[term for term in hero.terms if term.path[0] == "boosts"]]


def _in_force(hero: Hero) -> Hashable:
    """Which of its own clauses count, where switches, conditions and limits can change that in a fight."""
    return tuple([term.path for term in counting(_all_terms(hero), hero)]), len(hero.terms)


def _heals(hero: Hero, usable: Skill | Item) -> tuple[Term, ...]:
    return tuple([t for t in counting(terms_in(usable), hero, "healing", "hp_to") if t.clause.is_instant])


def _reaches(term: Term, use: Use, who: str) -> bool:
    return who in use.targets if term.clause.whose in ("target", "either") else who == use.who


def _response(state: State, clash: Clash) -> AnyCommand:
    for hero in responders(state):
        for usable in affordable(hero, clash.stage):
            respond = Respond(hero.id, usable.id)
            helps = any(
                term.hinders == (term.clause.is_for_opponent or owner.opposes(hero))
                for term, owner in changes_by(state, hero, usable).items()
                if term.clause.is_on and term.clause.is_open(hero)
            )
            if helps and respond.refusal(state) is None:
                return respond
    return Resolve()


def _healing(state: State, hero: Hero, timing: str) -> Use | None:
    friends = (c for c in state.characters if c.is_enemy == hero.is_enemy and c.hp * 3 <= c.full_hp)
    for patient in sorted(friends, key=lambda c: c.hp):
        for use in uses_of(state, hero, timing):
            heals = (
                _reaches(term, use, patient.id)
                and (term.clause.stat == "healing" or not 0 < term.number <= patient.hp)
                for term in _heals(hero, hero.usable(use.usable))
            )
            if any(heals) and use.refusal(state) is None:
                return use
    return None


def _boosting(state: State, hero: Hero, timing: str) -> Use | None:
    """A help for a friend, or a hindrance for a foe, who does not have it yet."""
    for use in uses_of(state, hero, timing):
        terms = [
            term
            for term in counting(terms_in(hero.usable(use.usable)), hero)
            if (term.clause.lingers and term.clause.stat not in AT_ONCE)
            or (term.clause.stat == "status" and term.number)
        ]
        gains = [
            -1 if term.hinders != (term.clause.is_for_opponent or target.opposes(hero)) else 1
            for target in map(state.get, dict.fromkeys((*use.targets, hero.id)) if terms else ())
            for term in terms
            if target.standing and _reaches(term, use, target.id) and not _has(target, term)
        ]
        # One that helps as much as it costs is used on its owner's word: they took the skill.
        is_worth_it = sum(gains) > 0 or (1 in gains and not sum(gains) and use.targets == (hero.id,))
        if is_worth_it and use.refusal(state) is None:
            return use
    return None


def _has(hero: Hero, term: Term) -> bool:
    if term.clause.stat == "status":
        return any(status.name == term.clause.name for status in hero.statuses)
    return bool(hero.boosts) and sameness(term) in map(sameness, unpacked(hero.boosts))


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
