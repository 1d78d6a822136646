"""Trigger scenes, trigger attacks and reverse handouts (C10, C29, C30)."""

from takumori.base.listed import without
from takumori.base.records import record, replace
from takumori.base.text import Catalog, Text
from takumori.engine.commands import Command, Step
from takumori.engine.edits import Insert
from takumori.engine.events import GM_ONLY
from takumori.engine.features import Feature
from takumori.engine.world import Missing
from takumori.games.cthulhufica.combat.actions import DOWN
from takumori.games.cthulhufica.session.board import (
    NOT_A_PC,
    SCENE_UNDER_WAY,
    ByPc,
    handout_of,
    in_party,
    name_of,
    naming,
    party,
    reverse_key,
    scene_of,
    unsettled,
    with_progress,
    with_scene,
)
from takumori.games.cthulhufica.session.drama import misuse
from takumori.games.cthulhufica.session.knowledge import make_due, unlock, with_claim, with_holders
from takumori.games.cthulhufica.session.model import Inset, Scene
from takumori.games.cthulhufica.session.scenario import Key, Prize, Trigger
from takumori.games.cthulhufica.session.scenes import close_inset, decide_attack, open_scene, trigger_of
from takumori.games.cthulhufica.sheet.assets import Combo
from takumori.games.cthulhufica.sheet.character import Linkage
from takumori.games.cthulhufica.sheet.effects import roll_collapse
from takumori.games.cthulhufica.sheet.using import called_check
from takumori.games.cthulhufica.state import State

_NOT_NOW = Text("セッション中にだけ行えます。", "That needs a session under way.")
_PLAYED = Text("このシーンはもう発生しました。", "That scene has happened already.")
_NOT_DUE = Text("そのシーンは発生待ちではありません。", "That scene is not due.")
_NOT_FOLDED = Text(
    "このシーンに組み込まれたトリガーシーンはありません。", "No trigger scene is folded into this one."
)
_NO_ATTACK = Text("トリガーアタックは起きていません。", "No trigger attack is under way.")
_NOT_PICKED = Text("GMに選ばれたPCだけが挑戦できます。", "Only the PCs whom the GM picked can try.")
_TRIED = Text("もう挑戦しました。", "That PC has tried already.")
_AT_LEAST_ONE = Text("1人以上を選んでください。", "At least one PC must face it.")
_NO_PRIZE = Text("このシーンで得られるプライズはありません。", "This scene has no prize to give.")
_NO_REVERSE = Text("Rハンドアウトを持っていません。", "That PC has no reverse handout.")
_REVEALED = Text("もう開示しました。", "It has been revealed already.")


class T(Catalog, prefix="cthulhufica.trigger"):
    scene = Text("シーン{number}：トリガーシーン「{name}」", "Scene {number}: the trigger scene “{name}”")
    flashback = Text("シーン{number}：{who}のハンドアウトシーン", "Scene {number}: {who}’s handout scene")
    folded = Text("このシーンの中で「{name}」が起こる。", "“{name}” happens within this scene.")
    folded_flashback = Text("{who}の回想が始まる。", "{who}’s flashback begins.")
    unfolded = Text("元のシーンに戻る。", "Back to the scene.")
    dropped = Text("トリガーシーン「{name}」を見送った。", "The trigger scene “{name}” was dropped.")
    picked = Text("驚異判定に挑むのは{who}。", "The trigger attack falls on {who}.")
    awarded = Text("このシーンのプライズは{who}が得る。", "This scene’s prizes will go to {who}.")
    check = Text("驚異判定", "Trigger check")
    revealed = Text(
        "{who}がRハンドアウトを開示した。真の目的：{purpose}",
        "{who} reveals a reverse handout. The true purpose: {purpose}",
    )


def _out_of_session(state: State) -> Text | None:
    return _NOT_NOW if state.session.progress.stage in ("preplay", "over") else None


def _no_room(state: State, *, attack: bool) -> Text | None:
    """Trigger scenes do not nest. One with no check can be told in the middle of a fight."""
    scene = state.session.progress.scene
    if scene and (scene.inset or scene.kind == "trigger"):
        return SCENE_UNDER_WAY
    told_in_a_fight = scene and state.fight and not state.clash and not attack
    return _out_of_session(state) or (None if told_in_a_fight else unsettled(state))


def _taken(state: State, trigger: Key) -> State:
    progress = state.session.progress
    fired = progress.fired if trigger in progress.fired else (*progress.fired, trigger)
    return with_progress(state, due=without(progress.due, trigger), fired=fired)


def attack_of(state: State) -> tuple[Trigger, Inset] | None:
    """The trigger attack that has yet to be decided."""
    scene, trigger = state.session.progress.scene, trigger_of(state)
    if scene and scene.inset and trigger and trigger.attack and not scene.inset.outcome:
        return trigger, scene.inset
    return None


def challengers(state: State) -> list[str]:
    """Those who may still try."""
    if (attack := attack_of(state)) is None:
        return []
    inset = attack[1]
    return [who for who in inset.picked if who not in inset.tried and in_party(state, who)]


def prizes_at_stake(state: State) -> list[Prize]:
    """Those that this trigger scene may yet give to its claimant. Whoever wins a trigger attack needs no claim."""
    trigger, session = trigger_of(state), state.session
    if trigger is None or (trigger.attack and not attack_of(state)):
        return []
    pieces = map(session.scenario.find, trigger.setbacks if trigger.attack else trigger.unlocks)
    return [each for each in pieces if isinstance(each, Prize) and session.progress.holder(each.key) is None]


def settle_attack(state: State, step: Step) -> State:
    attack = attack_of(state)
    if attack and attack[1].tried and not challengers(state):
        return decide_attack(state, step, "failure")
    return state


@record
class PlayTrigger(Command[State], wire_name="takumori.games.cthulhufica.story.triggers.PlayTrigger"):
    """One that is due, or any other whose condition the GM finds met. During another scene it is folded in."""

    trigger: Key

    def refusal(self, state: State) -> Text | None:
        progress, trigger = state.session.progress, state.session.scenario.find(self.trigger)
        if self.trigger not in progress.due:
            if not isinstance(trigger, Trigger):
                raise Missing
            if self.trigger in progress.fired:
                return _PLAYED
        return _no_room(state, attack=isinstance(trigger, Trigger) and trigger.attack)

    def run(self, state: State, step: Step) -> State:
        state = _taken(state, self.trigger)
        progress, name, pcs = state.session.progress, name_of(state, self.trigger), party(state)
        topics = (naming(self.trigger),)
        lead = next((pc for pc in pcs if reverse_key(state, pc.id) == self.trigger), None)
        if progress.scene:
            if lead:
                step.log(T.folded_flashback, who=lead, topics=(self.trigger,), minor=True)
            else:
                step.log(T.folded, name=name, topics=topics, minor=True)
            present = tuple(who for who in progress.scene.present if in_party(state, who))
            return with_scene(state, inset=Inset(self.trigger, present))
        if lead:
            step.log(T.flashback, number=progress.scenes + 1, who=lead, topics=(self.trigger,), minor=True)
        else:
            step.log(T.scene, number=progress.scenes + 1, name=name, topics=topics, minor=True)
        present = tuple(pc.id for pc in ([lead] if lead else pcs))
        inset = Inset(self.trigger, present)
        return open_scene(
            state, Scene("trigger", lead.id if lead else "", self.trigger, present=present, inset=inset)
        )


@record
class Improvise(Command[State], wire_name="takumori.games.cthulhufica.story.triggers.Improvise"):
    """A trigger scene that the GM makes up at the table. It joins the scenario, and is played at once."""

    trigger: Trigger

    def _insert(self) -> Insert:
        return Insert(("session", "scenario", "triggers"), self.trigger)

    def refusal(self, state: State) -> Text | None:
        return _no_room(state, attack=self.trigger.attack) or self._insert().refusal(state)

    def run(self, state: State, step: Step) -> State:
        state = self._insert().run(state, step)
        return PlayTrigger(state.session.scenario.triggers[-1].key).run(state, step)


@record
class Unfold(Command[State], wire_name="takumori.games.cthulhufica.story.triggers.Unfold"):
    """Ends a folded trigger scene; the scene around it goes on."""

    def refusal(self, state: State) -> Text | None:
        scene = state.session.progress.scene
        return None if scene and scene.inset and scene.kind != "trigger" else _NOT_FOLDED

    def run(self, state: State, step: Step) -> State:
        step.log(T.unfolded, minor=True)
        return close_inset(state, step)


@record
class DropTrigger(Command[State], wire_name="takumori.games.cthulhufica.story.triggers.DropTrigger"):
    trigger: Key

    def refusal(self, state: State) -> Text | None:
        return None if self.trigger in state.session.progress.due else _NOT_DUE

    def run(self, state: State, step: Step) -> State:
        step.log(T.dropped, name=name_of(state, self.trigger), audience=GM_ONLY)
        return _taken(state, self.trigger)


@record
class Pick(Command[State], wire_name="takumori.games.cthulhufica.story.triggers.Pick"):
    """Every PC in the scene faces a trigger attack, until the GM picks otherwise."""

    who: str
    picked: bool

    def refusal(self, state: State) -> Text | None:
        if (attack := attack_of(state)) is None:
            return _NO_ATTACK
        if not in_party(state, self.who):
            return NOT_A_PC
        if self.who in attack[1].tried:
            return _TRIED
        return _AT_LEAST_ONE if not self.picked and attack[1].picked == (self.who,) else None

    def run(self, state: State, step: Step) -> State:
        scene = scene_of(state)
        inset = scene.inset or Inset()
        picked = tuple(
            pc.id for pc in party(state) if (self.picked if pc.id == self.who else pc.id in inset.picked)
        )
        step.log(T.picked, who=tuple(map(state.get, picked)), minor=True)
        present = tuple(dict.fromkeys((*scene.present, *picked)))
        return with_scene(state, inset=replace(inset, picked=picked), present=present)


@record
class Award(Command[State], wire_name="takumori.games.cthulhufica.story.triggers.Award"):
    """The GM says who will gain the trigger scene's prizes."""

    who: str

    def refusal(self, state: State) -> Text | None:
        if not prizes_at_stake(state):
            return _NO_PRIZE
        return None if in_party(state, self.who) else NOT_A_PC

    def run(self, state: State, step: Step) -> State:
        step.log(T.awarded, who=state.get(self.who), audience=GM_ONLY, minor=True)
        return with_claim(state, (scene_of(state).inset or Inset()).key, self.who)


@record
class Brave(ByPc, wire_name="takumori.games.cthulhufica.story.triggers.Brave"):
    """驚異判定. The 2d10 comes after the roll, so it never adds to these dice."""

    combo: Combo | None = None

    def stale_if_changed(self, view: State) -> object:
        return super().stale_if_changed(view), trigger_of(view)

    def refusal(self, state: State) -> Text | None:
        if (attack := attack_of(state)) is None:
            return _NO_ATTACK
        if self.who not in challengers(state):
            return _TRIED if self.who in attack[1].tried else _NOT_PICKED
        if not (pc := state.get(self.who)).standing:
            return DOWN(who=pc.title)
        return misuse(state, self.who, self.combo, Combo(skill=attack[0].skill)) if self.combo else None

    def run(self, state: State, step: Step) -> State:
        if (attack := attack_of(state)) is None:
            raise Missing
        trigger, inset = attack
        combo = replace(self.combo or Combo(skill=trigger.skill), speciality=trigger.speciality)
        state, roll = called_check(state, step, self.who, combo, trigger.target, T.check, naming(trigger.key))
        state = roll_collapse(state, step, self.who, 2, T.check)
        state = with_scene(state, inset=replace(inset, tried=(*inset.tried, self.who)))
        return decide_attack(state, step, "success", self.who) if roll.success else state


@record
class Concede(Command[State], wire_name="takumori.games.cthulhufica.story.triggers.Concede"):
    """Nobody else will try, or can: the attack ends unfavourably."""

    def refusal(self, state: State) -> Text | None:
        return None if attack_of(state) else _NO_ATTACK

    def run(self, state: State, step: Step) -> State:
        return decide_attack(state, step, "failure")


@record
class RevealReverse(Command[State], wire_name="takumori.games.cthulhufica.story.triggers.RevealReverse"):
    """It needs the GM's leave, so it is the GM's tap."""

    who: str

    def refusal(self, state: State) -> Text | None:
        if reason := _out_of_session(state) or (None if in_party(state, self.who) else NOT_A_PC):
            return reason
        if not (reverse := reverse_key(state, self.who)):
            return _NO_REVERSE
        return _REVEALED if reverse in state.session.progress.shown else None

    def run(self, state: State, step: Step) -> State:
        handout, fact, pc = handout_of(state, self.who), reverse_key(state, self.who), state.get(self.who)
        if handout is None:
            raise Missing
        reverse = handout.reverse
        step.log(T.revealed, who=pc, purpose=reverse.purpose or handout.purpose, topics=(fact,))
        if reverse.linkage:
            # A linkage that was broken stays spent, under its true name.
            old = next((each for each in pc.linkages if each.kind == "scenario"), None)
            true = Linkage(reverse.linkage, "scenario", broken=bool(old and old.broken))
            linkages = tuple(true if each is old else each for each in pc.linkages)
            state = state.put(replace(pc, linkages=linkages if old else (*linkages, true)))
        state = with_holders(state, fact, tuple(each.id for each in party(state)))
        state = with_progress(state, shown=(*state.session.progress.shown, fact))
        return unlock(make_due(state, step, fact), step, (self.who,), reverse.unlocks)


FEATURE = Feature[State](
    commands=(PlayTrigger, Improvise, Unfold, DropTrigger, Pick, Award, Brave, Concede, RevealReverse)
)
