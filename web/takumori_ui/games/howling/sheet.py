"""The character sheet: tap an ability to roll it, or a skill to use it."""

from takumori.effects.clauses import AT_ONCE
from takumori.effects.terms import Term
from takumori.engine.edits import Edit
from takumori.engine.meanings import tone_for
from takumori.games.howling.belongings import Item, Skill
from takumori.games.howling.character import ABILITIES, USES, Hero, QuickEnemy, T, open_offers
from takumori.games.howling.scenes import Check, check_terms
from takumori.games.howling.state import State
from takumori.games.howling.strikes import name_of, waits
from takumori_ui.context import UI
from takumori_ui.games import Sheet
from takumori_ui.games.howling.aiming import effect_buttons, usable_row
from takumori_ui.games.howling.editing import WORDING, edit
from takumori_ui.games.howling.field import boost_chips, hurt_button
from takumori_ui.games.howling.words import OPTIONS, dice_count, effect_line, gear_line, joined, rule_line
from takumori_ui.markup import Node, b, div, p, span
from takumori_ui.widgets.basics import badge, button, card, choices, hint, labelled, stat
from takumori_ui.widgets.clauses import offer_rows
from takumori_ui.widgets.effect_reading import review_card
from takumori_ui.widgets.forms import draft
from takumori_ui.widgets.people import gauges, resource_rows, status_editor
from takumori_ui.widgets.printed import print_table
from takumori_ui.widgets.ticks import tick_row


def _condition(ui: UI[State], hero: Hero) -> Node:
    if hero.standing:
        return None
    return span[
        badge(
            ui.t("死亡", "Dead") if hero.dead else ui.t("戦闘不能", "Down"),
            tone_for(hero, False),
            icon="heart-crack",
        )
    ]


def _summary(ui: UI[State], hero: Hero) -> Node:
    return [_condition(ui, hero), gauges(ui, hero)]


def _figures(ui: UI[State], hero: Hero) -> list[Node]:
    figures = ((T.initiative, hero.initiative), (T.evasion, hero.evasion), (T.defence, hero.defence))
    return [stat(ui.say(name), str(value)) for name, value in figures]


def _classes(ui: UI[State], hero: Hero) -> Node:
    classes = joined(ui, hero.main_class, hero.support_class)
    return classes and p(".hint")[classes]


def _check_offers(hero: Hero) -> list[Term]:
    return open_offers(hero, dict.fromkeys(term for each in ABILITIES for term in check_terms(hero, each)))


def _standing(ui: UI[State], hero: Hero) -> Node:
    """The buttons, and the switches that no check has beside it, so that they can be set ahead of a fight."""
    beside_checks = _check_offers(hero)
    terms = [t for t in hero.terms if t not in beside_checks and (t.clause.stat not in AT_ONCE or waits(t))]
    body = [effect_buttons(ui, hero), offer_rows(ui, hero.id, terms, OPTIONS)]
    return any(body) and card(ui.t("効果", "Effects"), *body)


def _checks(ui: UI[State], hero: Hero) -> Node:
    """The bond and the modifier are for one check; the difficulty stays, since the whole party often rolls against it."""
    once = ui.once("howling/check", hero.id)
    blank = Check(hero.id, "body")
    terms, extra, picked = draft(ui, "check", blank), draft(ui, once, blank), once.var("bond")
    bonds = {each.id: f"{each.name} +{each.level}" for each in hero.bonds}
    barred = ui.refusal(Check(hero.id, "body", next(iter(bonds)))) if bonds else None
    bond = picked.value if picked.value in bonds and not barred else ""

    def tile(check: Check) -> Node:
        pool = check.pool(ui.state)
        return button(
            ui,
            ABILITIES[check.ability],
            lambda: ui.do(check, once.spend),
            look="tile",
            detail=dice_count(ui, pool.dice),
            chance=None if pool.difficulty is None else pool.odds().success,
            refusal=terms.fault or extra.fault or ui.refusal(check),
            explain=False,
            testid=f"check-{check.ability}",
        )

    checks = [Check(hero.id, each, bond, extra.value.modifier, terms.value.difficulty) for each in ABILITIES]
    if not ui.allows(checks[0]):
        return div(".grid.four")[
            [stat(ui.say(name), str(hero.score(each))) for each, name in ABILITIES.items()]
        ]
    return card(
        ui.t("判定", "Checks"),
        div(".grid.two")[terms.field("difficulty"), extra.field("modifier")],
        bool(bonds)
        and labelled(
            ui.t("使う絆", "Bond to use"),
            hint(f"{joined(ui, *bonds.values())} — {ui.say(barred)}")
            if barred
            else choices(
                ui,
                ui.t("絆", "Bonds"),
                bonds,
                bond,
                lambda key: picked.set("" if key == bond else key),
                look="chips",
            ),
        ),
        offer_rows(ui, hero.id, _check_offers(hero), OPTIONS),
        div(".grid.four.pools")[[tile(check) for check in checks]],
        div(".grid.four.uses")[[span(".hint")[ui.say(use)] for use in USES.values()]],
    )


def _usables(ui: UI[State], hero: Hero, title: str, usables: tuple[Skill | Item, ...]) -> Node:
    def row(usable: Skill | Item) -> Node:
        detail = joined(ui, rule_line(ui, usable), effect_line(ui, usable, whole=True))
        tappable = usable.timing != "passive" and usable_row(ui, hero, usable, detail=detail)
        return tappable or p(".always")[b[ui.say(name_of(usable))], " ", span(".hint")[detail]]

    return bool(usables) and card(title, div(".list")[[row(usable) for usable in usables]])


def _gear(ui: UI[State], hero: Hero) -> Node:
    rows = [
        tick_row(
            ui,
            name_of(piece),
            Edit(("characters", hero.id, "gear", piece.id, "equipped"), not piece.equipped),
            piece.equipped,
            detail=gear_line(ui, piece),
        )
        for piece in hero.gear
    ]
    return card(ui.t("装備品", "Equipment"), div(".grid")[_figures(ui, hero)], rows and div(".list")[rows])


def _play(ui: UI[State], hero: Hero) -> Node:
    return div(".columns")[
        card(
            "",
            _classes(ui, hero),
            _condition(ui, hero),
            resource_rows(ui, hero),
            boost_chips(ui, hero),
            div(".row")[status_editor(ui, hero), hurt_button(ui, hero)],
        ),
        review_card(ui, [(("characters", hero.id, each), WORDING) for each in ("skills", "items")]),
        _checks(ui, hero),
        _standing(ui, hero),
        _usables(ui, hero, ui.t("スキル", "Skills"), hero.skills),
        _usables(ui, hero, ui.t("携行品", "Items"), hero.items),
        _gear(ui, hero),
    ]


def _printed(ui: UI[State], hero: Hero) -> Node:
    def described(usables: tuple[Skill | Item, ...]) -> list[tuple[str, ...]]:
        return [(ui.say(name_of(u)), rule_line(ui, u), effect_line(ui, u, whole=True)) for u in usables]

    worn = ui.t("装備中", "Equipped")
    return [
        _classes(ui, hero),
        div(".grid.four")[[stat(ui.say(name), str(hero.score(each))) for each, name in ABILITIES.items()]],
        div(".grid")[_figures(ui, hero)],
        card("", gauges(ui, hero)),
        print_table(ui, ui.t("絆", "Bonds"), (), [(bond.name, f"Lv {bond.level}") for bond in hero.bonds]),
        print_table(
            ui,
            ui.t("装備品", "Equipment"),
            (),
            [(ui.say(name_of(g)), gear_line(ui, g), worn if g.equipped else "") for g in hero.gear],
        ),
        print_table(ui, ui.t("スキル", "Skills"), (), described(hero.skills)),
        print_table(ui, ui.t("携行品", "Items"), (), described(hero.items)),
    ]


SHEET = Sheet(summary=_summary, play=_play, edit=edit, printed=_printed, quick_enemy=QuickEnemy())
