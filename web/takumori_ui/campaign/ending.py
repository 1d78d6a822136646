"""The GM's one page for ending a scenario. Nothing happens until its last button."""

from typing import Any

from takumori.base.records import replace
from takumori.base.text import Param, Text
from takumori.campaign.ending import EndingPreview, EndScenario
from takumori.campaign.recording import title_of
from takumori.campaign.rules import Rewards, ending_rules
from takumori.campaign.sheet_changes import lasting
from takumori.engine.character import Character
from takumori_ui.campaign.common import pills
from takumori_ui.campaign.entrance import is_over
from takumori_ui.campaign.text_rewards import text_offers
from takumori_ui.context import UI, href
from takumori_ui.games import screens_of
from takumori_ui.markup import Node, div
from takumori_ui.page import Dialog, Page, Redirect
from takumori_ui.widgets.basics import badge, button, callout, card, choices, done_button, hint
from takumori_ui.widgets.forms import Draft, draft

_AMOUNT = Text("{label} {amount}", "{label} {amount}")


def _key(ui: UI[Any]) -> str:
    """What was typed for one ending is not offered for the next."""
    return f"ending/{ui.state.era}/{len(ui.state.campaign.past)}"


def _common(ui: UI[Any]) -> Draft[Rewards]:
    return draft(ui, f"{_key(ui)}/all", ending_rules(ui.game.id).rewards())


def _own(ui: UI[Any], who: str) -> Draft[Rewards]:
    """It follows the party's, field by field, until the GM changes it."""
    return draft(ui, f"{_key(ui)}/{who}", _common(ui).value)


def page(ui: UI[Any]) -> Page:
    state = ui.state
    if is_over(ui):
        raise Redirect("campaign", str(len(state.campaign.past)))
    absent = ui.var(f"{_key(ui)}/absent", [])
    pcs = [pc for pc in state.pcs if pc.is_open]
    party = [pc for pc in pcs if pc.id not in absent.value]
    form, common = draft(ui, f"{_key(ui)}/words", EndScenario(name=title_of(state))), _common(ui)
    own = [_own(ui, pc.id) for pc in party]
    earned, offers = text_offers(ui, f"{_key(ui)}/text", party)
    who, terms = tuple(pc.id for pc in party), tuple(each.value for each in own)
    command = replace(form.value, who=who, terms=terms, earned=earned)
    previews = command.previews(state)
    playing = ui.t("参加したPC", "Who played")
    names = {pc.id: pc.title for pc in pcs}
    attendance = choices(ui, playing, names, command.who, absent.flip, look="chips")
    left_undone = ending_rules(ui.game.id).left_undone(state)
    body = [
        left_undone and callout(ui.say(left_undone), "warn"),
        div(".columns.campaign")[
            div(".stack")[
                card("", form.fields("name", "words")),
                card(playing, attendance),
                screens_of(ui.game.id).growth(ui, party),
                offers,
                card(ui.t("報酬と回復", "Rewards and recovery"), _fields(common)),
                any(each.side == "enemy" for each in state.characters) and card("", form.field("clears")),
            ],
            div(".stack", data_testid="prospects")[[_preview(ui, pc, previews[pc.id]) for pc in party]],
        ],
    ]
    with ui.afterwards(lambda: ui.go("campaign", str(len(state.campaign.past) + 1))):
        end = button(
            ui,
            ui.t("この内容で終える", "End it like this"),
            command,
            look="primary",
            icon="flag",
            refusal=next((each.fault for each in (form, common, *own) if each.fault), None),
            testid="end-scenario",
        )
    return Page(ui.t("シナリオを終える", "End the scenario"), body, end, back=href("session"))


def _fields(form: Draft[Rewards]) -> Node:
    """The game's rewards first, and recovery last."""
    return form.fields(*sorted(form.specs, key=lambda name: name == "recover"))


def _carried(preview: EndingPreview) -> list[Param]:
    ranges = zip(preview.least.resources(), preview.most.resources(), strict=True)
    numbers = [(low.label, f"{low.value}" + f"〜{high.value}" * (low != high)) for low, high in ranges]
    return [*(_AMOUNT(label=label, amount=amount) for label, amount in numbers), *lasting(preview.least)]


def _preview(ui: UI[Any], pc: Character, preview: EndingPreview) -> Node:
    fate, own = ending_rules(ui.game.id).fate(ui.state, pc), _own(ui, pc.id)
    apart = own.value != _common(ui).value
    adjust = button(
        ui,
        ui.t("個別に設定済み", "Set apart") if apart else ui.t("個別に変える", "Set apart…"),
        ui.opens(_adjusting, pc.id),
        look="chip",
        pressed=apart or None,
        name=ui.t("{who}の報酬を個別に変える", "Set {who}’s rewards apart", who=pc.title),
    )
    return card(
        ui.say(pc.title),
        own.fault and callout(ui.say(own.fault), "bad"),
        div[hint(ui.t("変わること", "What changes")), pills(ui, preview.changes or ("—",))],
        div[hint(ui.t("持ち越すもの", "What carries over")), pills(ui, _carried(preview))],
        div(".chips")[adjust],
        tools=fate and badge(ui.say(fate), "bad", icon="skull"),
    )


def _adjusting(ui: UI[Any], who: str) -> Dialog:
    form = _own(ui, who)
    actions = [
        button(ui, ui.t("全員と同じにする", "Same as the others"), form.clear),
        done_button(ui, refusal=form.fault),
    ]
    return Dialog(ui.say(ui.state.get(who).title), _fields(form), actions)
