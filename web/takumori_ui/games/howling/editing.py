"""Editing a sheet. A skill shows only the fields that its timing makes use of."""

from typing import TYPE_CHECKING

from takumori.games.howling.belongings import Bond, Gear, Item, Skill, Usable
from takumori.games.howling.character import ABILITIES, Hero
from takumori.games.howling.state import State
from takumori.games.howling.strikes import name_of
from takumori_ui.context import UI
from takumori_ui.games.howling.words import effect_line, gear_line, joined, numbers_line, rule_line
from takumori_ui.markup import Node, div
from takumori_ui.widgets.basics import card, hint
from takumori_ui.widgets.effect_reading import EffectReading, effect_field, paste_button
from takumori_ui.widgets.forms import Editor, editor
from takumori_ui.widgets.lists import list_editor

if TYPE_CHECKING:
    from takumori.scenario_text.listing import ListReader


def _reader() -> "ListReader[Usable]":
    from takumori.games.howling.listing import SKILLS

    return SKILLS


_WORDING = EffectReading(
    _reader, lambda ui, usable: joined(ui, rule_line(ui, usable), numbers_line(ui, usable))
)


def edit(ui: UI[State], hero: Hero) -> Node:
    path = ("characters", hero.id)
    form = editor(ui, *path)
    resonance = ui.t(
        "共鳴率は {n}（理知＋魅力＋絆のレベル）。",
        "Resonance is {n}: Intellect + Charm + bond levels.",
        n=hero.max_resonance,
    )

    def usable_line(usable: Skill | Item) -> str:
        return joined(ui, rule_line(ui, usable), effect_line(ui, usable))

    return div(".columns")[
        card(
            ui.t("能力値", "Abilities"),
            form.fields(*ABILITIES, "max_hp", "base_initiative", "usual_line"),
            hint(resonance),
        ),
        list_editor(
            ui,
            (*path, "gear"),
            ui.t("装備品", "Equipment"),
            Gear(),
            name=name_of,
            detail=lambda piece: gear_line(ui, piece),
            note=ui.t("武器がなければ素手で攻撃します。", "With no weapon, attacks are bare-handed."),
        ),
        list_editor(
            ui, (*path, "bonds"), ui.t("絆", "Bonds"), Bond(), detail=lambda bond: f"Lv {bond.level}"
        ),
        list_editor(
            ui,
            (*path, "skills"),
            ui.t("スキル", "Skills"),
            Skill(),
            name=name_of,
            detail=usable_line,
            body=_usable,
            more=paste_button(ui, (*path, "skills"), _WORDING),
        ),
        list_editor(ui, (*path, "items"), ui.t("携行品", "Items"), Item(), detail=usable_line, body=_usable),
        card(ui.t("クラスなど", "Classes and more"), form.fields("main_class", "support_class", "dead")),
    ]


def _usable(ui: UI[State], form: Editor[Skill | Item]) -> Node:
    usable = form.value
    if usable.timing == "passive":
        about = ui.t("すべての攻撃と回避に加わります。", "These count in every attack and dodge.")
    elif usable.is_cover:
        about = ui.t(
            "味方に攻撃が当たると選べます。ダメージは、自分の防御で計算し直します。",
            "It is offered once an ally is hit. The damage is worked out again with its user’s defence.",
        )
    elif usable.timing == "reaction":
        about = ui.t(
            "その攻撃に対してだけ、自分に加わります。", "These count for its user, against that one attack."
        )
    elif usable.timing == "damage":
        about = ui.t(
            "味方が与えるダメージを増やすか、味方が受けるダメージを減らします。回復するのは自分です。",
            "It raises the damage that its side deals, or lowers what its side takes. Healing is for its user.",
        )
    elif usable.lingers:
        about = ui.t(
            "数値は対象に付きます。マイナスも書けます。", "The numbers go on the target, and may be negative."
        )
    else:
        about = ui.t(
            "この攻撃にだけ加わります。回復するのは自分です。",
            "These count for this attack. Healing is for its user.",
        )

    def field(name: str) -> Node:
        if name != "target" or not usable.is_attack:
            return form.field(name)
        spec = form.specs[name]
        return form.pick(name, spec.label, {key: spec.options[key] for key in ("one", "all")})

    price = ["count"] if isinstance(usable, Item) else [] if usable.timing == "passive" else ["cost"]
    level = ["level"] if isinstance(usable, Skill) else []
    return [
        form.fields("name", "timing", *price, *level),
        effect_field(ui, form, _WORDING),
        div(".fields")[[field(name) for name in usable.in_play]],
        hint(about),
    ]
