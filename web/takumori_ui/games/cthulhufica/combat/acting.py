"""The dialogs in which a character chooses a combo and its targets."""

from collections.abc import Callable
from functools import partial

from takumori.base.fields import line, optional_number
from takumori.base.records import record, replace
from takumori.base.text import Text
from takumori.effects.clauses import OF_CHECKS
from takumori.engine.edits import Insert
from takumori.games.cthulhufica.combat.actions import Act, RollCheck, reckon_on, usual_skill, within_reach
from takumori.games.cthulhufica.combat.reactions import hit_chance
from takumori.games.cthulhufica.sheet.assets import Combo
from takumori.games.cthulhufica.sheet.character import Burster
from takumori.games.cthulhufica.sheet.combos import Reckoning, reckon
from takumori.games.cthulhufica.sheet.terms import COMBO_TIMINGS, TIMINGS, Timing
from takumori.games.cthulhufica.state import State
from takumori_ui.context import UI
from takumori_ui.games.cthulhufica.sheet.picker import (
    Picked,
    combo_facts,
    combo_picker,
    for_one_roll,
    reckoning_view,
)
from takumori_ui.games.cthulhufica.sheet.switches import standing, switches
from takumori_ui.markup import Node, div
from takumori_ui.page import Dialog
from takumori_ui.widgets.basics import button, choices, hint, icon_button, labelled, percent
from takumori_ui.widgets.forms import Draft, draft


@record
class Difficulty:
    target: int | None = optional_number(Text("目標値", "Target"), low=1)


@record
class _Name:
    name: str = line(Text("コンボ名", "Combo name"))


def difficulty(ui: UI[State]) -> Draft[Difficulty]:
    """The target of every check made from a sheet. 9 is the rules' usual one."""
    return draft(ui, "difficulty", Difficulty(9))


def is_for_self(reckoning: Reckoning) -> bool:
    """Its assets all say 自身, so a target could only be chosen in vain."""
    is_aimed = reckoning.attack or any(c.whose != "user" for a in reckoning.assets for c in a.clauses)
    return bool(reckoning.assets) and not is_aimed and all(each.is_for_self for each in reckoning.assets)


def _targets(ui: UI[State], actor: Burster, combo: Combo) -> tuple[tuple[str, ...], Callable[[], Node]]:
    """Those chosen, and what draws the chips. An attack remembers its targets, and starts on the first foe."""
    state = ui.state
    reckoning = reckon(actor, combo, state.settings)
    if is_for_self(reckoning):
        return (), lambda: None
    present = [c for c in within_reach(state, actor.id) if not (reckoning.attack and c.id == actor.id)]
    foes = [c for c in present if c.opposes(actor) and c.standing]
    listed = sorted(present, key=lambda c: (c in foes) != reckoning.attack)
    var = (
        ui.var(f"targets/{actor.id}", [])
        if reckoning.attack
        else for_one_roll(ui, actor.id).var("targets", [])
    )
    # A target who has gone down since being chosen is dropped, but one who was chosen while down is kept.
    keys = {c.id: f"{c.id}/{c.standing}" for c in listed}
    chosen = tuple(who for who, key in keys.items() if key in var.value)
    guessed = reckoning.attack and not chosen
    if guessed:
        chosen = tuple(c.id for c in foes if not c.hidden)[:1]

    def toggled(who: str) -> list[str]:
        return [keys[each] for each in ({who} if guessed else set(chosen) ^ {who})]

    def detail(target: Burster) -> str:
        facts = [] if target.veiled else [f"HP {target.hp}"]
        if not reckoning.automatic and (reckoning.attack or target in foes):
            action = reckon_on(state, actor.id, combo, chosen if target.id in chosen else (target.id,))
            if (chance := hit_chance(state, action, target.id)) is not None:
                facts.append(percent(chance))
        return " · ".join(facts)

    def draw() -> Node:
        chips = [
            button(ui, c.title, var.set(toggled(c.id)), look="chip", detail=detail(c), pressed=c.id in chosen)
            for c in listed
        ]
        title = ui.t("対象", "Targets")
        note = ui.t(
            "%は、相手がアセットなしで回避（攻撃以外は意思）したときに通る確率です。",
            "Each % is the chance to get past a plain dodge (or, if it is no attack, Will).",
        )
        wards = [
            switches(ui, c, (t for t in standing(c, *OF_CHECKS) if t.clause.whose == "attacker"))
            for c in listed
            if reckoning.attack and c.id in chosen
        ]
        return labelled(
            title,
            div(".chips", role="group", aria_label=title)[chips],
            not (chosen or reckoning.attack or reckoning.wants_target)
            and hint(ui.t("選ばなければ、自分に使います。", "With none chosen, it is used on oneself.")),
            wards,
            not reckoning.automatic and any(not c.veiled for c in foes) and hint(note),
        )

    return chosen, draw


def _verb(ui: UI[State], reckoning: Reckoning, targets: tuple[str, ...]) -> str:
    if reckoning.attack and len(targets) > 1:
        return ui.t("{n}体を攻撃する", "Attack {n} targets", n=len(targets))
    if reckoning.attack:
        return ui.t("攻撃する", "Attack")
    return _use_or_roll(ui, reckoning)


def _use_or_roll(ui: UI[State], reckoning: Reckoning) -> str:
    return ui.t("使う", "Use") if reckoning.automatic else ui.t("判定する", "Roll")


def needs_no_dialog(reckoning: Reckoning, *, alone: bool = False) -> bool:
    """It has no switch to show and no target to ask for. One who is `alone` has nobody else to help."""
    for_others = any(a.target and c.whose == "either" for a in reckoning.assets for c in a.clauses)
    asks = reckoning.attack or reckoning.wants_target or (for_others and not alone)
    return not (asks or reckoning.own_offers)


def target_dialog(ui: UI[State], who: str, combo: Combo) -> Dialog:
    """For a combo that is already put together."""
    actor = ui.state.get(who)
    targets, chips = _targets(ui, actor, combo)
    reckoning = reckon_on(ui.state, who, combo, targets)
    with for_one_roll(ui).serving():
        go = button(
            ui,
            _verb(ui, reckoning, targets),
            Act(who, combo, targets),
            look="primary",
            detail=combo_facts(ui, reckoning),
            testid="act",
        )
    return Dialog(ui.say(reckoning.name), [reckoning_view(ui, actor, reckoning), chips()], go)


def act_dialog(ui: UI[State], who: str, timing: Timing) -> Dialog:
    """Tick assets and choose targets."""
    actor = ui.state.get(who)

    def meeting(combo: Combo) -> Reckoning:
        return reckon_on(ui.state, who, combo, _targets(ui, actor, combo)[0])

    usual = usual_skill(ui.state, who, timing)
    picked = combo_picker(ui, "combo", actor, timing, usual=usual, remembers=True, meeting=meeting)
    targets, chips = _targets(ui, actor, picked.combo)
    go = picked.form.submit(
        _verb(ui, picked.reckoning, targets),
        Act(who, picked.combo, targets),
        detail=combo_facts(ui, picked.reckoning),
        testid="act",
    )
    title = ui.t("{who}：{timing}", "{who}: {timing}", who=actor.title, timing=TIMINGS[timing])
    return Dialog(title, [picked.view, chips()], [_save(ui, who, picked), go])


def build_dialog(ui: UI[State], who: str) -> Dialog:
    """From the sheet: tick assets, then roll against the target, turn it on someone, or save it."""
    actor, var = ui.state.get(who), ui.var(f"timing/{who}")
    timings = {
        key: text
        for key, text in COMBO_TIMINGS.items()
        if key == "major" or any(a.timing == key for a in actor.assets)
    }
    timing: Timing = var.value if var.value in timings else "major"
    picked = combo_picker(
        ui, "combo", actor, timing, usual=usual_skill(ui.state, who, timing), remembers=True
    )
    goal = difficulty(ui)
    reckoning, target = picked.reckoning, goal.value.target
    body = [
        len(timings) > 1 and choices(ui, ui.t("タイミング", "Timing"), timings, timing, var.set),
        picked.view,
        div(".fields")[goal.field("target")],
    ]
    with for_one_roll(ui).serving():
        roll = button(
            ui,
            _use_or_roll(ui, reckoning),
            RollCheck(who, picked.combo, target),
            look="primary",
            chance=None if reckoning.automatic else reckoning.against(target).chance(),
            refusal=picked.form.fault or goal.fault,
            testid="roll-combo",
        )
    aim = timing != "reaction" and button(
        ui, ui.t("対象を選ぶ", "On a target"), ui.opens(act_dialog, who, timing)
    )
    return Dialog(ui.t("コンボを組む", "Build a combo"), body, [_save(ui, who, picked), aim, roll])


def _save(ui: UI[State], who: str, picked: Picked) -> Node:
    opens = ui.opens(_save_dialog, who, picked.combo)
    return icon_button(ui, "bookmark-plus", ui.t("コンボを保存", "Save the combo"), opens, look="plain")


def _save_dialog(ui: UI[State], who: str, combo: Combo) -> Dialog:
    actor, form = ui.state.get(who), draft(ui, "combo-name", _Name())
    reckoning = reckon(actor, combo, ui.state.settings)
    name = form.value.name or ui.say(reckoning.name)[:60]

    def saved() -> None:
        form.clear()
        ui.close()

    save = partial(ui.do, Insert(("characters", who, "combos"), replace(combo, name=name)), saved)
    note = ui.t(
        "崩壊率による変化は、シートの編集で加えられます。",
        "Add variants by collapse when you edit the sheet.",
    )
    return Dialog(
        ui.t("コンボを保存", "Save the combo"),
        [form.field("name"), reckoning_view(ui, actor, reckoning), hint(note)],
        button(ui, ui.t("保存する", "Save"), save, look="primary", refusal=form.fault),
    )
