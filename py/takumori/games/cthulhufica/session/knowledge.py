"""Who knows what, and what a secret sets off (C20-C23)."""

from takumori.base.listed import without
from takumori.base.records import record, replace
from takumori.base.text import Catalog, Text
from takumori.engine.commands import Command, Step
from takumori.engine.events import GM_ONLY, PLAYERS, Viewer
from takumori.engine.features import Feature
from takumori.engine.meanings import CLUE
from takumori.engine.world import Missing
from takumori.games.cthulhufica.session.board import (
    ByPc,
    fact_name,
    in_party,
    is_solved,
    knower,
    knows,
    name_of,
    naming,
    number_of,
    seating,
    with_progress,
    with_scene,
)
from takumori.games.cthulhufica.session.model import Claim, Fact, Holding
from takumori.games.cthulhufica.session.scenario import Key, Npc, Prize, Quest, Trigger, id_of, kind_of
from takumori.games.cthulhufica.state import State

_UNKNOWN = Text("その情報を持っていません。", "That character does not know it.")
_NOBODY_NEW = Text("まだ知らない相手を選んでください。", "Choose someone who does not know it yet.")
_REVEAL_IT = Text("Rハンドアウトは、開示して共有します。", "A reverse handout is shared by revealing it.")
_KNOWN = Text("その情報は取得済みです。", "It is known already.")
_PUBLIC = Text("もう公開されています。", "It is public already.")
_HELD = Text("持ち主が変わりません。", "That is so already.")
_NOT_BEGUN = Text("セッションが始まっていません。", "The session has not begun.")


class T(Catalog, prefix="cthulhufica.knowledge"):
    learnt = Text("{who}は{fact}を得た。", "{who} learned {fact}.")
    shared = Text("{who}は{fact}を{others}に共有した。", "{who} shared {fact} with {others}.")
    told = Text("{who}に{fact}が共有された。", "{who} was told {fact}.")
    shared_with_all = Text("{who}は{fact}を全員に共有した。", "{who} shared {fact} with everyone.")
    told_to_all = Text("{fact}が全員に共有された。", "Everyone was told {fact}.")
    forgot = Text("{who}は{fact}を知らないことになった。", "{who} no longer knows {fact}.")
    quest = Text("クエスト「{name}」が公開された。", "A new quest: “{name}”.")
    npc = Text("NPC「{name}」が公開された。", "{name} is now known to all.")
    prize = Text("{who}はプライズ「{name}」を手に入れた。", "{who} gained the prize “{name}”.")
    some_prize = Text("{who}はプライズを手に入れた。", "{who} gained a prize.")
    prize_lost = Text("{who}はプライズ「{name}」を手放した。", "{who} no longer has the prize “{name}”.")
    due = Text("トリガーシーン「{name}」の条件を満たした。", "The trigger scene “{name}” is due.")


def exists(state: State, fact: Key) -> bool:
    scenario = state.session.scenario
    if kind_of(fact) == "pc":
        return state.find(id_of(fact)) is not None
    return scenario.find(fact) is not None or scenario.side(fact) is not None


def with_holders(state: State, fact: Key, holders: tuple[str, ...]) -> State:
    facts = state.session.progress.facts
    if any(each.key == fact for each in facts):
        changed = [replace(each, holders=holders) if each.key == fact else each for each in facts]
        return with_progress(state, facts=tuple([each for each in changed if each.holders]))
    return with_progress(state, facts=(*facts, Fact(fact, holders))) if holders else state


def _marked(state: State, fact: Key, *, to_all: bool) -> State:
    facts = (replace(f, to_all=to_all) if f.key == fact else f for f in state.session.progress.facts)
    return with_progress(state, facts=tuple(facts))


def is_known_to_all(state: State, fact: Key) -> bool:
    """Whether sharing it with everyone would change nothing."""
    told = state.session.progress.told_to_all(fact)
    return told and all(knows(state, seat.who, fact) for seat in seating(state))


def _log_gain(state: State, step: Step, text: Text, who: str, fact: Key) -> None:
    audience, name = GM_ONLY if ":" in who else (who,), fact_name(state, fact)
    step.log(text, who=knower(state, who), fact=name, audience=audience, topics=(fact, naming(fact)))


def learn(state: State, step: Step, who: str, fact: Key, *, told: bool = False) -> State:
    """The secret, and all that it unlocks. An NPC's learning it unlocks nothing."""
    holders = state.session.progress.holders(fact)
    if who in holders:
        return state
    state = with_holders(state, fact, (*holders, who))
    if not told:
        _log_gain(state, step, T.learnt, who, fact)
    if ":" in who:
        return state
    scene = state.session.progress.scene
    if scene and not told and fact not in scene.found:
        solved = scene.kind == "drama" and fact == scene.about
        state = with_scene(state, found=(*scene.found, fact), outcome="success" if solved else scene.outcome)
    return unlock(state, step, (who,), state.session.scenario.unlocks(fact), told=told)


def unlock(
    state: State, step: Step, gainers: tuple[str, ...], keys: tuple[Key, ...], *, told: bool = False
) -> State:
    """Whereabouts go to each of the gainers, and a prize that nobody has yet to the first."""
    for piece in map(state.session.scenario.find, keys):
        if isinstance(piece, Quest):
            state = show(state, step, piece)
        elif isinstance(piece, Trigger):
            state = make_due(state, step, piece.key, gainers[0] if gainers else "")
        elif isinstance(piece, Npc):
            for who in gainers:
                state = learn(state, step, who, piece.key, told=told)
        elif piece and gainers and state.session.progress.holder(piece.key) is None:
            state = give_prize(state, step, gainers[0], piece) if in_party(state, gainers[0]) else state
    return state


def show(state: State, step: Step, piece: Quest | Npc) -> State:
    progress = state.session.progress
    if not piece.hidden or piece.key in progress.shown:
        return state
    step.log(T.quest if isinstance(piece, Quest) else T.npc, name=piece.title, topics=(naming(piece.key),))
    return with_progress(state, shown=(*progress.shown, piece.key))


def make_due(state: State, step: Step, trigger: Key, by: str = "") -> State:
    progress = state.session.progress
    if trigger in progress.fired:
        return state
    step.log(T.due, name=name_of(state, trigger), audience=GM_ONLY)
    state = with_progress(state, due=(*progress.due, trigger), fired=(*progress.fired, trigger))
    return with_claim(state, trigger, by) if by else state


def with_claim(state: State, trigger: Key, who: str) -> State:
    others = (claim for claim in state.session.progress.claims if claim.trigger != trigger)
    return with_progress(state, claims=(*others, Claim(trigger, who)))


def with_holder(state: State, prize: Key, holder: str) -> State:
    others = (each for each in state.session.progress.holdings if each.prize != prize)
    return with_progress(state, holdings=(*others, Holding(prize, holder)))


def without_deleted(state: State) -> State:
    """What a deleted character alone knew can be found again, and their prizes are the GM's to give."""
    progress, people = state.session.progress, {character.id for character in state.characters}
    holders = {who for fact in progress.facts for who in fact.holders}
    holders.update([each.holder for each in progress.holdings])
    if not (deleted := [who for who in holders - people if who and ":" not in who]):
        return state
    for fact in progress.facts:
        state = with_holders(state, fact.key, tuple(who for who in fact.holders if who not in deleted))
    return with_progress(state, holdings=tuple(h for h in progress.holdings if h.holder not in deleted))


def give_prize(state: State, step: Step, who: str, prize: Prize) -> State:
    """Its holder learns its secret at once (C22)."""
    holder = state.get(who)
    step.log(
        T.prize, who=holder, name=prize.title, audience=(who,), topics=(prize.key,), otherwise=T.some_prize
    )
    return learn(with_holder(state, prize.key, who), step, who, prize.key)


def fire_triggers(state: State, step: Step) -> State:
    """Those whose cycle has come, or whose secrets have all been found."""
    progress = state.session.progress
    for trigger in state.session.scenario.triggers:
        on_time = trigger.cycle is not None and trigger.cycle <= progress.cycle
        if not (on_time or trigger.after) or trigger.key in progress.fired:
            continue
        if on_time:
            state = make_due(state, step, trigger.key)
        elif all(is_solved(state, fact) for fact in trigger.after):
            state = make_due(state, step, trigger.key, _last_finder(state, trigger.after))
    return state


def _last_finder(state: State, secrets: tuple[Key, ...]) -> str:
    """Facts are kept in the order that they were found, and holders in the order that they learnt."""
    last = [fact for fact in state.session.progress.facts if fact.key in secrets][-1]
    return next(who for who in last.holders if ":" not in who)


def _can_know(state: State, who: str) -> bool:
    """A PC who has left the game can still be told, for the player's sake."""
    return isinstance(state.session.scenario.find(who), Npc) if ":" in who else number_of(state, who) > 0


@record
class Share(ByPc, wire_name="takumori.games.cthulhufica.story.knowledge.Share"):
    """At any time, and to whom the holder likes. With no `who`, the GM records it without saying who told."""

    fact: Key
    others: tuple[str, ...]
    """`(PLAYERS,)` for everyone, which alone puts it on the room's screen."""

    def open_to(self, state: State, viewer: Viewer) -> bool:
        """A phone that all can read holds nobody's secrets."""
        return viewer != PLAYERS and super().open_to(state, viewer)

    def stale_if_changed(self, view: State) -> object:
        return view.session.scenario.find(self.fact) or view.session.scenario.side(self.fact)

    def refusal(self, state: State) -> Text | None:
        holders = state.session.progress.holders(self.fact)
        if not holders or self.who not in ("", *holders):
            return _UNKNOWN
        if kind_of(self.fact) == "reverse":
            return _REVEAL_IT
        if self.others == (PLAYERS,):
            return _PUBLIC if is_known_to_all(state, self.fact) else None
        if not all(_can_know(state, other) for other in self.others):
            raise Missing
        return None if any(other != self.who for other in self.others) else _NOBODY_NEW

    def run(self, state: State, step: Step) -> State:
        return self._tell_all(state, step) if self.others == (PLAYERS,) else self._tell_some(state, step)

    def _tell_all(self, state: State, step: Step) -> State:
        text, teller = (T.shared_with_all, knower(state, self.who)) if self.who else (T.told_to_all, "")
        topics = (self.fact, naming(self.fact), *([naming(self.who)] if ":" in self.who else ()))
        step.log(text, who=teller, fact=fact_name(state, self.fact), topics=topics)
        for seat in seating(state):
            state = learn(state, step, seat.who, self.fact, told=True)
        return _marked(state, self.fact, to_all=True)

    def _tell_some(self, state: State, step: Step) -> State:
        others = tuple(dict.fromkeys(other for other in self.others if other != self.who))
        if self.who:
            people = (self.who, *others)
            step.log(
                T.shared,
                who=knower(state, self.who),
                fact=fact_name(state, self.fact),
                others=tuple(knower(state, other) for other in others),
                audience=tuple(who for who in people if ":" not in who),
                topics=(self.fact, naming(self.fact), *(naming(who) for who in people if ":" in who)),
            )
            if (telling := Fact(self.fact, people)) not in (tellings := state.session.progress.tellings):
                state = with_progress(state, tellings=(*tellings, telling))
        for other in others:
            if not self.who:
                _log_gain(state, step, T.told, other, self.fact)
            state = learn(state, step, other, self.fact, told=True)
        return state


@record
class Grant(Command[State], wire_name="takumori.games.cthulhufica.story.knowledge.Grant"):
    """The GM gives a secret or a whereabouts with no check, or a prize, with all that follows from it."""

    who: str
    fact: Key

    def refusal(self, state: State) -> Text | None:
        if kind_of(self.fact) == "trigger" or not exists(state, self.fact) or not _can_know(state, self.who):
            raise Missing
        if state.session.progress.stage == "preplay":
            return _NOT_BEGUN
        return _KNOWN if knows(state, self.who, self.fact) else None

    def run(self, state: State, step: Step) -> State:
        piece = state.session.scenario.find(self.fact)
        if ":" not in self.who:
            if isinstance(piece, Quest):
                state = show(state, step, piece)
            unheld = not state.session.progress.holder(self.fact)
            if isinstance(piece, Prize) and unheld and in_party(state, self.who):
                return give_prize(state, step, self.who, piece)
        return learn(state, step, self.who, self.fact)


@record
class MovePrize(Command[State], wire_name="takumori.games.cthulhufica.story.knowledge.MovePrize"):
    """The GM's last word on who has a prize. With no `who`, it is used up, stolen or thrown away."""

    prize: Key
    who: str = ""

    def _piece(self, state: State) -> Prize:
        piece = state.session.scenario.find(self.prize)
        if not isinstance(piece, Prize) or (self.who and not in_party(state, self.who)):
            raise Missing
        return piece

    def refusal(self, state: State) -> Text | None:
        progress, piece = state.session.progress, self._piece(state)
        if progress.stage == "preplay":
            return _NOT_BEGUN
        return _HELD if self.who == (progress.holder(piece.key) or "") else None

    def run(self, state: State, step: Step) -> State:
        piece = self._piece(state)
        if old := state.find(state.session.progress.holder(piece.key) or ""):
            step.log(T.prize_lost, who=old, name=piece.title, audience=(old.id,), topics=(piece.key,))
        return give_prize(state, step, self.who, piece) if self.who else with_holder(state, piece.key, "")


@record
class Forget(Command[State], wire_name="takumori.games.cthulhufica.story.knowledge.Forget"):
    """Mends a slip. What the secret unlocked stays. One that a PC must not know leaves the room's screen."""

    who: str
    fact: Key

    def refusal(self, state: State) -> Text | None:
        return None if knows(state, self.who, self.fact) else _UNKNOWN

    def run(self, state: State, step: Step) -> State:
        step.log(T.forgot, who=knower(state, self.who), fact=fact_name(state, self.fact), audience=GM_ONLY)
        progress = state.session.progress

        tellings = (
            Fact(t.key, without(t.holders, self.who)) if t.key == self.fact else t for t in progress.tellings
        )
        state = with_progress(state, tellings=tuple(tellings))
        state = state if ":" in self.who else _marked(state, self.fact, to_all=False)
        return with_holders(state, self.fact, without(progress.holders(self.fact), self.who))


@record
class MakePublic(Command[State], wire_name="takumori.games.cthulhufica.story.knowledge.MakePublic"):
    piece: Key

    def _piece(self, state: State) -> Quest | Npc:
        piece = state.session.scenario.find(self.piece)
        if not isinstance(piece, Quest | Npc):
            raise Missing
        return piece

    def refusal(self, state: State) -> Text | None:
        piece, progress = self._piece(state), state.session.progress
        return None if piece.hidden and piece.key not in progress.shown else _PUBLIC

    def run(self, state: State, step: Step) -> State:
        return show(state, step, self._piece(state))


FEATURE = Feature[State](
    commands=(Share, Grant, MovePrize, Forget, MakePublic),
    meanings={T.learnt: CLUE, T.prize: CLUE, T.some_prize: CLUE},
)
