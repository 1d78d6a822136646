"""When a scene lets assets be used, outside a fight (C24, C29, C30)."""

from takumori.base.listed import without
from takumori.base.records import replace
from takumori.base.text import Text
from takumori.games.cthulhufica.session.model import PROCESSES, Inset, Scene, Use
from takumori.games.cthulhufica.session.scenario import Trigger
from takumori.games.cthulhufica.sheet.combos import usable_assets
from takumori.games.cthulhufica.sheet.terms import TIMINGS, Timing
from takumori.games.cthulhufica.state import State

ALREADY = Text("{timing}はもう行いました。", "{timing} has been used already.")

_NO_ASSETS = Text(
    "トリガーシーンでは、驚異判定に挑むときのほかはアセットを使えません。",
    "A trigger scene allows no assets, except to face a trigger attack.",
)
_NO_INITIATIVE = Text(
    "ドラマシーンにイニシアチブプロセスはありません。", "A drama scene has no initiative process."
)
_ABSENT = Text("シーンに登場していません。", "That character is not in the scene.")
_PAST = Text("{timing}のタイミングは過ぎました。", "The time for {timing} is past.")
UNDECIDED = Text("先に、財産点を使うかどうかを決めてください。", "First decide whether to spend wealth.")


def no_assets(state: State, timing: Timing) -> Text | None:
    """What holds even for a roll straight from the sheet, which takes no turn."""
    scene = state.session.progress.scene
    if scene is None or state.fight:
        return None
    if scene.inset:
        return _NO_ASSETS
    return _NO_INITIATIVE if scene.is_drama and timing == "initiative" else None


def _inset_refusal(state: State, inset: Inset, who: str, timing: Timing) -> Text | None:
    """Facing a trigger attack is a main process: a minor action may come before its check."""
    trigger = state.session.scenario.find(inset.key)
    undecided = isinstance(trigger, Trigger) and trigger.attack and not inset.outcome
    if not undecided or who not in inset.picked or who in inset.tried or timing not in ("minor", "other"):
        return _NO_ASSETS
    return ALREADY(timing=TIMINGS[timing]) if timing == "minor" and who in inset.braced else None


def refusal(state: State, who: str, timing: Timing) -> Text | None:
    """Each character has one combo of each timing. Those who support the lead may do so until cleanup."""
    scene = state.session.progress.scene
    if scene and scene.inset:
        return _inset_refusal(state, scene.inset, who, timing)
    if scene is None or not scene.is_drama or timing in ("other", "reaction"):
        return None
    if timing == "initiative":
        return _NO_INITIATIVE
    if who not in scene.present:
        return _ABSENT
    if scene.shortfall:
        return UNDECIDED
    if Use(who, timing) in scene.used:
        return ALREADY(timing=TIMINGS[timing])
    late = PROCESSES.index(timing) < PROCESSES.index(scene.process)
    if who != scene.lead and timing in ("minor", "major"):
        late = any(use.timing == "cleanup" or use == Use(who, "major") for use in scene.used)
    return _PAST(timing=TIMINGS[timing]) if late else None


def spend(state: State, who: str, timing: Timing) -> State:
    """The lead's minor and major move the scene on. Anyone's closes the setup, and cleanup closes the rest."""
    scene = state.session.progress.scene
    if scene and scene.inset:
        braced = (*scene.inset.braced, who) if timing == "minor" else scene.inset.braced
        return _staged(state, replace(scene, inset=replace(scene.inset, braced=braced)))
    if scene is None or not scene.is_drama or timing not in PROCESSES:
        return state
    reached = PROCESSES.index(timing)
    if timing in ("minor", "major"):
        reached = reached + 1 if who == scene.lead else 1
    process = PROCESSES[max(reached, PROCESSES.index(scene.process))]
    return _staged(state, replace(scene, process=process, used=(*scene.used, Use(who, timing))))


def give_back(state: State, who: str, timing: Timing) -> State:
    """Undoes `spend`, as far as is needed to act with that timing again."""
    scene = state.session.progress.scene
    if scene and scene.inset and timing == "minor":
        braced = without(scene.inset.braced, who)
        return _staged(state, replace(scene, inset=replace(scene.inset, braced=braced)))
    if scene is None or Use(who, timing) not in scene.used:
        return state
    used = without(scene.used, Use(who, timing))
    process = timing if who == scene.lead else scene.process
    return _staged(state, replace(scene, process=process, used=used))


def _staged(state: State, scene: Scene) -> State:
    session = state.session
    return replace(state, session=replace(session, progress=replace(session.progress, scene=scene)))


def current(state: State, scene: Scene) -> Timing:
    """The first open process that anyone can use. The lead always has a major action."""
    for timing in PROCESSES[PROCESSES.index(scene.process) :]:
        able = (who for who in scene.present if usable_assets(state.get(who), timing))
        if timing == "major" or any(Use(who, timing) not in scene.used for who in able):
            return timing
    return "cleanup"
