"""What the KP asks of new investigators: a cap on skills, and the recommended ones."""

from typing import Any

from takumori.base.listed import toggled
from takumori.base.text import Text
from takumori.systems.investigation.recommending import Recommend, recommendations, recommended
from takumori.systems.investigation.state import RECOMMENDED
from takumori_ui.context import UI
from takumori_ui.markup import Node, div
from takumori_ui.page import Dialog
from takumori_ui.widgets.basics import button, callout, card, done_button, dotted, hint, prose
from takumori_ui.widgets.forms import Form, editor
from takumori_ui.widgets.ticks import tick_row

_TITLE = Text("探索者作成の条件", "For new investigators")
_WORDS_SHOWN = 300


class _Typed(Form[Recommend]):
    def put(self, name: str, value: object, text: Text | None = None) -> None:
        self.ui.do(Recommend(str(value)))


def has_offers(ui: UI[Any]) -> bool:
    """Whether the document names skills that players have not been told, and the KP has not been through them."""
    found, told = recommendations(ui.state.book, ui.state.skills), recommended(ui.state)
    return not ui.state.recommended_by_kp and any(name not in told for each in found for name in each.skills)


def guidelines(ui: UI[Any]) -> Node:
    """One line, which for the KP leads to changing them."""
    cap, told = ui.state.settings.skill_cap, tuple(map(ui.state.skills.label, recommended(ui.state)))
    facts = dotted(
        ui.t("技能の上限 {n}%", "Skills up to {n}%", n=cap) if cap else "",
        ui.t("推奨技能：{skills}", "Recommended: {skills}", skills=told) if told else "",
    )
    if not ui.gm:
        return facts and callout(facts, "accent")
    offer = (
        ui.t("本文に推奨技能の候補があります", "The text seems to recommend skills") if has_offers(ui) else ""
    )
    detail = dotted(facts, offer) or ui.t("技能の上限と推奨技能", "A cap on skills, and recommended ones")
    return button(
        ui, _TITLE, ui.opens(_dialog), look="row", icon="list-checks", detail=detail, testid="guidelines"
    )


def _dialog(ui: UI[Any]) -> Dialog:
    names, told = ui.state.skills, recommended(ui.state)
    form = _Typed(ui, "recommended", Recommend("、".join(told)))

    def offers(skills: tuple[str, ...]) -> Node:
        fresh = [name for name in skills if name not in told]
        every = len(fresh) > 1 and button(
            ui, ui.t("すべて伝える", "Tell all"), Recommend("、".join((*told, *fresh))), icon="check"
        )
        ticks = [
            tick_row(ui, names.label(n), Recommend("、".join(toggled(told, n))), n in told) for n in skills
        ]
        return div(".grid.two")[ticks, every]

    passages = [
        card(
            each.heading or ui.t("本文", "The text"),
            prose(each.words.strip()[:_WORDS_SHOWN]),
            offers(each.skills),
        )
        for each in recommendations(ui.state.book, names)
    ]
    note = ui.t(
        "この欄の技能だけを、プレイヤー全員に伝えます。「、」で区切ります。",
        "Every player is told these skills, and nothing else of the text. Separate them with commas.",
    )
    body = [
        editor(ui, "settings").field("skill_cap", stepper=False),
        form.field("skills", text=RECOMMENDED),
        hint(note),
        passages,
    ]
    return Dialog(ui.say(_TITLE), body, done_button(ui), stays=True)
