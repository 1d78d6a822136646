"""The list in which an occupation's skills are ticked, and the one in which both budgets are spent."""

import unicodedata
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, NamedTuple

from takumori.base.fields import line, optional_number, parse_integer
from takumori.base.records import record
from takumori.base.text import Text
from takumori.engine.commands import AnyCommand
from takumori.systems.investigation.points import SkillShare, finding_on
from takumori.systems.investigation.recommending import recommended
from takumori.systems.investigation.spending import MarkOccupational, SpendPoints, kin, points_of
from takumori.systems.investigation.state import RECOMMENDED
from takumori_ui.context import UI, Var
from takumori_ui.markup import Node, div, h2, input, p, span
from takumori_ui.widgets.basics import button, dotted, folded, hint, icon, signed
from takumori_ui.widgets.forms import Form
from takumori_ui.widgets.ticks import tick_row

_ROUND_VALUES = (30, 40, 50, 60, 70, 80)
_NUDGE = 5
_OCCUPATIONAL = Text("職業技能", "Occupation skills")
_SPECIALITY = Text("{skill}の専門", "Speciality of {skill}")
_LANGUAGE = Text("{skill}は何語？", "{skill}: which one?")
_OWN = Text("独自の技能", "Own skills")


class SkillTools(NamedTuple):
    """What the lists ask of an edition. The functions that give a command take a character's id and a skill."""

    matches: Callable[[str, str], bool]
    """Whether a search for the second finds the first."""
    add: Callable[[str, str, bool], AnyCommand]
    """Given whether it is one of the occupation's."""
    specialise: Callable[[str, str, str], AnyCommand]
    write: Callable[[Any, str, int | None], AnyCommand]
    """Given a sheet that has no budgets, such as an NPC's, sets a skill's value."""
    breakdown: Callable[[UI[Any], str, str], Node]
    """The fields for all else that makes up a skill."""


@record
class _Typed:
    total: int | None = optional_number(Text("技能値", "Skill value"))
    speciality: str = line(Text("専門", "Speciality"))


def _has_budgets(ui: UI[Any], who: str) -> bool:
    return ui.state.get(who).is_pc and not points_of(ui.state, who).is_written_in


class _Row(Form[_Typed]):
    def __init__(self, ui: UI[Any], tools: SkillTools, who: str, share: SkillShare) -> None:
        self.tools, self.sheet, self.share = tools, ui.state.get(who), share
        self.stem = ui.state.skills.stem_of(share.name)
        self.place = (
            kin(ui.state, who, share.name).index(share) if self.stem in ui.state.skills.specialised else None
        )
        self.handle = share.name if self.place is None else f"{self.stem}/{self.place}"
        """It outlasts naming a speciality, so that the finger's next field is the same skill's."""
        shown = share.total if share.total != share.base else None
        speciality = share.name[len(self.stem) + 1 : -1]
        super().__init__(ui, f"points/{who}/row/{self.handle}", _Typed(shown, speciality))

    def command(self, total: int | None) -> AnyCommand:
        if _has_budgets(self.ui, self.sheet.id):
            return SpendPoints(self.sheet.id, self.share.name, total, place=self.place)
        return self.tools.write(self.sheet, self.share.name, total)

    def parse(self, name: str, text: str) -> object:
        """A value may be written `70%`, and `+20` adds."""
        if name == "total":
            text = unicodedata.normalize("NFKC", text).strip().removesuffix("%")
            if text.startswith(("+", "-", "ー", "−")):
                text = str(self.share.total + parse_integer(text))
        return super().parse(name, text)

    def put(self, name: str, value: Any, text: Text | None = None) -> None:
        if name == "total":
            self.ui.do(self.command(value))
        else:
            self.ui.do(self.tools.specialise(self.sheet.id, self.share.name, value))


def cap_of(ui: UI[Any]) -> int | None:
    cap: int | None = ui.state.settings.skill_cap
    return cap


def budgets(ui: UI[Any], who: str) -> Node:
    points = points_of(ui.state, who)
    if points.is_written_in:
        return p(".budget", data_testid="budgets")[
            ui.t(
                "技能値は記入済みです。ポイントは、職業技能にチェックを付けると数え始めます。",
                "The values are written in. Points are counted once an occupation skill is ticked.",
            )
        ]

    def one(name: str, whole: int, left: int) -> Node:
        words = ui.t("残り {n}", "{n} left", n=left) if left >= 0 else ui.t("{n} 超過", "{n} over", n=-left)
        return div(class_=f"budget {'bad' if left < 0 else 'plain'}")[
            span[f"{name} {whole}"], " ", span(".value")[left < 0 and icon("triangle-alert"), words]
        ]

    return div(".grid.two", role="status", data_testid="budgets")[
        one(ui.t("職業ポイント", "Occupation points"), points.occupation, points.left("occupation")),
        one(ui.t("興味ポイント", "Interest points"), points.interest, points.left("interest")),
    ]


def list_findings(ui: UI[Any], tools: SkillTools, who: str) -> list[Text]:
    """Those of the rules, and whatever was typed and has not been taken."""
    points, names = points_of(ui.state, who), ui.state.skills
    unread = Text("〈{skill}〉の入力に誤りがあります。", "What was typed for {skill} was not taken.")
    faults = (unread(skill=names.label(s.name)) for s in points.shares if _Row(ui, tools, who, s).fault)
    return [*points.findings(names, cap_of(ui)), *faults]


def _is_recommended(ui: UI[Any]) -> Callable[[str], bool]:
    """A skill that is recommended without a speciality takes in all of its specialities."""
    told, names = recommended(ui.state), ui.state.skills
    return lambda name: name in told or names.stem_of(name) in told


def _search(ui: UI[Any], who: str) -> Var:
    return ui.var(f"points/{who}/search/{'/'.join(ui.route[1:])}")


def _listed(
    ui: UI[Any],
    tools: SkillTools,
    who: str,
    first: Iterable[tuple[Text, Callable[[SkillShare], bool]]],
    draw: Callable[[list[SkillShare]], Node],
    *,
    occupational: bool,
) -> Node:
    """The search box, which also adds a skill, and the skills under their headings: those of `first`, then the edition's."""
    names, search, shares = ui.state.skills, _search(ui, who), points_of(ui.state, who).shares
    typed, homes = (
        search.value.strip(),
        {name: title for title, each in names.groups.items() for name in each},
    )
    first = list(first)
    groups: dict[Text, list[SkillShare]] = {title: [] for title in (*dict(first), _OWN, *names.groups)}
    for share in shares:
        if not typed or tools.matches(share.name, typed) or names.same(share.name, typed):
            home = homes.get(names.stem_of(share.name), _OWN)
            groups[next((title for title, holds in first if holds(share)), home)].append(share)
    missing = (
        names.meant_by(typed, tools.matches)
        if typed
        else recommended(ui.state)
        if ui.state.get(who).is_pc
        else ()
    )
    adders = [
        button(
            ui,
            ui.t("「{skill}」を追加", "Add “{skill}”", skill=names.label(names.canonical(name))),
            command,
            look="row",
            icon="plus",
            detail="" if typed else RECOMMENDED,
        )
        for name in missing
        if not (command := tools.add(who, name, occupational)).refusal(ui.state)
    ]
    title = ui.t("技能を探す・独自の技能を追加", "Find a skill, or add your own")
    box = input(
        "#points-search",
        type="search",
        value=search.value,
        placeholder=title,
        aria_label=title,
        autocomplete="off",
        data_input=ui.on(lambda text: search.put(text[:40]), "points-search"),
    )
    found = [[h2[ui.say(title)], draw(each)] for title, each in groups.items() if each]
    return [
        box,
        div(".skills", data_overtype="")[(found, adders) if typed else (adders, found)],
    ]


def occupation_list(ui: UI[Any], tools: SkillTools, who: str) -> Node:
    """A tick moves nothing, so that the next one is where the eye left it."""
    is_recommended, label = _is_recommended(ui), ui.state.skills.label

    def tick(share: SkillShare) -> Node:
        flip = MarkOccupational(who, share.name, not share.occupational)
        return tick_row(ui, label(share.name), flip, share.occupational)

    def draw(shares: list[SkillShare]) -> Node:
        return ui.memo(
            f"ticks {shares[0].name}", (who, shares), lambda: div(".grid.two")[[*map(tick, shares)]]
        )

    return _listed(ui, tools, who, [(RECOMMENDED, lambda s: is_recommended(s.name))], draw, occupational=True)


def point_list(ui: UI[Any], tools: SkillTools, who: str) -> Node:
    """A value is typed into its row, or picked from those that a tap on the row unfolds."""
    is_pc, opened, cap = ui.state.get(who).is_pc, ui.var(f"points/{who}/open"), cap_of(ui)
    budgeted = _has_budgets(ui, who)
    is_recommended = _is_recommended(ui) if is_pc else lambda name: False

    def row(share: SkillShare) -> Node:
        form, starred = _Row(ui, tools, who, share), is_recommended(share.name)
        build = partial(_row, ui, form, opened, starred=starred)
        if form.fault or opened.value == form.handle:
            return build()
        return ui.memo(f"points {form.handle}", (who, share, cap, starred, budgeted or form.sheet), build)

    first: list[tuple[Text, Callable[[SkillShare], bool]]] = [
        (_OCCUPATIONAL, lambda share: share.occupational),
        (RECOMMENDED, lambda share: is_recommended(share.name)),
    ]
    uncounted = budgeted and any(each.other > 0 for each in points_of(ui.state, who).shares)
    note = ui.t(
        "「その他」の点は、どちらのポイントからも引きません。",
        "Points under “Other” come out of neither budget.",
    )
    return [
        uncounted and hint(note),
        _listed(
            ui,
            tools,
            who,
            first,
            lambda shares: div(".list.abreast")[[*map(row, shares)]],
            occupational=False,
        ),
    ]


def _row(ui: UI[Any], form: _Row, opened: Var, *, starred: bool) -> Node:
    share, names = form.share, ui.state.skills
    name, is_open = ui.say(names.label(share.name)), opened.value == form.handle
    parts = (
        (ui.t("職業", "Occupation"), share.occupation),
        (ui.t("興味", "Interest"), share.interest),
        (ui.t("成長", "Growth"), share.growth),
        (ui.t("その他", "Other"), share.other),
    )
    detail = dotted(
        ui.t("★推奨", "★ Recommended") if starred else "",
        ui.t("初期値{n}", "Base {n}", n=share.base),
        *(f"{part} {signed(n)}" for part, n in parts if n),
    )
    finding = form.sheet.is_pc and finding_on(share, names, cap_of(ui))
    unnamed = share.name == form.stem and (share.occupational or share.spent > 0)
    is_given = share.name != form.stem and names.lists(share.name)
    asks = form.stem in names.specialised and not is_given and (is_open or unnamed or form.fault is not None)
    question = _LANGUAGE if form.stem in names.languages else _SPECIALITY
    return div(".points-row", id=f"{form.dom_id('total')}-row")[
        button(
            ui, name, opened.set("" if is_open else form.handle), look="row", detail=detail, pressed=is_open
        ),
        form.field("total", text=name, derived=share.total, stepper=False),
        finding and p(".caution.warn")[icon("triangle-alert"), ui.say(finding)],
        is_open and _values(ui, form),
        asks and form.field("speciality", text=question(skill=names.label(form.stem))),
        is_open and _more(ui, form),
    ]


def _values(ui: UI[Any], form: _Row) -> Node:
    share, budgeted = form.share, _has_budgets(ui, form.sheet.id)

    def value(text: str | int, total: int | None, **options: Any) -> Node:
        return button(ui, text, form.command(total), explain=False, **options)

    most = points_of(ui.state, form.sheet.id).reach(share, cap_of(ui))
    floor = max(share.unbought, 0) if budgeted else 0
    with ui.afterwards(partial(ui.forget, f"{form.key}.")):
        return div(".values", data_reveal=form.key)[
            [value(each, each, pressed=each == share.total) for each in _ROUND_VALUES],
            value(signed(-_NUDGE), max(share.total - _NUDGE, floor), repeats=True),
            value(signed(_NUDGE), min(share.total + _NUDGE, 999), repeats=True),
            value(ui.t("戻す", "Reset"), None, testid="no-points"),
            budgeted and value(ui.t("最大 {n}", "Most: {n}", n=most), most, testid="most-points"),
        ]


def _more(ui: UI[Any], form: _Row) -> Node:
    share, who = form.share, form.sheet.id
    flip = MarkOccupational(who, share.name, not share.occupational, place=form.place)
    return folded(
        ui.t("内訳", "Breakdown"),
        form.sheet.is_pc
        and tick_row(ui, ui.t("職業技能にする", "An occupation skill"), flip, share.occupational),
        form.tools.breakdown(ui, who, share.name),
    )
