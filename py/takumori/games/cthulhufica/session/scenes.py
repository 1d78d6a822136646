"""How every scene begins and ends, and what anyone may do in one (C9, C11, C15-C17, C19, C28)."""

from takumori.base.listed import PREFIX, without
from takumori.base.records import record, replace
from takumori.base.text import Catalog, Text, name_text
from takumori.dice.formula import roll_formula
from takumori.engine.commands import Command, Step
from takumori.engine.edits import LIST_LIMIT, read, write
from takumori.engine.events import Viewer
from takumori.engine.features import Feature
from takumori.engine.tracker import FIGHT_UNDER_WAY
from takumori.engine.world import Missing
from takumori.games.cthulhufica.combat.battle import end_battle
from takumori.games.cthulhufica.session.board import (
    NO_SCENE,
    ByPc,
    in_party,
    scene_of,
    sits_out,
    with_moment,
    with_progress,
    with_scene,
)
from takumori.games.cthulhufica.session.knowledge import learn, unlock
from takumori.games.cthulhufica.session.model import Departure, Moment, Outcome, Scene
from takumori.games.cthulhufica.session.preplay import FULL, NO_NAME
from takumori.games.cthulhufica.session.scenario import Trigger
from takumori.games.cthulhufica.sheet.character import Linkage
from takumori.games.cthulhufica.sheet.effects import end_scene, roll_collapse
from takumori.games.cthulhufica.state import State

BOOST_LIMIT = 10
SETTINGS = tuple(
    name_text(f"cthulhufica.scene.setting.{row}", Text(ja, en))
    for row, (ja, en) in enumerate(
        (
            ("鉄錆のようなにおいの残る辻", "A street corner that smells of blood"),
            ("街を一望するビルの上階", "High in a tower, above the town"),
            ("時計の音だけが響くカフェ", "A café where only the clock is heard"),
            ("日の落ちた空き地", "Waste ground after sundown"),
            ("何かがひそむ木立の奥", "Deep among trees, where something lurks"),
            ("人影のない家並み", "Rows of houses, and nobody about"),
            ("土砂降りの路上", "A road in a downpour"),
            ("朽ちかけた建物の中", "Inside a crumbling building"),
            ("ネオンと喧噪の通り", "A loud street under neon"),
            ("日だまりの広場", "A park full of sunshine"),
            ("いつもの仕事場", "The office that you know so well"),
            ("行楽客でにぎわう遊び場", "A fairground packed with visitors"),
        ),
        1,
    )
)

_BOOSTED = Text("このシーンではもう使いました。", "It has been used in this scene already.")
_BOOST_RANGE = Text("1から10までの数を宣言してください。", "Declare a number from 1 to 10.")
_BROKEN = Text("ブレイクしたリンケージは書き換えられません。", "A broken linkage cannot be rewritten.")
_LEAD_STAYS = Text(
    "メインキャラクターが退場すると、シーンが終わります。", "The lead leaves by ending the scene."
)
_GONE = Text("すでにゲームから退場しています。", "That character has left the game.")
_IN_THE_GAME = Text("ゲームから退場していません。", "That character has not left the game.")
_NO_CHANGE = Text("すでに登場しているか、退場しています。", "That is so already.")


class T(Catalog, prefix="cthulhufica.scene"):
    ended = Text("シーン終了。", "The scene ends.")
    entered = Text("{who}が登場した。", "{who} enters.")
    exited = Text("{who}が退場した。", "{who} leaves the scene.")
    setting = Text("舞台：{setting}", "The setting: {setting}")
    table = Text("シーン演出表", "Scene table")
    boost = Text("コラプスブースト", "collapse boost")
    rapid_break = Text("ラピッドブレイク", "rapid break")
    broke = Text("ラピッドブレイク。問題は解決した。", "A rapid break: the problem is solved.")
    won = Text("トリガーアタックは、PCに有利な形で終わった。", "The trigger attack ends in the PCs’ favour.")
    lost = Text("トリガーアタックは、PCに不利な形で終わった。", "The trigger attack ends against the PCs.")
    linked = Text("{who}はリンケージ「{name}」を取得した。", "{who} gained a linkage with “{name}”.")
    relinked = Text(
        "{who}はリンケージ「{old}」を「{name}」に書き換えた。",
        "{who} rewrote the linkage “{old}” as “{name}”.",
    )
    leaving = Text(
        "{who}は、このシーンの終わりにゲームから退場する。", "{who} will leave the game when this scene ends."
    )
    gone = Text(
        "{who}はゲームから退場し、アセットを失った。", "{who} has left the game, and lost all assets."
    )
    returned = Text("{who}はゲームに戻った。", "{who} is back in the game.")


def open_scene(state: State, scene: Scene) -> State:
    return with_progress(state, scene=scene, scenes=state.session.progress.scenes + 1)


def trigger_of(state: State) -> Trigger | None:
    """The trigger scene that is being played, by itself or folded in. A handout scene is none."""
    scene = state.session.progress.scene
    found = scene and scene.inset and state.session.scenario.find(scene.inset.key)
    return found if isinstance(found, Trigger) else None


def claimant(state: State) -> str:
    """Who gains this trigger scene's prizes: the PC with a claim, or else the lead. Blank if the GM must say."""
    scene, claims = scene_of(state), state.session.progress.claims
    claimed = (claim.who for claim in claims if scene.inset and claim.trigger == scene.inset.key)
    return next((who for who in (*claimed, scene.lead) if in_party(state, who)), "")


def _gainers(state: State, first: str = "") -> tuple[str, ...]:
    ranked = dict.fromkeys((first, claimant(state), *scene_of(state).present))
    return tuple(who for who in ranked if in_party(state, who))


def decide_attack(state: State, step: Step, outcome: Outcome, hero: str = "") -> State:
    scene, trigger = scene_of(state), trigger_of(state)
    if scene.inset is None or trigger is None:
        raise Missing
    step.log(T.lost if outcome == "failure" else T.won)
    state = with_scene(state, inset=replace(scene.inset, outcome=outcome))
    return unlock(
        state, step, _gainers(state, hero), trigger.setbacks if outcome == "failure" else trigger.unlocks
    )


def close_inset(state: State, step: Step) -> State:
    """A trigger attack has unlocked what it will by now; any other trigger scene does so at its end."""
    inset, trigger = scene_of(state).inset, trigger_of(state)
    if inset is None:
        return state
    if trigger and not trigger.attack:
        state = unlock(state, step, _gainers(state), trigger.unlocks)
    if scene_of(state).kind != "trigger":
        state = with_moment(state, Moment("trigger", about=inset.key, outcome=inset.outcome))
    return with_scene(state, inset=None)


def close_scene(state: State, step: Step) -> State:
    scene = scene_of(state)
    outcome = scene.outcome or (scene.inset.outcome if scene.inset and scene.kind == "trigger" else "")
    state = close_inset(state, step)
    step.log(T.ended, minor=not scene.fought)
    state = end_scene(state, step)
    state = with_moment(state, Moment(scene.kind, 0, scene.lead, scene.about, scene.label, outcome))
    progress = state.session.progress
    for character in state.characters:
        died = character.dead and not sits_out(state, character)
        if (died or character.id in progress.leaving) and not progress.has_gone(character.id):
            state = depart(state, step, character.id)
    return with_progress(state, scene=None, stage="backtrack" if scene.kind == "climax" else progress.stage)


def depart(state: State, step: Step, who: str) -> State:
    """Items and prizes are assets too. What the character gave away is on other sheets, and stays (C19)."""
    character, progress = state.get(who), state.session.progress
    step.log(T.gone, who=character, minor=not character.is_pc)
    prizes = tuple(each.prize for each in progress.holdings if each.holder == who)
    lost = Departure(who, character.assets, character.combos, character.items, prizes, character.dead)
    return with_progress(
        state.put(replace(character, assets=(), combos=(), items=())),
        leaving=without(progress.leaving, who),
        gone=(*progress.gone, lost),
        holdings=tuple(replace(h, holder="") if h.holder == who else h for h in progress.holdings),
    )


def led_by(state: State, viewer: Viewer) -> bool:
    scene = state.session.progress.scene
    return scene is not None and state.plays(viewer, scene.lead)


@record
class InScene(Command[State]):
    def refusal(self, state: State) -> Text | None:
        return None if state.session.progress.scene else NO_SCENE


@record
class EndScene(InScene, wire_name="takumori.games.cthulhufica.story.scenes.EndScene"):
    """The GM may end a scene at any point, and whatever in it is undecided lapses."""

    def open_to(self, state: State, viewer: Viewer) -> bool:
        return (
            led_by(state, viewer) and scene_of(state).is_drama and not (scene_of(state).inset or state.clash)
        )

    def refusal(self, state: State) -> Text | None:
        return super().refusal(state) or (FIGHT_UNDER_WAY if state.fight else None)

    def run(self, state: State, step: Step) -> State:
        return close_scene(state, step)


@record
class SetPresent(InScene, wire_name="takumori.games.cthulhufica.story.scenes.SetPresent"):
    """Other PCs enter with the lead's leave, so it is the lead's move or the GM's."""

    who: str
    present: bool

    def open_to(self, state: State, viewer: Viewer) -> bool:
        return in_party(state, self.who) and (
            led_by(state, viewer) or (not self.present and state.plays(viewer, self.who))
        )

    def stale_if_changed(self, view: State) -> object:
        return view.session.progress.scenes

    def refusal(self, state: State) -> Text | None:
        if reason := super().refusal(state):
            return reason
        scene = scene_of(state)
        if state.session.progress.has_gone(state.get(self.who).id):
            return _GONE
        if self.present == (self.who in scene.present):
            return _NO_CHANGE
        return _LEAD_STAYS if self.who == scene.lead and not self.present else None

    def run(self, state: State, step: Step) -> State:
        step.log(T.entered if self.present else T.exited, who=state.get(self.who), minor=True)
        others = without(scene_of(state).present, self.who)
        return with_scene(state, present=(*others, self.who) if self.present else others)


@record
class SetSetting(InScene, wire_name="takumori.games.cthulhufica.story.scenes.SetSetting"):
    row: int | None = None
    """With none, 1d12 decides."""

    def open_to(self, state: State, viewer: Viewer) -> bool:
        return led_by(state, viewer)

    def refusal(self, state: State) -> Text | None:
        if self.row is not None and not 1 <= self.row <= len(SETTINGS):
            raise Missing
        return super().refusal(state)

    def run(self, state: State, step: Step) -> State:
        roll = None if self.row else roll_formula("1D12", step.dice_for(T.table))
        row = self.row or (roll and roll.total) or 1
        step.log(T.setting, setting=SETTINGS[row - 1], roll=roll, minor=roll is None)
        return with_scene(state, setting=row)


@record
class Boost(ByPc, wire_name="takumori.games.cthulhufica.story.scenes.Boost"):
    dice: int

    def refusal(self, state: State) -> Text | None:
        if not 1 <= self.dice <= BOOST_LIMIT:
            return _BOOST_RANGE
        return self.absence(state) or (_BOOSTED if self.who in scene_of(state).boosted else None)

    def run(self, state: State, step: Step) -> State:
        state = roll_collapse(state, step, self.who, self.dice, T.boost)
        return with_scene(state, boosted=(*scene_of(state).boosted, self.who))


def payers(state: State) -> list[str]:
    """Whose collapse a rapid break raises."""
    scene = scene_of(state)
    return [who for who in ((scene.lead,) if scene.is_drama else scene.present) if in_party(state, who)]


@record
class RapidBreak(InScene, wire_name="takumori.games.cthulhufica.story.scenes.RapidBreak"):
    """The problem is the scene's quest or whereabouts, its trigger attack, or its fight."""

    def run(self, state: State, step: Step) -> State:
        scene, trigger = scene_of(state), trigger_of(state)
        step.log(T.broke)
        for who in payers(state):
            state = roll_collapse(state, step, who, 2, T.rapid_break)
        if scene.kind == "drama" and scene.about and in_party(state, scene.lead):
            state = learn(state, step, scene.lead, scene.about)
        if trigger and trigger.attack and scene.inset and not scene.inset.outcome:
            state = decide_attack(state, step, "broken")
        if state.fight:
            state = end_battle(state, step)
        return close_scene(with_scene(state, outcome="broken"), step)


@record
class Link(ByPc, wire_name="takumori.games.cthulhufica.story.scenes.Link"):
    """Gain a linkage or, given the id of a `linkage`, rewrite one."""

    name: str
    text: str = ""
    linkage: str = ""

    def refusal(self, state: State) -> Text | None:
        linkages = state.get(self.who).linkages
        if reason := self.absence(state) or (None if self.name else NO_NAME):
            return reason
        if not self.linkage:
            return FULL if len(linkages) >= LIST_LIMIT else None
        return _BROKEN if read(linkages, (self.linkage,)).broken else None

    def run(self, state: State, step: Step) -> State:
        character = state.get(self.who)
        if self.linkage:
            old = read(character.linkages, (self.linkage,))
            step.log(T.relinked, who=character, old=old.name, name=self.name)
            linkages = write(character.linkages, (old.id,), replace(old, name=self.name, text=self.text))
        else:
            step.log(T.linked, who=character, name=self.name)
            state, new_id = state.new_id(PREFIX)
            linkages = (*character.linkages, Linkage(self.name, text=self.text, id=new_id))
        return state.put(replace(character, linkages=linkages))


@record
class LeaveGame(Command[State], wire_name="takumori.games.cthulhufica.story.scenes.LeaveGame"):
    """It takes effect at the end of the scene or, between scenes, at once. The dead leave by themselves."""

    who: str

    def refusal(self, state: State) -> Text | None:
        progress = state.session.progress
        return _GONE if progress.has_gone(state.get(self.who).id) or self.who in progress.leaving else None

    def run(self, state: State, step: Step) -> State:
        progress = state.session.progress
        if progress.scene is None:
            return depart(state, step, self.who)
        step.log(T.leaving, who=state.get(self.who))
        return with_progress(state, leaving=(*progress.leaving, self.who))


def bring_back(state: State, who: str) -> State:
    character, progress = state.get(who), state.session.progress
    lost = next((each for each in progress.gone if each.who == who), Departure())
    character = replace(
        character,
        dead=False,
        assets=(*lost.assets, *character.assets),
        combos=(*lost.combos, *character.combos),
        items=(*lost.items, *character.items),
    )
    return with_progress(
        state.put(character),
        gone=tuple(each for each in progress.gone if each.who != who),
        leaving=without(progress.leaving, who),
        holdings=tuple(
            replace(h, holder=h.holder or who) if h.prize in lost.prizes else h for h in progress.holdings
        ),
    )


@record
class BringBack(Command[State], wire_name="takumori.games.cthulhufica.story.scenes.BringBack"):
    """The GM's last word on a departure."""

    who: str

    def refusal(self, state: State) -> Text | None:
        progress = state.session.progress
        return None if progress.has_gone(self.who) or self.who in progress.leaving else _IN_THE_GAME

    def run(self, state: State, step: Step) -> State:
        step.log(T.returned, who=state.get(self.who))
        return bring_back(state, self.who)


FEATURE = Feature[State](
    commands=(EndScene, SetPresent, SetSetting, Boost, RapidBreak, Link, LeaveGame, BringBack)
)
