"""Choosing what to attack with and whom, with the odds of each choice, and whom to use a skill on."""

from collections.abc import Callable

from takumori.base.records import replace
from takumori.effects.terms import Term
from takumori.effects.wording import clause_text
from takumori.engine.edits import Path
from takumori.games.howling import aims
from takumori.games.howling.attacks import Attack
from takumori.games.howling.belongings import Item, Skill
from takumori.games.howling.character import LINES, Hero, open_offers, terms_in
from takumori.games.howling.scenes import dice_in
from takumori.games.howling.skills import Invoke, Use, buttons_of, company_of, is_aimed
from takumori.games.howling.state import State
from takumori.games.howling.strikes import arms_of, name_of
from takumori.games.howling.timing import use_refusal
from takumori_ui.context import UI, Action, Once
from takumori_ui.games.howling.words import (
    OPTIONS,
    dice_count,
    effect_line,
    joined,
    numbers_line,
    price,
    resonance_left,
)
from takumori_ui.markup import Node, div
from takumori_ui.page import Dialog
from takumori_ui.widgets.basics import button, hint, percent, switch
from takumori_ui.widgets.clauses import offer_rows
from takumori_ui.widgets.effect_reading import table_note
from takumori_ui.widgets.forms import draft
from takumori_ui.widgets.ticks import box, tick_row


def _aim(ui: UI[State], who: str) -> Once:
    """Each dialog here spends these as it opens."""
    return ui.once("howling/aim", who)


def usable_row(ui: UI[State], hero: Hero, usable: Skill | Item, label: str = "", detail: str = "") -> Node:
    """Uses it at once where there is no target to choose, and no switch."""
    use = Use(hero.id, usable.id, (hero.id,))
    if not ui.allows(use):
        return None
    action: Action = use
    if attacks := usable.is_attack and ui.state.fighting(hero.id):
        action = opens_attack(ui, hero.id, usable.timing, usable.id)
        refusal = use_refusal(ui.state, hero, usable) or ui.cut_off
    else:
        refusal = ui.refusal(use)
        if is_aimed(usable) or _offers(hero, usable):
            action = ui.afresh(ui.opens(_use_dialog, hero.id, usable.id), _aim(ui, hero.id).key)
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


def _offers(hero: Hero, usable: Skill | Item) -> list[Term]:
    return open_offers(hero, (term for term in terms_in(usable) if usable.has_use_for(term.clause)))


def effect_buttons(ui: UI[State], hero: Hero) -> Node:
    """What stands on a sheet, and happens at a moment that only the table knows."""

    def row(term: Term) -> Node:
        own = Invoke(hero.id, term.path, hero.id)
        change = clause_text(term.clause, term.level, OPTIONS.skills, OPTIONS.names)
        return ui.allows(own) and button(
            ui,
            ui.t("{name}：{change}", "{name}: {change}", name=term.title, change=change),
            own if term.clause.is_for_bearer else ui.opens(_invoke_dialog, hero.id, term.path),
            look="row",
            icon="sparkles",
            detail=term.clause.words,
            testid="invoke",
        )

    rows = [row(term) for term in buttons_of(hero)]
    return any(rows) and div(".list")[rows]


def _invoke_dialog(ui: UI[State], who: str, path: Path) -> Dialog:
    company = company_of(ui.state, ui.state.get(who))
    rows = [
        button(ui, c.title, Invoke(who, path, c.id), look="row", detail=_condition(ui, c)) for c in company
    ]
    return Dialog(ui.t("効果の対象", "Target of the effect"), div(".list")[rows])


def _condition(ui: UI[State], target: Hero) -> str:
    if not target.standing:
        return ui.t("戦闘不能", "down")
    return "" if target.veiled else f"HP {target.hp}/{target.full_hp}"


def _several(
    ui: UI[State], way: Attack | Use, usual: list[str]
) -> tuple[tuple[str, ...], Callable[[str], Action]]:
    """The chosen targets, which start as `usual`, and the action that flips one."""
    flipped = _aim(ui, way.who).var(f"flipped/{way.usable}", [])
    chosen = set(usual) ^ set(flipped.value)
    targets = tuple(c.id for c in ui.state.characters if c.id in chosen)
    return targets, flipped.flip


def _use_dialog(ui: UI[State], who: str, usable_id: str) -> Dialog:
    hero = ui.state.get(who)
    usable, company = hero.usable(usable_id), company_of(ui.state, hero)
    title = ui.t("{name}の対象", "Target of {name}", name=name_of(usable))
    about = [
        hint(numbers_line(ui, usable, offers=False)),
        table_note(ui, usable.left_to_table),
        offer_rows(ui, who, _offers(hero, usable), OPTIONS),
    ]
    if not is_aimed(usable):
        return Dialog(
            ui.say(name_of(usable)), about, _go(ui, ui.t("使う", "Use"), Use(who, usable_id, (who,)))
        )
    single = {c.id: Use(who, usable_id, (c.id,)) for c in company}
    if usable.target != "all":
        rows = [button(ui, c.title, single[c.id], look="row", detail=_condition(ui, c)) for c in company]
        return Dialog(title, [about, div(".list")[rows]])
    use = Use(who, usable_id, ())
    targets, flip = _several(ui, use, aims.usual_targets(ui.state, use))
    rows = [
        tick_row(
            ui,
            c.title,
            flip(c.id),
            c.id in targets,
            detail=_condition(ui, c),
            refusal=None if c.id in targets else ui.refusal(single[c.id]),
        )
        for c in company
    ]
    return Dialog(title, [about, div(".list")[rows]], _go(ui, ui.t("使う", "Use"), aims.at(use, *targets)))


def _go(ui: UI[State], text: str, command: Attack | Use) -> Node:
    return button(ui, text, lambda: ui.do(command, ui.close_all), look="primary", refusal=ui.refusal(command))


def opens_attack(ui: UI[State], who: str, timing: str = "major", usable: str = "") -> Action:
    """The dialog starts from the means that this character used last, or else from one that reaches."""
    show = ui.opens(_attack_dialog, who, timing)

    def open_it() -> None:
        _aim(ui, who).spend()
        last = ui.var(f"means/{who}", [])
        last.put(list(aims.likely_way(ui.state, ui.state.get(who), timing, usable, tuple(last.value)).means))
        ui.go("combat")  # From a sheet too: that is where a dodge or a damage roll will wait.
        show()

    return open_it


def _target_row(ui: UI[State], attack: Attack, target: Hero, action: Action, pressed: bool | None) -> Node:
    refusal = None if pressed else ui.refusal(attack)
    odds = None if refusal else aims.odds_of(ui.state, attack, target)
    outlook = odds and joined(
        ui,
        ui.t("期待値{n}", "avg. {n}", n=f"{float(odds.damage):.1f}"),
        ui.t("撃破{p}", "down {p}", p=percent(odds.down))
        if target.standing
        else ui.t("死亡{p}", "kill {p}", p=percent(odds.down)),
    )
    return button(
        ui,
        target.title if target.standing else ui.t("{who}にとどめ（死亡）", "Kill {who}", who=target.title),
        action,
        look="row",
        icon=box(pressed) if pressed is not None else "" if target.standing else "skull",
        detail=joined(ui, _condition(ui, target) or (target.place and ui.say(LINES[target.place])), outlook),
        chance=odds.hit if odds else None,
        pressed=pressed,
        refusal=refusal,
        testid="" if refusal else "target",
    )


def _attack_dialog(ui: UI[State], who: str, timing: str) -> Dialog:
    state, remembered = ui.state, ui.var(f"means/{who}", [])
    hero, once = state.get(who), _aim(ui, who)
    modifiers = draft(ui, once, Attack(who, ()))
    modifying, turned = once.var("modifying", False), once.var("own-side", False)
    others, by = aims.opponents(state, hero, own_side=turned.value), modifiers.value
    ways = [replace(way, dice=by.dice, damage=by.damage) for way in aims.ways_of(hero, timing)]
    within_means = [way for way in ways if not aims.price_refusal(hero, way)]
    title = ui.t("{who}の攻撃", "{who}’s attack", who=hero.title)
    if not within_means:
        return Dialog(title, hint(ui.t("使える攻撃がありません。", "No attack can be used.")))
    way = next((each for each in within_means if list(each.means) == remembered.value), within_means[0])
    skill = hero.usable(way.usable) if way.usable else None
    aimed = {other.id: aims.at(way, other.id) for other in others}
    action: Node = None
    if skill and skill.target == "all":
        targets, flip = _several(ui, way, aims.usual_targets(state, way))
        rows = [_target_row(ui, aimed[c.id], c, flip(c.id), c.id in targets) for c in others]
        action = _go(
            ui, ui.t("{n}体を攻撃する", "Attack {n} targets", n=len(targets)), aims.at(way, *targets)
        )
    else:
        rows = [_target_row(ui, aimed[c.id], c, aimed[c.id], None) for c in others]
    if advance := aims.advance_for(state, way, others):
        text = ui.t("マイナーで前衛に出る", "Advance as the minor action")
        action = button(ui, text, lambda: ui.do(advance), look="primary", icon="footprints")
    legend = ui.t(
        "右の数字は命中率。期待値は、外れを0と数えたダメージの平均です。",
        "On the right is the chance to hit. The average damage counts a miss as 0.",
    )
    costly = any(each.cost for each in hero.skills if each.is_attack)
    about = joined(ui, costly and resonance_left(ui, hero), skill and numbers_line(ui, skill, offers=False))
    modify = button(ui, ui.t("修正", "Modifier"), modifying.set(True), look="chip", icon="sliders-horizontal")
    body = [
        div(".grid.two.means")[[_means(ui, hero, each, each == way, remembered.set) for each in ways]],
        about and hint(about),
        table_note(ui, skill.left_to_table if skill else ""),
        [offer_rows(ui, each.id, terms, OPTIONS) for each, terms in aims.offers_for(state, way, others)],
        modifying.value
        and [
            modifiers.fields(*modifiers.specs if ui.gm else ("dice",)),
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
    refusal = aims.price_refusal(hero, way)
    action = pick(list(way.means))
    return button(ui, strike.name, action, detail=detail, pressed=chosen, refusal=refusal, explain=False)
