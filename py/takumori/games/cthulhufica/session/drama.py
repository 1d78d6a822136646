"""A drama scene's major actions: searching, buying and handing over (C22-C27).

Its combos are the game's own `Act`, which follows the scene's order through `timing`.
"""

from takumori.base.records import record, replace
from takumori.base.text import Catalog, Text
from takumori.engine.commands import Command, Step
from takumori.engine.edits import LIST_LIMIT
from takumori.engine.events import Viewer
from takumori.engine.features import Feature
from takumori.engine.world import Missing
from takumori.games.cthulhufica.check import DX
from takumori.games.cthulhufica.combat.actions import DOWN
from takumori.games.cthulhufica.session import timing
from takumori.games.cthulhufica.session.board import (
    ABSENT,
    NO_SCENE,
    ByPc,
    fact_name,
    in_party,
    is_public,
    knows,
    name_of,
    naming,
    scene_of,
    unsettled,
    with_progress,
    with_scene,
)
from takumori.games.cthulhufica.session.knowledge import exists, learn, with_holder
from takumori.games.cthulhufica.session.model import Gift, Outcome, Shortfall
from takumori.games.cthulhufica.session.preplay import FULL, NO_NAME, add_item, drop_item, item_of, mispriced
from takumori.games.cthulhufica.session.scenario import LOCATE_TARGET, Key, Npc, Quest, id_of, kind_of
from takumori.games.cthulhufica.sheet.assets import Combo
from takumori.games.cthulhufica.sheet.character import Burster, Item
from takumori.games.cthulhufica.sheet.combos import combo_refusal, reckon, usable_assets
from takumori.games.cthulhufica.sheet.effects import end_turn
from takumori.games.cthulhufica.sheet.terms import TRAITS, Trait
from takumori.games.cthulhufica.sheet.using import called_check
from takumori.games.cthulhufica.state import State

LOCATE = Combo(skill="perception")
PROCURE = Combo(skill="procure")

_DRAMA_ONLY = Text("ドラマシーンでだけ行えます。", "That belongs to a drama scene.")
_LEAD_ONLY = Text(
    "メインキャラクターだけが行えます（それを許すアセットがあれば別です）。",
    "Only the lead can, unless an asset says otherwise.",
)
_OTHER_QUEST = Text("このシーンのクエストではありません。", "That is not this scene’s quest.")
_NO_CHECK = Text("判定では開示されません：{method}", "No check opens it: {method}")
_BY_QUEST = Text("この居所は、クエストからしか得られません。", "Only a quest gives these whereabouts.")
_KNOWN = Text("その情報は取得済みです。", "It is known already.")
_WRONG_SKILL = Text("{skill}のメジャーアクションで判定します。", "That is a major action with {skill}.")
_FOR_A_TARGET = Text(
    "対象の要る効果は、この判定に組み合わせられません。",
    "An effect that needs a target cannot join this check.",
)
_NO_PRICE = Text("購入Pのないアイテムは買えません。", "An item with no purchase points cannot be bought.")
_NOTHING_SHORT = Text("いま財産点を使える判定はありません。", "No check is waiting for wealth.")
_TOO_POOR = Text("財産点が足りません。", "There is not enough wealth.")
_TO_ANOTHER = Text("渡す相手を選んでください。", "Choose someone else to give it to.")


class T(Catalog, prefix="cthulhufica.drama"):
    search = Text("{fact}の探索判定", "Search for {fact}")
    purchase = Text("{item}の購入判定", "Purchase of {item}")
    spent = Text(
        "{who}は財産点を{points}点使い、判定を成功させた。", "{who} spends {points} wealth, and succeeds."
    )
    kept = Text("{who}は財産点を使わなかった。", "{who} spends no wealth.")
    bought = Text("{who}は「{item}」を手に入れた。", "{who} obtained “{item}”.")
    gave = Text("{who}は「{item}」を{other}に渡した。", "{who} gave “{item}” to {other}.")
    cleared = Text(
        "{who}はマイナーアクションで「{status}」を解除した。",
        "{who} shakes off “{status}” as a minor action.",
    )
    gave_prize = Text("{who}はプライズを{other}に渡した。", "{who} gave a prize to {other}.")


def check_for(state: State, fact: Key) -> tuple[Combo, int]:
    """The plain check that finds a secret or a whereabouts, and its target."""
    quest = state.session.scenario.find(fact)
    if isinstance(quest, Quest):
        return Combo(skill=quest.skill, speciality=quest.speciality), quest.target
    if not exists(state, fact):
        raise Missing
    return LOCATE, LOCATE_TARGET


def unsearchable(state: State, who: str, fact: Key) -> Text | None:
    """Why no check of this PC's can find it, whatever the scene."""
    piece = state.session.scenario.find(fact)
    if isinstance(piece, Quest | Npc) and is_public(state, piece):
        if isinstance(piece, Quest) and piece.method:
            return _NO_CHECK(method=piece.method)
        if isinstance(piece, Npc) and piece.by_quest and not knows(state, who, fact):
            return _BY_QUEST
    elif kind_of(fact) != "pc" or id_of(fact) == who or not in_party(state, id_of(fact)):
        raise Missing
    return _KNOWN if knows(state, who, fact) else None


def misuse(state: State, who: str, combo: Combo, plain: Combo) -> Text | None:
    """Why a combo cannot be this check."""
    if combo.skill != plain.skill or combo.timing != "major":
        return _WRONG_SKILL(skill=TRAITS[plain.skill])
    pc = state.get(who)
    if reason := combo_refusal(pc, combo):
        return reason
    return (
        _FOR_A_TARGET
        if (combo.assets or combo.variants) and reckon(pc, combo, state.settings).wants_target
        else None
    )


def spendable(state: State, who: str, *, purchase: bool = False) -> int:
    return 0 if purchase and state.settings.wealth == "search" else state.get(who).wealth


def rollers(state: State, skill: Trait) -> list[Burster]:
    """The lead, and other PCs in the scene whose assets could let them make the check (C25)."""
    scene = scene_of(state)
    return [
        pc
        for pc in map(state.get, scene.present)
        if pc.id == scene.lead or (in_party(state, pc.id) and usable_assets(pc, "major", skill))
        if pc.standing and not timing.refusal(state, pc.id, "major")
    ]


def check_with_wealth(state: State, pc: Burster, combo: Combo, target: int, wealth: int) -> DX:
    """The check as it would stand if all that wealth were spent (C26)."""
    check = reckon(pc, combo, state.settings).against(target)
    return replace(check, modifier=check.modifier + wealth)


def _noted(state: State, goal: Shortfall, outcome: Outcome) -> State:
    """A scene's outcome is that of what it is about: shopping in a quest's scene does not solve the quest."""
    scene = scene_of(state)
    if scene.outcome == "success" or scene.about not in ("", goal.fact):
        return state
    return with_scene(state, outcome=outcome)


def _succeed(state: State, step: Step, goal: Shortfall) -> State:
    state = _noted(with_scene(state, shortfall=None), goal, "success")
    if goal.item is None:
        return learn(state, step, goal.who, goal.fact)
    step.log(T.bought, who=state.get(goal.who), item=goal.item.name)
    return add_item(state, goal.who, goal.item)[0]


def _attempt(state: State, step: Step, combo: Combo, target: int, purpose: Text, goal: Shortfall) -> State:
    """With no dice, or a fumble, there is no total for wealth to add to."""
    who = goal.who
    topics = [naming(goal.fact)] if goal.fact else []
    state, roll = called_check(timing.spend(state, who, "major"), step, who, combo, target, purpose, *topics)
    if roll.success:
        return _succeed(state, step, goal)
    points = max(target, 1) - (roll.total or 0)
    savable = roll.rows and not roll.fumble and points <= spendable(state, who, purchase=bool(goal.item))
    state = _noted(state, goal, "failure")
    return with_scene(state, shortfall=replace(goal, points=points)) if savable else state


@record
class _Major(ByPc):
    def _refusal(self, state: State, *, anyone: bool) -> Text | None:
        if reason := self.absence(state) or unsettled(state):
            return reason
        scene, actor = scene_of(state), state.get(self.who)
        if not scene.is_drama:
            return _DRAMA_ONLY
        if self.who != scene.lead and not anyone:
            return _LEAD_ONLY
        return timing.refusal(state, self.who, "major") if actor.standing else DOWN(who=actor.title)


@record
class Search(_Major, wire_name="takumori.games.cthulhufica.story.drama.Search"):
    """For the scene's quest, or for anyone's whereabouts. Another PC needs an asset in the combo for it."""

    fact: Key
    combo: Combo | None = None

    def stale_if_changed(self, view: State) -> object:
        return super().stale_if_changed(view), check_for(view, self.fact)

    def refusal(self, state: State) -> Text | None:
        anyone = bool(self.combo and self.combo.assets)
        if reason := self._refusal(state, anyone=anyone) or unsearchable(state, self.who, self.fact):
            return reason
        if kind_of(self.fact) == "quest" and self.fact != scene_of(state).about:
            return _OTHER_QUEST
        return misuse(state, self.who, self.combo, check_for(state, self.fact)[0]) if self.combo else None

    def run(self, state: State, step: Step) -> State:
        plain, target = check_for(state, self.fact)
        combo = replace(self.combo, speciality=plain.speciality) if self.combo else plain
        purpose = T.search(fact=fact_name(state, self.fact))
        return _attempt(state, step, combo, target, purpose, Shortfall(self.who, fact=self.fact))


@record
class Purchase(_Major, wire_name="takumori.games.cthulhufica.story.drama.Purchase"):
    item: Item
    combo: Combo = PROCURE

    def open_to(self, state: State, viewer: Viewer) -> bool:
        return super().open_to(state, viewer) and not mispriced(state, self.item, "price")

    def refusal(self, state: State) -> Text | None:
        if reason := self._refusal(state, anyone=bool(self.combo.assets)):
            return reason
        if not self.item.name:
            return NO_NAME
        if self.item.price is None:
            return _NO_PRICE
        full = len(state.get(self.who).items) >= LIST_LIMIT
        return FULL if full else misuse(state, self.who, self.combo, PROCURE)

    def run(self, state: State, step: Step) -> State:
        # It was not paid for with 常備化P, so discarding it later refunds none.
        goal = Shortfall(self.who, item=replace(self.item, stock_cost=0))
        return _attempt(state, step, self.combo, self.item.price or 0, T.purchase(item=self.item.name), goal)


@record
class SpendWealth(Command[State], wire_name="takumori.games.cthulhufica.story.drama.SpendWealth"):
    """After the roll: exactly the points that it fell short by, or none."""

    spend: bool

    def open_to(self, state: State, viewer: Viewer) -> bool:
        scene = state.session.progress.scene
        return scene is not None and scene.shortfall is not None and state.plays(viewer, scene.shortfall.who)

    def stale_if_changed(self, view: State) -> object:
        progress = view.session.progress
        return progress.scenes, progress.scene and progress.scene.shortfall

    def refusal(self, state: State) -> Text | None:
        scene = state.session.progress.scene
        if scene is None or scene.shortfall is None:
            return _NOTHING_SHORT if scene else NO_SCENE
        return (
            _TOO_POOR
            if self.spend and state.get(scene.shortfall.who).wealth < scene.shortfall.points
            else None
        )

    def run(self, state: State, step: Step) -> State:
        shortfall = scene_of(state).shortfall or Shortfall()
        spender = state.get(shortfall.who)
        if not self.spend:
            step.log(T.kept, who=spender, minor=True)
            return with_scene(state, shortfall=None)
        step.log(T.spent, who=spender, points=shortfall.points)
        return _succeed(
            state.put(replace(spender, wealth=spender.wealth - shortfall.points)), step, shortfall
        )


@record
class HandOver(_Major, wire_name="takumori.games.cthulhufica.story.drama.HandOver"):
    """`thing` is a prize's key, or the id of an item on the sheet. The tap stands for both sides' consent."""

    thing: str
    to: str

    def refusal(self, state: State) -> Text | None:
        if reason := self._refusal(state, anyone=False):
            return reason
        receiver = state.get(self.to)
        if kind_of(self.thing) != "prize":
            item_of(state.get(self.who), self.thing)
        elif state.session.progress.holder(self.thing) != self.who:
            raise Missing
        if self.to == self.who:
            return _TO_ANOTHER
        if len(receiver.items) >= LIST_LIMIT:
            return FULL
        return None if self.to in scene_of(state).present else ABSENT(who=receiver.title)

    def run(self, state: State, step: Step) -> State:
        state = end_turn(timing.spend(state, self.who, "major"), self.who)
        giver, receiver = state.get(self.who), state.get(self.to)
        if kind_of(self.thing) == "prize":
            step.log(
                T.gave,
                who=giver,
                item=name_of(state, self.thing),
                other=receiver,
                audience=(self.who, self.to),
                topics=(self.thing,),
                otherwise=T.gave_prize,
            )
            state = with_holder(state, self.thing, self.to)
            return learn(state, step, self.to, self.thing) if receiver.is_pc else state
        item = item_of(giver, self.thing)
        step.log(T.gave, who=giver, item=item.name, other=receiver)
        state, item_id = add_item(drop_item(state, self.who, self.thing), self.to, item)
        gifts = state.session.progress.gifts
        owner = next((g.giver for g in gifts if (g.holder, g.item) == (self.who, self.thing)), self.who)
        return with_progress(state, gifts=(*gifts, Gift(owner, self.to, item_id)))


@record
class ShakeOff(ByPc, wire_name="takumori.games.cthulhufica.story.drama.ShakeOff"):
    """Which bad statuses a minor action clears is the table's call."""

    status: str

    def refusal(self, state: State) -> Text | None:
        if all(status.name != self.status for status in state.get(self.who).statuses):
            raise Missing
        if reason := self.absence(state) or unsettled(state):
            return reason
        scene = scene_of(state)
        if not scene.is_drama:
            return _DRAMA_ONLY
        return timing.refusal(state, self.who, "minor") if self.who == scene.lead else _LEAD_ONLY

    def run(self, state: State, step: Step) -> State:
        character = state.get(self.who)
        step.log(T.cleared, who=character, status=self.status)
        kept = tuple(status for status in character.statuses if status.name != self.status)
        return timing.spend(state.put(replace(character, statuses=kept)), self.who, "minor")


FEATURE = Feature[State](commands=(Search, Purchase, SpendWealth, HandOver, ShakeOff))
