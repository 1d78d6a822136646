"""Editing a sheet. A skill shows only the fields that its timing makes use of."""

from typing import TYPE_CHECKING

from takumori.effects.clauses import Clause
from takumori.games.howling.belongings import Bond, Gear, Item, Skill, Usable
from takumori.games.howling.character import ABILITIES, Hero
from takumori.games.howling.state import State
from takumori.games.howling.strikes import name_of
from takumori_ui.context import UI
from takumori_ui.games.howling.words import OPTIONS, effect_line, gear_line, joined, rule_line, terms_line
from takumori_ui.markup import Node, div
from takumori_ui.widgets.basics import callout, card, hint
from takumori_ui.widgets.clauses import clause_facts
from takumori_ui.widgets.effect_reading import EffectReading, effect_field, paste_button
from takumori_ui.widgets.forms import Editor, editor
from takumori_ui.widgets.lists import list_editor

if TYPE_CHECKING:
    from takumori.scenario_text.listing import ListReader


def _reader() -> "ListReader[Usable]":
    from takumori.games.howling.listing import SKILLS

    return SKILLS


WORDING = EffectReading(
    _reader, lambda ui, usable: joined(ui, rule_line(ui, usable), terms_line(ui, usable)), OPTIONS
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
            more=paste_button(ui, (*path, "skills"), WORDING),
        ),
        list_editor(ui, (*path, "items"), ui.t("携行品", "Items"), Item(), detail=usable_line, body=_usable),
        card(ui.t("クラスと生死", "Classes and death"), form.fields("main_class", "support_class", "dead")),
    ]


def _about(ui: UI[State], usable: Skill | Item) -> str:
    if usable.timing == "passive":
        return ui.t(
            "数値は常に効きます。回復や状態は、シートのボタンになります。",
            "Its numbers always count. Healing or a status becomes a button on the sheet.",
        )
    if usable.is_cover:
        return ui.t(
            "味方に攻撃が当たると選べます。ダメージは、自分の防御で計算し直します。",
            "It is offered once an ally is hit. The damage is worked out again with its user’s defence.",
        )
    if usable.timing == "reaction":
        return ui.t(
            "攻撃されたとき、回避の前に選べます。",
            "It is offered when its user is attacked, before the dodge.",
        )
    if usable.timing == "damage":
        return ui.t(
            "このスキルで変わるダメージロールのときに選べます。",
            "It is offered at a damage roll that it would change.",
        )
    if usable.is_action:
        return ui.t(
            "持続時間のある数値は、自分か対象に付きます。マイナスも書けます。",
            "A number with a duration goes on its user or its target, and may be negative.",
        )
    return ui.t(
        "対象への効果は、命中したときに付きます。", "What it does to its target happens when it hits."
    )


def _new_clause(usable: Skill | Item) -> Clause:
    """One that counts as it stands."""
    if usable.is_action:
        return Clause(whose="either", lasts="round")
    if usable.is_cover:
        return Clause(stat="armour")
    return Clause(stat="damage", whose="either") if usable.timing == "damage" else Clause()


def _idle_note(ui: UI[State], usable: Skill | Item) -> Node:
    idle = [each for each in usable.clauses if not usable.has_use_for(each)]
    text = ui.t(
        "このタイミングでは使う場面がありません。持続時間か、誰の数値かを見直してください：{facts}",
        "Nothing at this timing has a use for these. Check how long they last, and whose they are: {facts}",
        facts=joined(ui, *clause_facts(ui, idle, getattr(usable, "level", 1), OPTIONS)),
    )
    return bool(idle) and callout(text, "warn")


def _usable(ui: UI[State], form: Editor[Skill | Item]) -> Node:
    usable = form.value

    def field(name: str) -> Node:
        if name != "target" or not usable.is_attack:
            return form.field(name)
        spec = form.specs[name]
        return form.pick(name, spec.label, {key: spec.options[key] for key in ("one", "all")})

    price = ["count"] if isinstance(usable, Item) else [] if usable.timing == "passive" else ["cost"]
    level = ["level"] if isinstance(usable, Skill) else []
    return [
        form.fields("name", "timing", *price, *level),
        effect_field(ui, form, WORDING, _new_clause(usable)),
        _idle_note(ui, usable),
        div(".fields")[[field(name) for name in usable.in_play]],
        form.fields("uses", *(("per", "used") if usable.uses else ())),
        hint(_about(ui, usable)),
    ]
