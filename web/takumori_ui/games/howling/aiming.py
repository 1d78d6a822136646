"""Choosing what to attack with and whom, with the odds of each choice, and whom to use a skill on."""

from collections.abc import Callable

from htpy import Node, div

from takumori.base.errors import Error
from takumori.base.fields import number
from takumori.base.records import record, replace
from takumori.base.text import Text
from takumori.games.howling.actions import Move
from takumori.games.howling.attacks import Attack, attacks_of, means_of
from takumori.games.howling.belongings import Item, Skill
from takumori.games.howling.character import LINES, Hero
from takumori.games.howling.prospects import Prospect, prospect
from takumori.games.howling.scenes import dice_in
from takumori.games.howling.skills import Use, company_of, is_aimed
from takumori.games.howling.state import State
from takumori.games.howling.strikes import arms_of, name_of
from takumori.games.howling.timing import cost_refusal, is_present, timing_refusal
from takumori_ui.context import UI, Action
from takumori_ui.games.howling.words import dice_count, effect_line, joined, price, resonance_left
from takumori_ui.page import Dialog
from takumori_ui.widgets.basics import button, hint, percent, switch
from takumori_ui.widgets.forms import draft


@record
class _Modifiers:
    dice: int = number(Text("ダイスの修正", "Dice modifier"), low=-99, high=99)
    damage: int = number(Text("ダメージの修正", "Damage modifier"), low=-999)


def usable_row(ui: UI[State], hero: Hero, usable: Skill | Item, label: str = "", detail: str = "") -> Node:
    """Uses it at once where there is no target to choose."""
    use = Use(hero.id, usable.id, (hero.id,))
    if not ui.allows(use):
        return None
    action: Action = use
    if attacks := usable.is_attack and is_present(ui.state, hero.id):
        action = opens_attack(ui, hero.id, usable.timing, usable.id)
        refusal = timing_refusal(ui.state, hero, usable.timing) or cost_refusal(hero, usable)
    else:
        refusal = ui.refusal(use)
        if is_aimed(usable):
            action = ui.opens(_use_dialog, hero.id, usable.id)
    return button(
        ui,
        label or name_of(usable),
        action,
        look="row",
        icon="swords" if attacks else "sparkles" if isinstance(usable, Skill) else "package",
        detail=detail or effect_line(ui, usable),
        refusal=refusal,
        explain=not detail,
    )


def _condition(ui: UI[State], target: Hero) -> str:
    if not target.standing:
        return ui.t("戦闘不能", "down")
    return "" if target.veiled else f"HP {target.hp}/{target.max_hp}"


def _box(ticked: bool) -> str:
    return "square-check" if ticked else "square"


def _several(ui: UI[State], key: str, usual: list[str]) -> tuple[tuple[str, ...], Callable[[str], Action]]:
    """The chosen targets, which start as `usual`, and the action that flips one."""
    flipped = ui.var(f"aim/{key}", [])
    chosen = set(usual) ^ set(flipped.value)
    targets = tuple(c.id for c in ui.state.characters if c.id in chosen)
    return targets, lambda who: flipped.set(sorted(set(flipped.value) ^ {who}))


def _use_dialog(ui: UI[State], who: str, usable_id: str) -> Dialog:
    hero = ui.state.get(who)
    usable, company = hero.usable(usable_id), company_of(ui.state, hero)
    title, about = (
        ui.t("{name}の対象", "Target of {name}", name=name_of(usable)),
        hint(effect_line(ui, usable)),
    )
    single = {c.id: Use(who, usable_id, (c.id,)) for c in company}
    if usable.target != "all":
        rows = [button(ui, c.title, single[c.id], look="row", detail=_condition(ui, c)) for c in company]
        return Dialog(title, [about, div(".list")[rows]])
    friends = [c.id for c in company if c.is_enemy == hero.is_enemy and not ui.refusal(single[c.id])]
    targets, flip = _several(ui, usable_id, friends)
    rows = [
        button(
            ui,
            c.title,
            flip(c.id),
            look="row",
            icon=_box(c.id in targets),
            detail=_condition(ui, c),
            pressed=c.id in targets,
            refusal=None if c.id in targets else ui.refusal(single[c.id]),
        )
        for c in company
    ]
    return Dialog(
        title, [about, div(".list")[rows]], _go(ui, ui.t("使う", "Use"), Use(who, usable_id, targets))
    )


def _go(ui: UI[State], text: str, command: Attack | Use) -> Node:
    def done() -> None:
        ui.forget("aim/")
        ui.close_all()

    return button(ui, text, lambda: ui.do(command, done), look="primary", refusal=ui.refusal(command))


def opens_attack(ui: UI[State], who: str, timing: str = "major", usable: str = "") -> Action:
    """The dialog starts from the means that this character used last, or else from one that reaches."""
    show = ui.opens(_attack_dialog, who, timing)

    def open_it() -> None:
        ui.forget("aim/")
        ui.forget("draft/aim")
        hero, remembered = ui.state.get(who), ui.var(f"means/{who}", [])
        means = [each for each in means_of(hero, timing) if usable in ("", each[1])]
        legal = {(a.weapon, a.usable) for a in attacks_of(ui.state, hero, timing) if not ui.refusal(a)}
        # Bare hands are rarely what is meant, so they are never chosen for their reach.
        armed = [each for each in means if any(each)] or means
        last = [each for each in means if list(each) == remembered.value]
        first = next((each for each in (*last, *armed) if each in legal), (*last, *armed)[0])
        remembered.put(list(first))
        ui.go("combat")  # From a sheet too: that is where a dodge or a damage roll will wait.
        show()

    return open_it


def _prospect(ui: UI[State], attack: Attack, target: Hero) -> Prospect | None:
    """A veiled sheet gives no odds: they would betray its numbers."""
    try:
        return None if target.veiled else prospect(attack.strike(ui.state), target, ui.state.settings)
    except Error:
        return None


def _target_row(ui: UI[State], attack: Attack, target: Hero, action: Action, pressed: bool | None) -> Node:
    refusal = None if pressed else ui.refusal(attack)
    odds = None if refusal else _prospect(ui, attack, target)
    outlook = odds and joined(
        ui,
        ui.t("期待値{n}", "avg. {n}", n=f"{float(odds.damage):.1f}"),
        ui.t("撃破{p}", "down {p}", p=percent(odds.down))
        if target.standing
        else ui.t("死亡{p}", "kill {p}", p=percent(odds.down)),
    )
    return button(
        ui,
        target.title,
        action,
        look="row",
        icon=_box(pressed) if pressed is not None else "" if target.standing else "skull",
        detail=joined(ui, _condition(ui, target) or (target.place and ui.say(LINES[target.place])), outlook),
        chance=odds.hit if odds else None,
        pressed=pressed,
        refusal=refusal,
        testid="" if refusal else "target",
    )


def _attack_dialog(ui: UI[State], who: str, timing: str) -> Dialog:
    state, remembered = ui.state, ui.var(f"means/{who}", [])
    hero = state.get(who)
    modifiers, modifying = draft(ui, "aim", _Modifiers()), ui.var("aim/modifying", False)
    turned = ui.var("aim/own-side", False)
    others = [
        c
        for c in state.characters
        if (c.is_enemy != hero.is_enemy or (turned.value and c.id != who)) and is_present(state, c.id)
    ]
    others.sort(key=lambda c: (c.is_enemy == hero.is_enemy, not c.standing, c.place != "front"))
    by = modifiers.value
    ways = [Attack(who, (), weapon, usable, by.dice, by.damage) for weapon, usable in means_of(hero, timing)]
    within_means = [way for way in ways if not (way.usable and cost_refusal(hero, hero.usable(way.usable)))]
    title = ui.t("{who}の攻撃", "{who} attacks", who=hero.title)
    if not within_means:
        return Dialog(title, hint(ui.t("使える攻撃がありません。", "No attack can be used.")))
    ways.sort(key=lambda way: not (way.weapon or way.usable))  # Bare hands come last.
    usual = next(way for way in ways if way in within_means)
    way = next((each for each in within_means if [each.weapon, each.usable] == remembered.value), usual)
    skill = hero.usable(way.usable) if way.usable else None
    aimed = {other.id: replace(way, targets=(other.id,)) for other in others}
    action: Node = None
    if skill and skill.target == "all":
        foes = [c.id for c in others if c.standing and c.is_enemy != hero.is_enemy]
        targets, flip = _several(ui, way.usable, [foe for foe in foes if not ui.refusal(aimed[foe])])
        rows = [_target_row(ui, aimed[c.id], c, flip(c.id), c.id in targets) for c in others]
        action = _go(
            ui, ui.t("{n}体を攻撃する", "Attack {n} selected", n=len(targets)), replace(way, targets=targets)
        )
    else:
        rows = [_target_row(ui, aimed[c.id], c, aimed[c.id], None) for c in others]
    advance = Move(who, "minor")
    if hero.place == "rear" and not ui.refusal(advance) and all(map(ui.refusal, aimed.values())):
        text = ui.t("マイナーで前衛に出る", "Advance as the minor action")
        action = button(ui, text, lambda: ui.do(advance), look="primary", icon="footprints")
    legend = ui.t(
        "右の数字は命中率。期待値は、外れを0と数えたダメージの平均です。",
        "On the right is the chance to hit. The average damage counts a miss as 0.",
    )
    costly = any(each.cost for each in hero.skills if each.is_attack)
    about = joined(ui, costly and resonance_left(ui, hero), skill and effect_line(ui, skill, whole=True))
    modify = button(ui, ui.t("修正", "Modify"), modifying.set(True), look="chip", icon="sliders-horizontal")
    body = [
        div(".grid.two.means")[[_means(ui, hero, each, each == way, remembered.set) for each in ways]],
        about and hint(about),
        modifying.value
        and [
            modifiers.fields(),
            switch(ui, ui.t("味方も狙う", "Aim at their own side too"), turned.value, turned.put),
        ],
        div(".list")[rows] if not modifiers.fault else None,
        div(".aim-foot")[
            any(not other.veiled for other in others) and hint(legend), not modifying.value and modify
        ],
    ]
    return Dialog(title, body, None if modifiers.fault else action)


def _means(ui: UI[State], hero: Hero, way: Attack, chosen: bool, pick: Callable[[object], Action]) -> Node:
    strike, usable = way.strike(ui.state), hero.usable(way.usable) if way.usable else None
    arms = arms_of(hero)
    weapon = next((name_of(each) for each in arms if each.id == way.weapon), "")
    detail = joined(
        ui,
        usable and not strike.magic and len(arms) > 1 and ui.say(weapon),
        dice_count(ui, dice_in(strike.pool)),
        usable and price(ui, usable),
    )
    refusal = cost_refusal(hero, usable) if usable else None
    action = pick([way.weapon, way.usable])
    return button(ui, strike.name, action, detail=detail, pressed=chosen, refusal=refusal, explain=False)
