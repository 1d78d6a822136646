"""What the KP asks of new investigators: a cap on skills, and the recommended ones."""

from typing import Any

from takumori.base.listed import toggled
from takumori.base.text import Text
from takumori.engine.edits import Edit
from takumori.systems.investigation.recommending import Recommend, recommendations, recommended, stated_caps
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


def _offers(ui: UI[Any]) -> list[str]:
    """What the document asks for that players have not been told, unless the KP has been through it."""
    found, told = recommendations(ui.state.book, ui.state.skills), recommended(ui.state)
    skills = not ui.state.recommended_by_kp and any(
        name not in told for each in found for name in each.skills
    )
    caps = () if ui.state.settings.skill_cap else stated_caps(ui.state.book)
    return [
        *(ui.t("本文に上限{n}%とあります", "The text seems to cap skills at {n}%", n=n) for n in caps),
        *[ui.t("本文に推奨技能の候補があります", "The text seems to recommend skills")] * skills,
    ]


def has_offers(ui: UI[Any]) -> bool:
    return bool(_offers(ui))


def guidelines(ui: UI[Any]) -> Node:
    """One line, which for the KP leads to changing them."""
    cap, told = ui.state.settings.skill_cap, tuple(map(ui.state.skills.label, recommended(ui.state)))
    facts = dotted(
        ui.t("技能の上限 {n}%", "Skills up to {n}%", n=cap) if cap else "",
        ui.t("推奨技能：{skills}", "Recommended: {skills}", skills=told) if told else "",
    )
    if not ui.gm:
        return facts and callout(facts, "accent")
    detail = dotted(facts, *_offers(ui)) or ui.t(
        "技能の上限と推奨技能", "A cap on skills, and recommended ones"
    )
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
            each.heading or ui.t("本文", "Text"),
            prose(each.words.strip()[:_WORDS_SHOWN]),
            offers(each.skills),
        )
        for each in recommendations(ui.state.book, names)
    ]
    note = ui.t(
        "この欄の技能だけを、プレイヤー全員に伝えます。「、」で区切ります。",
        "Every player is told these skills, and nothing else of the text. Separate them with commas.",
    )
    caps = [
        button(
            ui,
            ui.t("上限を{n}%にする", "Set the cap to {n}%", n=cap),
            Edit(("settings", "skill_cap"), cap),
            look="row",
            icon="check",
            detail=words.strip()[:_WORDS_SHOWN],
        )
        for cap, words in stated_caps(ui.state.book).items()
        if cap != ui.state.settings.skill_cap
    ]
    body = [
        editor(ui, "settings").field("skill_cap", stepper=False),
        caps,
        form.field("skills", text=RECOMMENDED),
        hint(note),
        passages,
    ]
    return Dialog(ui.say(_TITLE), body, done_button(ui), stays=True)
