"""Who knows what, and what a secret sets off (C20-C23)."""

from takumori.base.records import record
from takumori.base.text import Catalog, Text
from takumori.games.commands import Command, Step, event
from takumori.games.cthulhufica.state import State
from takumori.games.cthulhufica.story.board import (
    ByPc,
    fact_name,
    in_party,
    is_public,
    is_solved,
    knower,
    knows,
    name_of,
    with_progress,
    with_scene,
)
from takumori.games.cthulhufica.story.model import Fact, Holding
from takumori.games.cthulhufica.story.scenario import Key, Npc, Prize, Quest, Trigger, id_of, kind_of
from takumori.games.events import EVERYONE, GM_ONLY, PLAYERS, Viewer
from takumori.games.world import Missing

_UNKNOWN = Text("その情報を持っていません。", "That character does not know it.")
_NOBODY_NEW = Text("まだ知らない相手を選んでください。", "Choose someone who does not know it yet.")
_REVEAL_IT = Text("Rハンドアウトは、開示して共有します。", "A reverse handout is shared by revealing it.")
_KNOWN = Text("もう知っています。", "It is known already.")
_PUBLIC = Text("もう公開されています。", "It is public already.")
_HELD = Text("すでにそうなっています。", "That is so already.")
_NOT_BEGUN = Text("セッションが始まっていません。", "The session has not begun.")


class T(Catalog, prefix="cthulhufica.knowledge"):
    learnt = Text("{who}は{fact}を得た。", "{who} learnt {fact}.")
    shared = Text("{who}は{fact}を{others}に共有した。", "{who} shared {fact} with {others}.")
    forgot = Text("{who}から{fact}を取り消した。", "{who} no longer knows {fact}.")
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
    facts, new = state.session.progress.facts, Fact(fact, holders)
    if any(each.key == fact for each in facts):
        kept = tuple([new if each.key == fact else each for each in facts if holders or each.key != fact])
        return with_progress(state, facts=kept)
    return with_progress(state, facts=(*facts, new)) if holders else state


def learn(state: State, step: Step, who: str, fact: Key, *, told: bool = False) -> State:
    """The secret, and all that it unlocks. An NPC's learning it unlocks nothing."""
    holders = state.session.progress.holders(fact)
    if who in holders:
        return state
    state = with_holders(state, fact, (*holders, who))
    if not told and not step.silent:
        audience = GM_ONLY if ":" in who else (who,)
        step.log(T.learnt, who=knower(state, who), fact=fact_name(state, fact), audience=audience)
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
            state = make_due(state, step, piece.key)
        elif isinstance(piece, Npc):
            for who in gainers:
                state = learn(state, step, who, piece.key, told=told)
        elif piece and gainers and state.session.progress.holder(piece.key) is None:
            state = give_prize(state, step, gainers[0], piece)
    return state


def show(state: State, step: Step, piece: Quest | Npc) -> State:
    progress = state.session.progress
    if not piece.hidden or piece.key in progress.shown:
        return state
    state = with_progress(state, shown=(*progress.shown, piece.key))
    audience = EVERYONE if is_public(state, piece) else GM_ONLY
    step.log(T.quest if isinstance(piece, Quest) else T.npc, name=piece.title, audience=audience)
    return state


def make_due(state: State, step: Step, trigger: Key) -> State:
    progress = state.session.progress
    if trigger in progress.fired:
        return state
    step.log(T.due, name=name_of(state, trigger), audience=GM_ONLY)
    return with_progress(state, due=(*progress.due, trigger), fired=(*progress.fired, trigger))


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
        T.prize, who=holder, name=prize.title, audience=(who,), otherwise=event(T.some_prize, who=holder)
    )
    return learn(with_holder(state, prize.key, who), step, who, prize.key)


def fire_triggers(state: State, step: Step) -> State:
    """Those whose cycle has come, or whose secrets have all been found."""
    progress = state.session.progress
    for trigger in state.session.scenario.triggers:
        on_time = trigger.cycle is not None and trigger.cycle <= progress.cycle
        if not (on_time or trigger.after) or trigger.key in progress.fired:
            continue
        if on_time or all(is_solved(state, fact) for fact in trigger.after):
            state = make_due(state, step, trigger.key)
    return state


def _can_know(state: State, who: str) -> bool:
    return isinstance(state.session.scenario.find(who), Npc) if ":" in who else in_party(state, who)


@record
class Share(ByPc):
    """At any time, and to whom the holder likes. The GM shares for an NPC."""

    fact: Key
    others: tuple[str, ...]

    def open_to(self, state: State, viewer: Viewer) -> bool:
        """A phone that all can read holds nobody's secrets, and a player tells only NPCs they have heard of."""
        npcs = (state.session.scenario.find(other) for other in self.others if ":" in other)
        heard_of = all(
            isinstance(n, Npc) and (is_public(state, n) or knows(state, viewer, n.key)) for n in npcs
        )
        return viewer != PLAYERS and super().open_to(state, viewer) and heard_of

    def refusal(self, state: State) -> Text | None:
        holders = state.session.progress.holders(self.fact)
        if self.who not in holders:
            return _UNKNOWN
        if kind_of(self.fact) == "reverse":
            return _REVEAL_IT
        if not all(_can_know(state, other) for other in self.others):
            raise Missing
        return None if any(other != self.who for other in self.others) else _NOBODY_NEW

    def run(self, state: State, step: Step) -> State:
        if not step.silent:
            step.log(
                T.shared,
                who=knower(state, self.who),
                fact=fact_name(state, self.fact),
                others=tuple(knower(state, other) for other in self.others),
                audience=self._audience(state),
            )
        for other in self.others:
            state = learn(state, step, other, self.fact, told=True)
        return state

    def _audience(self, state: State) -> tuple[str, ...]:
        """The line names everyone in it, so an NPC who is not public yet keeps it from the players."""
        people = (self.who, *self.others)
        npcs = (state.session.scenario.find(who) for who in people)
        if any(isinstance(npc, Npc) and not is_public(state, npc) for npc in npcs):
            return ()
        return tuple(who for who in people if ":" not in who)


@record
class Grant(Command[State]):
    """The GM gives a secret or a whereabouts with no check, or a prize, with all that follows from it."""

    who: str
    fact: Key

    def refusal(self, state: State) -> Text | None:
        if not exists(state, self.fact) or not _can_know(state, self.who):
            raise Missing
        if state.session.progress.stage == "preplay":
            return _NOT_BEGUN
        return _KNOWN if knows(state, self.who, self.fact) else None

    def run(self, state: State, step: Step) -> State:
        piece = state.session.scenario.find(self.fact)
        if ":" not in self.who:
            if isinstance(piece, Quest):
                state = show(state, step, piece)
            if isinstance(piece, Prize) and not state.session.progress.holder(piece.key):
                return give_prize(state, step, self.who, piece)
        return learn(state, step, self.who, self.fact)


@record
class MovePrize(Command[State]):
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
            step.log(T.prize_lost, who=old, name=piece.title, audience=(old.id,))
        return give_prize(state, step, self.who, piece) if self.who else with_holder(state, piece.key, "")


@record
class Forget(Command[State]):
    """Mends a slip. What the secret unlocked stays."""

    who: str
    fact: Key

    def refusal(self, state: State) -> Text | None:
        return None if knows(state, self.who, self.fact) else _UNKNOWN

    def run(self, state: State, step: Step) -> State:
        step.log(T.forgot, who=knower(state, self.who), fact=fact_name(state, self.fact), audience=GM_ONLY)
        holders = state.session.progress.holders(self.fact)
        return with_holders(state, self.fact, tuple(each for each in holders if each != self.who))


@record
class MakePublic(Command[State]):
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
