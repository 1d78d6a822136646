"""Before play: numbers, handouts, items and the four linkages (C8, C9)."""

from collections.abc import Iterator
from typing import Literal

from takumori.base.records import record, replace
from takumori.base.text import Catalog, Param, Text
from takumori.engine.commands import Command, Step
from takumori.engine.edits import LIST_LIMIT, write
from takumori.engine.events import Viewer
from takumori.engine.features import Feature
from takumori.engine.names import parse_name
from takumori.engine.world import Missing, required
from takumori.games.cthulhufica.session.board import ByPc, handout_of, naming, number_of, seating
from takumori.games.cthulhufica.session.model import Seat
from takumori.games.cthulhufica.sheet.assets import trait_name
from takumori.games.cthulhufica.sheet.character import Burster, Item, Linkage, LinkageKind
from takumori.games.cthulhufica.sheet.terms import TRAITS
from takumori.games.cthulhufica.state import State

NO_NAME = Text("名前を入力してください。", "Give it a name.")
FULL = Text("これ以上は持てません。", "The list is full.")

_BEGUN = Text("プリプレイでだけ行えます。", "That belongs to the pre-play.")
_FIRST = Text("すでにPC1です。", "That is PC1 already.")
_TOO_DEAR = Text("常備化Pが{short}点足りません。", "That takes {short} more stock points.")
_TOO_LITTLE = Text("残りの経験点は{left}点です。", "Only {left} experience is left.")
_LISTED = Text("このシナリオでは、「{item}」は{points}点です。", "In this scenario “{item}” costs {points}.")
_HIGHEST = 99
_NO_HIGHER = Text("その項目は成長させられません。", "That cannot be raised.")
_NO_POINTS = Text("1点以上を入力してください。", "Enter at least 1.")


class T(Catalog, prefix="cthulhufica.preplay"):
    dealt = Text("{who}にハンドアウト「{name}」を渡した。", "{who} was given the handout “{name}”.")
    undealt = Text("{who}のハンドアウトを外した。", "{who} has no handout now.")
    numbered = Text("{who}はPC{number}になった。", "{who} is now PC{number}.")
    refunded = Text(
        "{who}は「{item}」を破棄し、常備化Pが{points}点戻った。",
        "{who} discarded “{item}” for {points} stock points.",
    )
    stocked = Text(
        "{who}は常備化P{points}点で「{item}」を取得した。", "{who} took “{item}” for {points} stock points."
    )
    tied = Text("{who}はリンケージ「{name}」を設定した。", "{who} wrote a linkage with “{name}”.")
    raised = Text("{who}の{name}：{old} → {new}", "{who}’s {name}: {old} → {new}")
    grew = Text("{who}は経験点を{points}点使った。", "{who} spent {points} experience.")


def with_seats(state: State, seats: tuple[Seat, ...]) -> State:
    return replace(state, session=replace(state.session, seats=seats))


def settle_seats(state: State) -> State:
    """Before play, the dead give up their seats, and handouts go to those who wait for one."""
    if not state.session.seats:
        return state
    state = with_seats(state, tuple(seat for seat in state.session.seats if not state.get(seat.who).dead))
    scenario, seats = state.session.scenario, state.session.seats
    taken = {seat.handout for seat in seats}
    left = (handout.id for handout in scenario.handouts if handout.id not in taken)

    def dealt(seat: Seat) -> Seat:
        waits = not seat.goes_without and scenario.handout(seat.handout) is None
        return Seat(seat.who, next(left, "")) if waits else seat

    return with_seats(state, tuple(map(dealt, seats)))


def item_of(character: Burster, item_id: str) -> Item:
    return required(item for item in character.items if item.id == item_id)


def mispriced(state: State, item: Item, cost: Literal["price", "stock_cost"]) -> Text | None:
    """The scenario's goods cost players what it says. Other items they copy from the rulebook, costs and all."""
    listed = [getattr(good, cost) for good in state.session.scenario.goods if good.name == item.name]
    if not listed or None in listed or getattr(item, cost) in listed:
        return None
    return _LISTED(item=item.name, points=listed[0])


def add_item(state: State, who: str, item: Item) -> tuple[State, str]:
    """Under a new id, since ids are only unique within one sheet."""
    owner = state.get(who)
    taken = [each.id for each in owner.items]
    state, item_id = state.new_id(Item.id_prefix)
    while item_id in taken:
        state, item_id = state.new_id(Item.id_prefix)
    return state.put(replace(owner, items=(*owner.items, replace(item, id=item_id)))), item_id


def drop_item(state: State, who: str, item_id: str) -> State:
    owner = state.get(who)
    return state.put(replace(owner, items=tuple(item for item in owner.items if item.id != item_id)))


def starting_linkages(state: State, who: str) -> tuple[Linkage, ...]:
    """The sheet's C and personal linkages, the handout's, and one to the next PC."""
    own, seats, handout = state.get(who).linkages, seating(state), handout_of(state, who)
    following = state.get(seats[number_of(state, who) % len(seats)].who)

    if handout:  # One that was worded for another handout stays behind when they are dealt again.
        others = {each.linkage for each in state.session.scenario.handouts} - {handout.linkage}
        own = tuple(each for each in own if each.kind != "scenario" or each.name not in others)
    unsorted = (each for each in own if each.kind == "other")

    def linkage(kind: LinkageKind, name: str = "") -> Linkage:
        """One that is on the sheet keeps its words. One whose kind nobody set fills a gap."""
        alike = (each for each in own if each.kind == kind)
        found = next((each for each in alike if name in ("", each.name, parse_name(each.name).whole)), None)
        if found is None and kind in ("c", "personal"):
            found = next(unsorted, None)
        return replace(found or Linkage(name), kind=kind, broken=False)

    return (
        linkage("c"),
        linkage("personal"),
        linkage("scenario", handout.linkage if handout else ""),
        linkage("pc", parse_name(following.name).whole if following.id != who else ""),
    )


def _preplay(state: State) -> Text | None:
    return None if state.session.progress.stage == "preplay" else _BEGUN


@record
class Deal(Command[State], wire_name="takumori.games.cthulhufica.story.preplay.Deal"):
    """Whoever had that handout takes this PC's."""

    who: str
    handout: str

    def refusal(self, state: State) -> Text | None:
        if not number_of(state, self.who) or (
            self.handout and not state.session.scenario.handout(self.handout)
        ):
            raise Missing
        return _preplay(state)

    def run(self, state: State, step: Step) -> State:
        seats = seating(state)
        old = seats[number_of(state, self.who) - 1].handout

        def dealt(seat: Seat) -> Seat:
            if seat.who == self.who:
                return Seat(seat.who, self.handout, goes_without=not self.handout)
            return Seat(seat.who, old) if self.handout and seat.handout == self.handout else seat

        handout = state.session.scenario.handout(self.handout)
        topics, text = ((naming(handout.key),), T.dealt(name=handout.title)) if handout else ((), T.undealt)
        step.log(text, who=state.get(self.who), topics=topics, minor=True)
        return with_seats(state, tuple(map(dealt, seats)))


@record
class MoveUp(Command[State], wire_name="takumori.games.cthulhufica.story.preplay.MoveUp"):
    """Swap numbers with the PC before."""

    who: str

    def refusal(self, state: State) -> Text | None:
        return _preplay(state) or (None if number_of(state, self.who) > 1 else _FIRST)

    def run(self, state: State, step: Step) -> State:
        seats, at = list(seating(state)), number_of(state, self.who) - 1
        seats[at - 1], seats[at] = seats[at], seats[at - 1]
        step.log(T.numbered, who=state.get(self.who), number=at, minor=True)
        return with_seats(state, tuple(seats))


@record
class Tie(ByPc, wire_name="takumori.games.cthulhufica.story.preplay.Tie"):
    """Words one of the four linkages. The handout and the seating say whom two of them are with."""

    linkage: Linkage

    def refusal(self, state: State) -> Text | None:
        if not number_of(state, self.who) or self.linkage.kind == "other":
            raise Missing
        if reason := _preplay(state) or (None if self.linkage.name else NO_NAME):
            return reason
        return FULL if len(state.get(self.who).linkages) >= LIST_LIMIT else None

    def run(self, state: State, step: Step) -> State:
        pc, new = state.get(self.who), self.linkage
        old = next(each for each in starting_linkages(state, self.who) if each.kind == new.kind)
        source = next((e for e in pc.linkages if e.kind in (new.kind, "other") and e.name == old.name), None)
        linkages = tuple(new if each is source else each for each in pc.linkages)
        step.log(T.tied, who=pc, name=new.name, audience=(self.who,), minor=True)
        return state.put(replace(pc, linkages=linkages if source else (*linkages, new)))


@record
class Refund(ByPc, wire_name="takumori.games.cthulhufica.story.preplay.Refund"):
    item: str

    def refusal(self, state: State) -> Text | None:
        item_of(state.get(self.who), self.item)
        return _preplay(state)

    def run(self, state: State, step: Step) -> State:
        owner = state.get(self.who)
        item = item_of(owner, self.item)
        step.log(T.refunded, who=owner, item=item.name, points=item.stock_cost)
        state = state.put(replace(owner, stock_points=owner.stock_points + item.stock_cost))
        return drop_item(state, self.who, self.item)


@record
class Stock(ByPc, wire_name="takumori.games.cthulhufica.story.preplay.Stock"):
    item: Item

    def open_to(self, state: State, viewer: Viewer) -> bool:
        return super().open_to(state, viewer) and not mispriced(state, self.item, "stock_cost")

    def refusal(self, state: State) -> Text | None:
        owner = state.get(self.who)
        if reason := _preplay(state) or (None if self.item.name else NO_NAME):
            return reason
        if len(owner.items) >= LIST_LIMIT:
            return FULL
        short = self.item.stock_cost - owner.stock_points
        return _TOO_DEAR(short=short) if short > 0 else None

    def run(self, state: State, step: Step) -> State:
        owner = state.get(self.who)
        step.log(T.stocked, who=owner, item=self.item.name, points=self.item.stock_cost)
        state = state.put(replace(owner, stock_points=owner.stock_points - self.item.stock_cost))
        return add_item(state, self.who, self.item)[0]


def raisable(character: Burster) -> dict[str, tuple[Param, int]]:
    """The names and levels that can go higher, by their paths on the sheet."""
    levels: dict[str, tuple[Param, int]] = {key: (name, character.score(key)) for key, name in TRAITS.items()}
    for own in character.specialities:
        levels[f"specialities/{own.id}/level"] = trait_name(own.skill, own.name), own.level
    levels |= {f"assets/{asset.id}/level": (asset.title, asset.level) for asset in character.assets}
    return {path: each for path, each in levels.items() if each[1] < _HIGHEST}


@record
class SpendExperience(ByPc, wire_name="takumori.games.cthulhufica.story.preplay.SpendExperience"):
    """C32. It raises one of `raisable` by a level. Anything else that it buys is written in by hand."""

    points: int
    raises: str = ""

    def refusal(self, state: State) -> Text | None:
        character = state.get(self.who)
        left = character.experience - character.experience_spent
        if self.raises and self.raises not in raisable(character):
            return _NO_HIGHER
        if self.points < 1:
            return _NO_POINTS
        return _preplay(state) or (_TOO_LITTLE(left=left) if self.points > left else None)

    def run(self, state: State, step: Step) -> State:
        character = state.get(self.who)
        step.log(T.grew, who=character, points=self.points)
        state = state.put(replace(character, experience_spent=character.experience_spent + self.points))
        if not self.raises:
            return state
        name, old = raisable(character)[self.raises]
        step.log(T.raised, who=character, name=name, old=old, new=old + 1)
        raised: State = write(state, ("characters", self.who, *self.raises.split("/")), old + 1)
        return raised


def candidates(state: State) -> Iterator[Command[State]]:
    scenario = state.session.scenario
    for seat in seating(state):
        yield MoveUp(seat.who)
        yield from (Deal(seat.who, handout.id) for handout in scenario.handouts if handout.id != seat.handout)
        yield from (Refund(seat.who, item.id) for item in state.get(seat.who).items)
        yield from (Stock(seat.who, item) for item in scenario.goods)


FEATURE = Feature[State](commands=(Deal, MoveUp, Tie, Refund, Stock, SpendExperience))
