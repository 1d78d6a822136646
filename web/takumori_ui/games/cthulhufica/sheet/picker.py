"""Putting a combo together by ticking assets, and the collapse gauge."""

from collections.abc import Callable
from functools import partial
from html import escape
from typing import NamedTuple

from markupsafe import Markup

from takumori.base.listed import toggled
from takumori.base.records import replace
from takumori.base.text import Text
from takumori.effects.entries import PERIODS, Limited
from takumori.games.cthulhufica.sheet.assets import Asset, Combo, trait_name
from takumori.games.cthulhufica.sheet.character import LOST_ABOVE, Burster, next_step
from takumori.games.cthulhufica.sheet.combos import Reckoning, asset_refusal, reckon
from takumori.games.cthulhufica.sheet.terms import TRAITS, Timing, Trait
from takumori.games.cthulhufica.state import State
from takumori_ui.context import UI, Once
from takumori_ui.games.cthulhufica.sheet.switches import OPTIONS, switches
from takumori_ui.markup import Node, details, div, label, option, p, select, summary
from takumori_ui.widgets.basics import button, hint, signed
from takumori_ui.widgets.clauses import clause_facts
from takumori_ui.widgets.effect_reading import table_note
from takumori_ui.widgets.forms import Draft, draft
from takumori_ui.widgets.ticks import tick_row

_SKILL = Text("技能", "Skill")


class Picked(NamedTuple):
    combo: Combo
    reckoning: Reckoning
    view: Node
    form: Draft[Combo]
    """Its `submit` makes the button, which a mistyped field refuses and which spends the choices."""


def for_one_roll(ui: UI[State], *owner: str) -> Once:
    """Choices that last until any combo is used, and no longer than the round or the scene."""
    fight = ui.state.fight
    return ui.once("cthulhufica/roll", *owner, ui.state.session.progress.scenes, fight.round if fight else 0)


def collapse_tone(character: Burster) -> str:
    if character.collapse > LOST_ABOVE:
        return "bad"
    return "warn" if character.collapse >= 80 else "good"


def collapse_gauge(ui: UI[State], character: Burster) -> Markup:
    """Collapse, the bonus dice now, and the next step. The bar fills up to where a PC would be lost."""
    collapse, step = character.collapse, next_step(character.collapse)
    tone = collapse_tone(character)
    now = ui.t("ダイス+{n}", "Dice +{n}", n=character.bonus_dice)
    if not character.is_burster:
        now, ahead = "", ui.t("ダイスボーナスなし", "No bonus dice")
    elif step is None:
        ahead = ui.t("これが上限", "The most there is")
    else:
        ahead = ui.t(
            "あと{left}で+{n}（{step}%）",
            "{left} more for +{n} ({step}%)",
            left=step - collapse,
            step=step,
            n=character.bonus_dice + 1,
        )
    return Markup(
        f'<span class="gauge collapse {tone}"><span>{ui.t("崩壊率", "Collapse")}</span> '
        f'<b>{collapse:d}<small>%</small></b><progress aria-hidden="true" value="{collapse:d}" max="{LOST_ABOVE}">'
        f'</progress><span class="steps"><strong>{escape(now)}</strong> {escape(ahead)}</span></span>'
    )


def asset_effects(ui: UI[State], asset: Asset) -> list[str]:
    """An asset's numbers at its level."""
    attack = [ui.t("攻撃", "attack")] if asset.attack else []
    return [*attack, *clause_facts(ui, asset.clauses, asset.level, OPTIONS)]


def uses_fact(ui: UI[State], entry: Limited) -> str:
    left = f"{entry.uses_left}/{entry.most_uses}"
    return ui.t("残り{left}回（{per}）", "{left} left ({per})", left=left, per=PERIODS[entry.per])


def asset_facts(ui: UI[State], asset: Asset) -> str:
    """Its effects, its cost and its limits, in a line."""
    facts = asset_effects(ui, asset)
    if asset.timing != "always":
        facts += filter(None, (asset.target, asset.range, ui.t("崩壊値{n}", "cost {n}", n=asset.cost)))
    if asset.from_collapse:
        facts.append(f"{asset.from_collapse}%↑")
    if asset.uses:
        facts.append(uses_fact(ui, asset))
    if asset.left_to_table:
        facts.append(ui.t("卓で確認あり", "see its text"))
    return " · ".join(facts)


def combo_facts(ui: UI[State], reckoning: Reckoning) -> str:
    roll = reckoning.check.command
    if reckoning.automatic:
        numbers = (fact for asset in reckoning.assets for fact in asset_effects(ui, asset))
        roll = " · ".join((ui.t("判定なし", "No roll"), *numbers))
    return roll + (ui.t(" · 崩壊値{n}", " · cost {n}", n=reckoning.cost) if reckoning.cost else "")


def reckoning_view(ui: UI[State], character: Burster, reckoning: Reckoning, *, rolled: bool = False) -> Node:
    """The numbers that follow from the ticks, and the switches. `rolled` marks a check that is never automatic."""
    check, blank = reckoning.check, reckoning.automatic and not rolled
    numbers = (
        (ui.t("ダイス", "Dice"), "—" if blank else check.dice),
        (ui.t("C値", "Critical"), "—" if blank else check.critical),
        (ui.t("下限値", "Floor"), "—" if blank else reckoning.floor),
        (ui.t("補正", "Modifier"), "—" if blank else signed(check.modifier)),
        (ui.t("崩壊値", "Collapse cost"), reckoning.cost),
    )
    cells = "".join(
        f'<div class="stat"><span>{name}</span> <span class="value">{n}</span></div>' for name, n in numbers
    )
    after = ui.t(
        "使うと崩壊率 {old}% → {new}%",
        "Collapse will go {old}% → {new}%",
        old=character.collapse,
        new=character.collapse + reckoning.cost,
    )
    return [
        Markup(f'<div class="reckoning" data-testid="reckoning">{cells}</div>'),
        bool(reckoning.cost) and hint(after),
        reckoning.attack
        and reckoning.damage
        and hint(ui.t("ダメージ {n}", "Damage {n}", n=reckoning.damage)),
        switches(ui, character, reckoning.offers),
        [table_note(ui, asset.left_to_table, ui.say(asset.title)) for asset in reckoning.assets],
    ]


def asset_tick(
    ui: UI[State],
    asset: Asset,
    ticked: tuple[str, ...],
    put: Callable[[tuple[str, ...]], None],
    refusal: Text | None = None,
) -> Node:
    """`put(ids)` stores the new ticks."""
    flip = partial(put, toggled(ticked, asset.id))
    return tick_row(ui, asset.title, flip, asset.id in ticked, detail=asset_facts(ui, asset), refusal=refusal)


def skill_select(form: Draft[Combo], character: Burster) -> Node:
    """The traits and this character's specialities, as one list."""
    keyed: dict[str, tuple[Trait, str]] = {trait: (trait, "") for trait in TRAITS}
    keyed |= {f"{own.skill}:{own.name}": (own.skill, own.name) for own in character.specialities if own.name}
    combo = form.value

    def put(key: str) -> None:
        form.put("skill", keyed[key][0])
        form.put("speciality", keyed[key][1])

    keys, dom_id = list(keyed), "combo-skill"
    options = [
        option(value=str(at), selected=keyed[key] == (combo.skill, combo.speciality))[
            form.ui.say(trait_name(*keyed[key]))
        ]
        for at, key in enumerate(keys)
    ]
    change = form.ui.on(lambda at: put(keys[int(at)]), dom_id)
    return div(".field")[
        label(for_=dom_id)[form.ui.say(_SKILL)], select(id=dom_id, data_change=change)[options]
    ]


def combo_picker(
    ui: UI[State],
    key: str,
    character: Burster,
    timing: Timing,
    skill: Trait | None = None,
    speciality: str = "",
    *,
    usual: Trait = "melee",
    remembers: bool = False,
    meeting: Callable[[Combo], Reckoning] | None = None,
) -> Picked:
    """With a `skill`, a check that is called for; without, the user chooses one, starting from `usual`.

    If it `remembers`, the skill and the ticks wait for next time. Adjustments are always for one roll.
    `meeting` reckons a combo against whoever it is aimed at, or answers.
    """
    once = for_one_roll(ui, key, character.id, timing)
    form = draft(
        ui, f"{key}/{character.id}/{timing}" if remembers else once, Combo(timing=timing, skill=usual)
    )
    adjusted = draft(ui, once, form.value)
    chosen = skill or form.value.skill
    timed = [asset for asset in character.assets if asset.timing == timing]
    fitting = [asset for asset in timed if asset.fits(chosen)]
    ticked = tuple(a.id for a in fitting if a.id in form.value.assets and not asset_refusal(character, a))
    combo = replace(
        adjusted.value, skill=chosen, assets=ticked, speciality=speciality if skill else form.value.speciality
    )
    reckoning = meeting(combo) if meeting else reckon(character, combo, ui.state.settings)

    def load(saved: Combo) -> None:
        ui.forget(adjusted.key)
        for name in ("skill", "speciality", "assets", "dice", "modifier", "attack", "damage"):
            form.put(name, getattr(saved, name))

    saved = [
        button(
            ui,
            each.name,
            partial(load, now),
            look="chip",
            icon="bookmark",
            pressed=set(now.assets) == set(ticked),
        )
        for each in character.combos
        if each.name
        and each.timing == timing
        and skill in (None, each.skill)
        and (now := each.at(character.collapse))
    ]

    def tick(asset: Asset, ids: tuple[str, ...]) -> None:
        form.put("assets", ids)
        if asset.serves_attacks and not skill:  # Its numbers would otherwise count for nothing.
            form.put("attack", any(each.serves_attacks for each in fitting if each.id in ids))

    rows = [asset_tick(ui, a, ticked, partial(tick, a), asset_refusal(character, a)) for a in fitting]
    may_attack = timing == "major" and not skill and not any(asset.attack for asset in reckoning.assets)
    others = len(timed) - len(fitting)
    adjust = ui.t("ダイスと達成値を調整", "Adjust the dice and the total")
    view = [
        saved and div(".chips")[saved],
        None if skill else skill_select(form, character),
        rows and div(".list")[rows],
        bool(others and not skill)
        and p(".hint")[ui.t("ほかの技能で使えるアセット：{n}", "Assets for other skills: {n}", n=others)],
        may_attack and adjusted.field("attack"),
        reckoning_view(ui, character, reckoning, rolled=skill is not None),
        details(open=bool(combo.dice or combo.modifier or combo.damage or adjusted.fault))[
            summary[adjust], adjusted.fields("dice", "modifier", *(["damage"] if reckoning.attack else []))
        ],
    ]
    return Picked(combo, reckoning, view, adjusted)
