"""The editor's own controls: allowed skills, modifiers and effects."""

from collections.abc import Iterable
from functools import partial
from typing import Any, get_args

from takumori.base.fields import line
from takumori.base.records import record, replace
from takumori.base.text import Param, Text
from takumori.effects.clauses import Qualified
from takumori.effects.conditions import ConditionKind
from takumori.engine.edits import Edit, Path, read
from takumori.systems.investigation.scenario import (
    OPENER,
    PARTY,
    Boost,
    Consequence,
    Effect,
    Modifier,
    Note,
    Phase,
    Reveal,
    Shock,
    Strengthen,
    Unlock,
    is_switch,
)
from takumori.systems.investigation.state import State
from takumori.systems.investigation.wording import (
    KINDS,
    SECTIONS,
    T,
    effect_text,
    modifier_text,
    penalty_text,
)
from takumori.systems.investigation.writing import AddAndLink, HideAndLink, phase_path
from takumori_ui.context import UI, Action
from takumori_ui.markup import Node, div
from takumori_ui.page import Dialog
from takumori_ui.systems.investigation.common import effect_fields
from takumori_ui.widgets.basics import button, choices, icon_button, labelled, prose
from takumori_ui.widgets.clauses import condition_fields
from takumori_ui.widgets.forms import Editor, draft, editor
from takumori_ui.widgets.lists import list_editor

_SKILLS = Text("指定技能", "Allowed skills")
_WHOM = Text("対象", "Target")
_FOR_ITEM = Text("調査項目", "Item")
_SCENE = Text("スポットシーン", "Spot scene")
_APPLIES = Text("適用のしかた", "How it applies")
_BY_ITSELF = Text("自動", "By itself")
_BY_KP = Text("KPがタップしたら", "When the KP taps")
_BY_SWITCH = Text("スイッチを入れたら", "By a switch")
_OF_A_ROLL: tuple[ConditionKind, ...] = ("failed", "succeeded")
_OF_THE_TABLE: tuple[ConditionKind, ...] = (
    "opened",
    "unopened",
    "hp",
    "hp_share",
    "resource",
    "status",
    "no_status",
)
_ANY = Text("すべて", "Any")
_GONE = Text("（削除された配役）", "(a deleted slot)")
_FIRST: dict[str, Effect] = {
    "trap": Shock(),
    "trigger": Reveal(),
    "penalty": Note(),
    "opening": Shock(whom=PARTY),
}


@record
class _Typed:
    names: str = line(
        Text("技能名を入力", "Type skills"),
        hint=Text(
            "「目星/2、芸術（絵画）、POW×5」のように並べられます。",
            "List several, as in “Spot Hidden/2, Library Use, POW×5”.",
        ),
    )


def slot_names(state: State, *named: str) -> dict[str, Param]:
    """The slots, and any of `named` that is gone, so that it can be unpicked."""
    gone: dict[str, Param] = dict.fromkeys(named, _GONE)
    return gone | {slot.id: slot.title for slot in state.session.scenario.slots}


def _toggle(form: Editor[Any], skill: str) -> None:
    skills = form.value.skills
    others = tuple(each for each in skills if not form.ui.state.skills.same(each, skill))
    form.put("skills", others if len(others) < len(skills) else (*skills, skill), _SKILLS)


def skills_field(ui: UI[State], form: Editor[Any]) -> Node:
    chips = [
        button(
            ui,
            ui.state.skills.label(skill),
            partial(_toggle, form, skill),
            look="chip",
            icon="x",
            name=ui.t("{skill}を外す", "Remove {skill}", skill=ui.state.skills.label(skill)),
        )
        for skill in form.value.skills
    ]
    more = button(
        ui, ui.t("技能を選ぶ", "Pick skills"), ui.opens(_skills_dialog, form.path), look="chip", icon="plus"
    )
    return labelled(ui.say(_SKILLS), div(".chips")[chips, more])


def _skills_dialog(ui: UI[State], path: Path) -> Dialog:
    form, typed = editor(ui, *path), draft(ui, "phase/skills", _Typed())
    names, skills = ui.state.skills, form.value.skills

    def add_typed() -> None:
        new = [
            name for name in names.read(typed.value.names) if not any(names.same(name, old) for old in skills)
        ]
        ui.do(Edit((*path, "skills"), (*skills, *new)), typed.clear)

    def done() -> None:
        add_typed()
        ui.close()

    known = [skill for group in names.groups.values() for skill in group]
    others = [skill for skill in skills if not any(names.same(skill, each) for each in known)]
    chosen = [skill for skill in (*known, *others) if any(names.same(skill, each) for each in skills)]

    def group(title: str, among: Iterable[str]) -> Node:
        labels = {skill: names.label(skill) for skill in among}
        chips = choices(ui, title, labels, chosen, lambda skill: partial(_toggle, form, skill), look="chips")
        return bool(labels) and labelled(title, chips)

    body: Node = [
        div(".joined.typed-skills")[
            typed.field("names"),
            icon_button(
                ui, "plus", ui.t("入力した技能を追加", "Add the typed skills"), add_typed, look="plain"
            ),
        ],
        [
            group(ui.say(title), [*base, *(s for s in others if names.stem_of(s) in base)])
            for title, base in names.groups.items()
        ],
        group(ui.t("独自の技能", "Own skills"), (skill for skill in others if not names.stem_of(skill))),
    ]
    return Dialog(
        ui.say(_SKILLS),
        body,
        button(ui, ui.t("完了", "Done"), done, look="primary", refusal=typed.fault),
        stays=True,
    )


def category_chips(ui: UI[State], form: Editor[Any]) -> Node:
    """The categories in use, since a modifier applies only where the spelling agrees."""
    phases = ui.state.session.scenario.phases
    used = {item.category: item.category for phase in phases for item in phase.items if item.category}
    now = form.value.category

    def pick(category: str) -> Action:
        return partial(form.put, "category", "" if category == now else category)

    name = ui.t("使っているカテゴリ", "Categories in use")
    return bool(used.keys() - {now}) and choices(ui, name, used, now, pick, look="chips")


def modifiers_editor(ui: UI[State], owner: Path, *, by_category: bool = False) -> Node:
    """A phase's modifiers go by category; an item's own need none."""

    def body(ui: UI[State], form: Editor[Any]) -> Node:
        category = by_category and [form.field("category"), category_chips(ui, form)]
        whom = {"": T.party} | slot_names(ui.state)
        return [
            form.field("amount", step=5),
            form.pick("slot", _WHOM, whom),
            category,
            form.fields("skill", "name"),
            _qualifiers(ui, form),
        ]

    title = ui.t("カテゴリへの補正", "Modifiers by category") if by_category else ui.t("補正", "Modifiers")
    return list_editor(
        ui, (*owner, "modifiers"), title, Modifier(), name=partial(modifier_text, ui.state), body=body
    )


def effects_editor(ui: UI[State], phase: Phase, owner: Path, section: str) -> Node:
    name = partial(penalty_text if section == "penalty" else effect_text, ui.state, phase)
    blank = _FIRST.get(section, Boost())
    return list_editor(
        ui, (*owner, section), ui.say(SECTIONS[section]), blank, name=name, body=_effect_fields
    )


def _qualifiers(ui: UI[State], form: Editor[Any]) -> Node:
    """Whether it happens by itself, and on what condition."""
    effect, phase = form.value, read(ui.state, form.path[:4])
    if isinstance(effect, Note):
        return None
    is_modifier = isinstance(effect, Modifier)
    offer = _BY_SWITCH if is_modifier or is_switch(replace(effect, switch="off")) else _BY_KP
    kinds = (*_OF_THE_TABLE, *(() if is_modifier else _OF_A_ROLL))
    items = {item.name: item.title for item in phase.items if item.name}
    is_of_item = effect.when.kind in ("opened", "unopened")
    return [
        form.pick(
            "switch", _APPLIES, {"automatic": _BY_ITSELF, effect.switch if effect.is_offer else "off": offer}
        ),
        condition_fields(ui, form.path, kinds),
        is_of_item and editor(ui, *form.path, "when").pick("name", _FOR_ITEM, items),
        effect.is_offer and form.fields("option"),
    ]


def _effect_fields(ui: UI[State], form: Editor[Any]) -> Node:
    return [prose(form.value.words), _own_fields(ui, form), _qualifiers(ui, form)]


def _own_fields(ui: UI[State], form: Editor[Any]) -> Node:
    effect, section = form.value, str(form.path[-2])
    phase: Phase = read(ui.state, phase_path(form.path))
    blanks = {made().kind: made() for made in get_args(Consequence if section == "penalty" else Effect)}

    def become(kind: str) -> Edit:
        made = effect if kind == effect.kind else blanks[kind]
        if hasattr(made, "whom") and hasattr(effect, "whom"):
            made = replace(made, whom=effect.whom)
        if isinstance(made, Qualified) and isinstance(effect, Qualified):
            made = replace(made, **{name: getattr(effect, name) for name in vars(Qualified())})
        elif isinstance(made, Qualified):  # Words that the KP gives numbers to.
            made = replace(made, words=effect.text)
        elif isinstance(effect, Qualified):
            made = Note(text=effect.words)
        return Edit(form.path, replace(made, id=effect.id), SECTIONS[section])

    if section in ("trap", "penalty"):
        blanks["modifier"] = Boost(amount=-10)

    kinds = choices(
        ui, ui.t("種類", "Kind"), {kind: KINDS[kind] for kind in blanks}, effect.kind, become, look="chips"
    )
    if isinstance(effect, Reveal):
        return [kinds, _reveal_fields(ui, form, phase)]
    if isinstance(effect, Unlock):
        scenes = {scene.id: scene.title for scene in phase.scenes}
        new = _new_target(ui, form, ui.t("新しいシーンを作る", "Write a new scene"), "scenes")
        return [kinds, bool(scenes) and form.pick("scene", _SCENE, scenes), effect_fields(form), new]
    if isinstance(effect, Note | Strengthen):
        return [kinds, effect_fields(form)]
    whom: dict[str, Param] = {OPENER: T.party} if section == "penalty" else {OPENER: T.opener, PARTY: T.party}
    if section == "penalty" and effect.whom == PARTY:
        whom = {PARTY: T.party}
    items = {"": _ANY} | {item.id: item.title for item in phase.items}
    scope = isinstance(effect, Boost) and section != "penalty" and form.pick("item", _FOR_ITEM, items)
    categories = isinstance(effect, Boost) and category_chips(ui, form)
    return [
        kinds,
        form.pick("whom", _WHOM, whom | slot_names(ui.state)),
        effect_fields(form),
        categories,
        scope,
    ]


def _new_target(ui: UI[State], form: Editor[Any], text: str, kind: str) -> Node:
    """Makes what the effect points at, and goes to its page."""
    phase = phase_path(form.path)

    def arrive() -> None:
        added = read(ui.seat.view, (*phase, kind))[-1]
        ui.go("session", str(phase[-1]), kind, added.id)

    return button(ui, text, partial(ui.do, AddAndLink(form.path), arrive), icon="plus")


def _reveal_fields(ui: UI[State], form: Editor[Any], phase: Phase) -> Node:
    others = [item for item in phase.items if ("items", item.id) != form.path[-4:-2]]
    hidden = {item.id: item.title for item in others if item.hidden or item.id == form.value.item}
    shown = {item.id: item.title for item in others if item.id not in hidden}
    title = ui.t("最初から見える項目を、非公開にして選ぶ", "Or hide an item that is shown at first")
    chips = choices(ui, title, shown, "", partial(HideAndLink, form.path), look="chips")
    return [
        bool(hidden) and form.pick("item", _FOR_ITEM, hidden),
        _new_target(ui, form, ui.t("新しい非公開の項目を作る", "Write a new hidden item"), "items"),
        bool(shown) and labelled(title, chips),
    ]
