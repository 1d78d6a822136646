"""What befalls a body and a mind: SAN checks, damage and first aid."""

from collections.abc import Callable
from functools import partial

from takumori.base.fields import line
from takumori.base.records import record, replace
from takumori.base.text import Param, Text
from takumori.engine.commands import AnyCommand
from takumori.engine.edits import Edit
from takumori.engine.meanings import tone_for
from takumori.engine.roll_calls import CallRoll
from takumori.engine.world import RollCall
from takumori.systems.investigation.formulas import read_loss
from takumori.systems.percentile.character import Investigator
from takumori.systems.percentile.insanity import INSANITIES, insanities
from takumori.systems.percentile.rolls import RollSkill
from takumori.systems.percentile.sanity import USUAL_LOSSES, RegainSan, ResetSanCount, SanCheck
from takumori.systems.percentile.skills import HEALING_SKILLS
from takumori.systems.percentile.state import S
from takumori.systems.percentile.wounds import Hurt
from takumori_ui.context import UI
from takumori_ui.markup import Node, div, span
from takumori_ui.page import Dialog
from takumori_ui.systems.investigation.offers import switches
from takumori_ui.systems.percentile.insanity import insanity_badges
from takumori_ui.systems.percentile.parts import parts_of, roll_options
from takumori_ui.widgets.basics import badge, button, card, hint
from takumori_ui.widgets.forms import draft
from takumori_ui.widgets.people import gauges, status_chip
from takumori_ui.widgets.roll_calls import each_rolls

_TO_MADNESS = Text("不定の狂気まであと{n}", "{n} more to indefinite insanity")
_TO_ANOTHER = Text("次の発症まであと{n}", "{n} more to another onset")
_HEALTH = {
    "unconscious": Text("意識不明", "Unconscious"),
    "dying": Text("瀕死", "Dying"),
    "dead": Text("死亡", "Dead"),
}


@record
class _Loss:
    loss: str = line(Text("ほかの減少値（成功/失敗）", "Another loss (success/failure)"), validate=read_loss)


def health_badge(ui: UI[S], character: Investigator) -> Node:
    if character.veiled or character.standing:
        return None
    return badge(ui.say(_HEALTH[character.health]), tone_for(character, False))


def _condition_badge(ui: UI[S], character: Investigator, field: str, name: Text) -> Node:
    """In the colour of the result that brought it."""
    if name in INSANITIES.values():
        return badge(ui.say(name), "mad", icon="brain")
    return badge(ui.say(name), tone_for(character, field in parts_of(ui).reliefs))


def condition_badges(ui: UI[S], character: Investigator) -> Node:
    parts = parts_of(ui)
    marks = [
        _condition_badge(ui, character, name, parts.conditions[name])
        for name in parts.badged
        if getattr(character, name)
    ]
    return [health_badge(ui, character), not character.gone and marks, insanity_badges(ui, character)]


def condition_chips(ui: UI[S], character: Investigator) -> Node:
    """A tap ends the condition."""
    insane = {character.courses[kind].flag: INSANITIES[kind] for kind in insanities(character)}
    chips = [
        status_chip(ui, name, Edit(("characters", character.id, field), False))
        or _condition_badge(ui, character, field, name)
        for field, name in {**parts_of(ui).conditions, **insane}.items()
        if getattr(character, field)
    ]
    return [chips, parts_of(ui).upkeep(ui, character)]


def condition_row(ui: UI[S], character: Investigator) -> Node:
    has_a_chip = character.health in parts_of(ui).conditions
    return [not has_a_chip and health_badge(ui, character), condition_chips(ui, character)]


def san_button(ui: UI[S], *who: str) -> Node:
    """For `who`, or else for the whole party."""
    party = who or tuple(character.id for character in ui.state.pcs if not character.hidden)

    def open_it() -> None:
        ui.var("percentile/shaken", []).put(list(party))
        ui.opens(_san_dialog, who[0] if len(who) == 1 else "")()

    return ui.allows(SanCheck(party, "")) and button(
        ui, ui.t("SANチェック", "SAN check"), open_it, icon="brain"
    )


def _san_dialog(ui: UI[S], owner: str) -> Dialog:
    """Opened from the sheet of `owner`, it shares that sheet's switch for a secret roll."""
    picked, form = ui.var("percentile/shaken", []), draft(ui, "percentile/loss", _Loss())
    people = [
        c
        for c in ui.state.characters
        if (c.is_pc or c.id in picked.value) and ui.allows(SanCheck((c.id,), ""))
    ]
    who = tuple(c.id for c in people if c.id in picked.value)
    chips = [
        button(
            ui,
            c.title,
            picked.set(sorted({*who} ^ {c.id})),
            look="chip",
            pressed=c.id in who,
            detail=INSANITIES["bout"] if "bout" in insanities(c) else "",
            chance=ui.state.check(c.san).chance(),
        )
        for c in people
    ]
    sights: dict[str, tuple[Param, ...]] = {}
    for seen in ui.state.characters:
        if seen.horror:
            loss = "/".join(read_loss(seen.horror))
            sights[loss] = (*sights.get(loss, ()), seen.title)[:2]
    options = roll_options(ui, owner)
    secret = ui.gm and options.value.secret
    may_call = not secret and all(ui.state.get(each).is_open for each in who)
    called, switch = each_rolls(ui) if may_call else (False, None)

    def check(loss: str) -> AnyCommand:
        return CallRoll(RollCall("san", loss, who)) if called else SanCheck(who, loss, secret)

    with ui.afterwards(lambda: options.put("secret", False)):
        losses = [
            button(ui, loss, check(loss), detail=sights.get(loss, ""), explain=False)
            for loss in dict.fromkeys((*sights, *USUAL_LOSSES))
        ]
        words = ui.t("振ってもらう", "Call for it") if called else ui.t("振る", "Roll")
        roll = form.submit(words, check(form.value.loss), explain=False)
    reset = button(ui, parts_of(ui).recount, ResetSanCount(who), icon="rotate-ccw")
    regain = ui.gm and button(ui, ui.t("回復…", "Regain…"), ui.opens(_regain_dialog, who), icon="heart")
    tools = ui.gm and div(".actions.care")[regain, reset]
    hiding = ui.gm and options.field("secret")
    body = [div(".chips")[chips], switch, hiding, div(".grid.losses")[losses], form.field("loss"), tools]
    return Dialog(ui.t("SANチェック", "SAN check"), body, roll)


def _regain_dialog(ui: UI[S], who: tuple[str, ...]) -> Dialog:
    form = draft(ui, "percentile/regain", RegainSan())
    command = replace(form.value, who=who)

    def regain() -> None:
        ui.do(command, ui.close_all)

    refusal = form.fault or ui.refusal(command)
    roll = button(ui, ui.t("回復する", "Regain"), regain, look="primary", refusal=refusal)
    names = hint(ui.say(tuple(ui.state.get(each).title for each in who)))
    return Dialog(ui.t("正気度の回復", "SAN regained"), [names, form.field("formula")], roll)


def care_buttons(ui: UI[S], character: Investigator) -> Node:
    who = character.id
    return (
        ui.allows(Hurt(who))
        and div(".actions.care")[
            san_button(ui, who),
            button(
                ui,
                ui.t("ダメージ", "Damage"),
                ui.afresh(ui.opens(_hurt_dialog, who), "draft/percentile/hurt"),
            ),
            button(ui, ui.t("手当て", "Treat"), ui.opens(treat_dialog, who, ui.state.edition.first_aid)),
        ]
    )


def _hurt_dialog(ui: UI[S], who: str) -> Dialog:
    character, form = ui.state.get(who), draft(ui, "percentile/hurt", Hurt(""))
    command = replace(form.value, who=who)
    usual = [
        button(ui, each, replace(command, formula=each)) for each in ("1", "1D3", "1D4", "1D6", "1D8", "2D6")
    ]
    body = [
        gauges(ui, character, 1),
        div(".grid")[usual],
        form.field("formula"),
        bool(character.armour) and form.field("armoured"),
    ]
    title = ui.t("{who}にダメージ", "Damage to {who}", who=character.title)
    return Dialog(title, body, form.submit(ui.t("与える", "Apply"), command, explain=False))


def treat_dialog(ui: UI[S], who: str, kind: Callable[[str, str, str], AnyCommand]) -> Dialog:
    """`who` gives the treatment."""

    def offer(patient: Investigator, skill: str) -> Node:
        chance = RollSkill(who, skill).check(ui.state).chance()
        return button(ui, ui.state.skills.label(skill), kind(who, patient.id, skill), chance=chance)

    cards = [
        card(ui.say(c.title), gauges(ui, c, 1), div(".grid.two")[map(partial(offer, c), HEALING_SKILLS)])
        for c in ui.state.characters
        if c.side != "enemy" and not c.veiled and (c.wounds > 0 or c.stunned)
    ]
    note = ui.say(parts_of(ui).healing) if cards else ui.t("けが人はいません。", "Nobody is hurt.")
    return Dialog(
        ui.t("{who}の手当て", "{who} gives first aid", who=ui.state.get(who).title),
        [switches(ui, who, HEALING_SKILLS), cards, hint(note)],
    )


def madness_hint(ui: UI[S], character: Investigator) -> Node:
    """The count starts again at an indefinite insanity, and so then leads to another."""
    words = _TO_ANOTHER if character.indefinite_insanity else _TO_MADNESS
    return character.san > 0 and span(".hint")[ui.say(words(n=character.loss_to_madness))]
