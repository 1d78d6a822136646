"""One-line descriptions of equipment, skills and items."""

from takumori.base.records import replace, specs
from takumori.games.howling.belongings import TIMINGS, Boost, Gear, Item, Skill
from takumori.games.howling.character import Hero
from takumori.games.howling.state import State
from takumori.games.howling.strikes import name_of
from takumori_ui.context import UI
from takumori_ui.widgets.basics import signed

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
        (ui.t("攻撃力", "power "), piece.power),
        (ui.t("回避", "evasion "), piece.evasion),
        (ui.t("防御", "defence "), piece.defence),
        (ui.t("行動値", "initiative "), piece.initiative),
    )
    return joined(ui, _option(ui, piece, "kind"), *(name + signed(n) for name, n in numbers if n), piece.text)


def boost_line(ui: UI[State], boost: Boost) -> str:
    return joined(
        ui,
        boost.dice and ui.t("命中{n}個", "attack dice {n}", n=signed(boost.dice)),
        boost.dodge and ui.t("回避{n}個", "dodge dice {n}", n=signed(boost.dodge)),
        boost.damage
        and ui.t(
            "ダメージ{n}", "damage {n}", n=boost.damage if boost.damage[0] in "+-" else f"+{boost.damage}"
        ),
        boost.defence and ui.t("防御{n}", "defence {n}", n=signed(boost.defence)),
        boost.defence and boost.wards and ui.t("魔術にも有効", "also against magic"),
    )


def price(ui: UI[State], usable: Skill | Item) -> str:
    if isinstance(usable, Item):
        return ui.t("残り{n}", "{n} left", n=usable.count)
    return ui.t("コスト{n}", "cost {n}", n=usable.cost) if usable.cost and usable.timing != "passive" else ""


def numbers_line(ui: UI[State], usable: Skill | Item) -> str:
    """Leaves out numbers that were typed under another timing."""
    used = usable.in_play
    numbers = Boost(**{name: getattr(usable, name) for name in specs(Boost) if name in used})
    healing = "healing" in used and usable.healing and ui.t("HP{n}回復", "heals {n}", n=usable.healing)
    softening = (
        "softening" in used
        and usable.softening
        and joined(
            ui,
            ui.t("{n}軽減", "reduces by {n}", n=usable.softening),
            usable.wards and not usable.defence and ui.t("魔術にも有効", "also against magic"),
        )
    )
    standing = usable.timing == "passive" and joined(
        ui,
        usable.max_hp and ui.t("最大HP{n}", "maximum HP {n}", n=signed(usable.max_hp)),
        usable.initiative and ui.t("行動値{n}", "initiative {n}", n=signed(usable.initiative)),
    )
    return joined(
        ui,
        price(ui, usable),
        usable.is_cover and ui.t("かばう", "covers"),
        boost_line(ui, numbers),
        softening,
        standing,
        healing,
    )


def effect_line(ui: UI[State], usable: Skill | Item, *, whole: bool = False) -> str:
    """The numbers, and the text that they do not stand for."""
    text = usable.unapplied
    text = text if whole or len(text) <= _TEXT_SHOWN else text[:_TEXT_SHOWN] + "…"
    return joined(ui, numbers_line(ui, usable), text and ui.t("手動：{text}", "by hand: {text}", text=text))


def rule_line(ui: UI[State], usable: Skill | Item) -> str:
    """Timing, target and range."""
    if usable.is_attack and usable.target == "self":  # Chosen before it became an attack.
        usable = replace(usable, target="one")
    return joined(
        ui,
        ui.say(TIMINGS[usable.timing]),
        usable.is_attack and _option(ui, usable, "attack"),
        *(_option(ui, usable, name) for name in ("target", "range", "lasts") if name in usable.in_play),
    )


def offer(ui: UI[State], hero: Hero, usable: Skill | Item) -> tuple[str, str]:
    """A label and a detail for a list that mixes several characters' skills."""
    costly = isinstance(usable, Skill) and usable.cost
    label = ui.t("{who}：{name}", "{who}: {name}", who=hero.title, name=name_of(usable))
    return label, joined(ui, costly and resonance_left(ui, hero), effect_line(ui, usable))
