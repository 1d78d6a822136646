"""One-line descriptions of equipment, skills and items."""

from takumori.base.records import replace, specs
from takumori.effects.entries import PERIODS
from takumori.games.howling.belongings import CONDITIONS, STATS, TIMINGS, Gear, Item, Skill
from takumori.games.howling.character import Hero
from takumori.games.howling.state import State
from takumori.games.howling.strikes import OWN_NAMES, SKILL_NAMES, name_of
from takumori_ui.context import UI
from takumori_ui.widgets.basics import signed
from takumori_ui.widgets.clauses import ClauseOptions, clause_facts

OPTIONS = ClauseOptions(SKILL_NAMES, STATS, CONDITIONS, names=OWN_NAMES)

_TEXT_SHOWN = 60


def joined(ui: UI[State], *words: object) -> str:
    return ui.t("・", " · ").join(str(word) for word in words if word)


def dice_count(ui: UI[State], count: int) -> str:
    return ui.t("{n}個", "{n} die" if count == 1 else "{n} dice", n=count)


def resonance_left(ui: UI[State], hero: Hero) -> str:
    return ui.t("共鳴率{n}/{top}", "resonance {n}/{top}", n=hero.resonance, top=hero.max_resonance)


def _option(ui: UI[State], thing: object, field: str) -> str:
    return ui.say(specs(type(thing))[field].options[getattr(thing, field)])


def gear_line(ui: UI[State], piece: Gear) -> str:
    numbers = (
        (ui.t("命中", "accuracy "), piece.accuracy),
        (ui.t("攻撃力", "attack power "), piece.power),
        (ui.t("回避", "evasion "), piece.evasion),
        (ui.t("防御", "defence "), piece.defence),
        (ui.t("行動値", "initiative "), piece.initiative),
    )
    return joined(ui, _option(ui, piece, "kind"), *(name + signed(n) for name, n in numbers if n), piece.text)


def price(ui: UI[State], usable: Skill | Item) -> str:
    if isinstance(usable, Item):
        return ui.t("残り{n}", "{n} left", n=usable.count)
    return ui.t("コスト{n}", "cost {n}", n=usable.cost) if usable.cost and usable.timing != "passive" else ""


def terms_line(ui: UI[State], usable: Skill | Item) -> str:
    """What it takes to use it, and whether it covers."""
    limit = usable.uses and ui.t(
        "{period}に{most}回（残り{left}）",
        "{left} of {most} left ({period})",
        period=PERIODS[usable.per],
        most=usable.most_uses or 0,
        left=usable.uses_left or 0,
    )
    return joined(ui, price(ui, usable), limit, usable.is_cover and ui.t("かばう", "covers"))


def numbers_line(ui: UI[State], usable: Skill | Item, *, offers: bool = True) -> str:
    """Leaves out what its timing has no use for, and the `offers` where their switches stand beside it."""
    clauses = (each for each in usable.clauses if usable.has_use_for(each) and (offers or not each.is_offer))
    return joined(
        ui, terms_line(ui, usable), *clause_facts(ui, clauses, getattr(usable, "level", 1), OPTIONS)
    )


def effect_line(ui: UI[State], usable: Skill | Item, *, whole: bool = False) -> str:
    """The numbers, and the text that they do not stand for."""
    text = usable.left_to_table
    text = text if whole or len(text) <= _TEXT_SHOWN else text[:_TEXT_SHOWN] + "…"
    return joined(
        ui,
        numbers_line(ui, usable),
        text and ui.t("卓で確認：{text}", "for the table to check: {text}", text=text),
    )


def rule_line(ui: UI[State], usable: Skill | Item) -> str:
    """Level, timing, target and range."""
    if usable.is_attack and usable.target == "self":  # Chosen before it became an attack.
        usable = replace(usable, target="one")
    return joined(
        ui,
        isinstance(usable, Skill) and usable.level > 1 and f"LV{usable.level}",
        ui.say(TIMINGS[usable.timing]),
        usable.is_attack and _option(ui, usable, "attack"),
        *(_option(ui, usable, name) for name in ("target", "range") if name in usable.in_play),
    )


def offer(ui: UI[State], hero: Hero, usable: Skill | Item) -> tuple[str, str]:
    """A label and a detail for a list that mixes several characters' skills."""
    costly = isinstance(usable, Skill) and usable.cost
    label = ui.t("{who}：{name}", "{who}: {name}", who=hero.title, name=name_of(usable))
    return label, joined(ui, costly and resonance_left(ui, hero), effect_line(ui, usable))
