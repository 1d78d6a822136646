"""Adding a skill, an ability or a spell, which must be given its trait."""

from functools import partial

from takumori.base.records import replace
from takumori.base.text import Text
from takumori.engine.edits import Insert
from takumori.games.sengensho.character import Power, Skill, skill_key
from takumori.games.sengensho.state import State
from takumori.games.sengensho.terms import NAMED_SKILLS, TRAITS
from takumori_ui.context import UI, Action, Var
from takumori_ui.markup import Node, div
from takumori_ui.page import Dialog
from takumori_ui.widgets.basics import button, choices, hint
from takumori_ui.widgets.forms import draft

_KEY = "sengensho/learn"
_NO_NAME = Text("スキルの名前を入力してください。", "Give the skill a name.")
_NO_TRAIT = Text("よく使う特性値を選んでください。", "Choose its usual trait.")
_NO_ACTIVATION = Text("発動判定の特性値を選んでください。", "Choose the trait for its activation.")


def opens_new_skill(ui: UI[State], who: str) -> Action:
    return ui.afresh(ui.opens(_dialog, who), ui.once(_KEY, who).key)


def opens_new_power(ui: UI[State], who: str) -> Action:
    return ui.afresh(ui.opens(_power_dialog, who), ui.once(_KEY, who).key)


def _traits(ui: UI[State], title: str, trait: str | None, picked: Var) -> Node:
    traits: dict[str, Text] = {str(each): name for each, name in TRAITS.items()}
    return [hint(title), div(".trait-bar")[choices(ui, title, traits, trait or "", picked.set)]]


def _power_dialog(ui: UI[State], who: str) -> Dialog:
    once = ui.once(_KEY, who)
    form, picked = draft(ui, once, Power()), once.var("trait")
    trait = picked.value if picked.value in TRAITS else None
    body = [
        form.fields("name", "kind", "level", "cost"),
        _traits(ui, ui.t("発動判定の特性値", "Trait for the activation"), trait, picked),
        form.fields("damage", "text"),
    ]
    insert = Insert(("characters", who, "powers"), replace(form.value, trait=trait or form.value.trait))
    refusal = form.fault or (None if trait else _NO_ACTIVATION)
    add = button(ui, ui.t("追加", "Add"), insert, look="primary", refusal=refusal)
    return Dialog(ui.t("能力・スペルを追加", "Add an ability or a spell"), body, add)


def _dialog(ui: UI[State], who: str) -> Dialog:
    once = ui.once(_KEY, who)
    form, picked = draft(ui, once, Skill()), once.var("trait")
    named = {ui.say(title): trait for title, trait in NAMED_SKILLS}
    usual = {skill_key(title): trait for title, trait in named.items()}
    key = skill_key(form.value.title)
    trait = picked.value if picked.value in TRAITS else usual.get(key) or usual.get(key.partition("/")[0])
    known = {skill_key(skill.title) for skill in ui.state.get(who).skills}

    def take(title: str) -> None:
        name, _, speciality = title.replace("／", "/").partition("/")
        form.put("name", name)
        form.put("speciality", speciality)

    chips = [
        button(ui, title, partial(take, title), look="chip", pressed=skill_key(title) == key)
        for title in named
        if skill_key(title) not in known
    ]
    body = [
        chips and div(".chips")[chips],
        form.fields("name", "speciality", "level"),
        _traits(ui, ui.t("よく使う特性値", "Usual trait"), trait, picked),
    ]
    insert = Insert(("characters", who, "skills"), replace(form.value, trait=trait or form.value.trait))
    refusal = form.fault or (_NO_NAME if not form.value.name else None if trait else _NO_TRAIT)
    add = button(ui, ui.t("追加", "Add"), insert, look="primary", refusal=refusal)
    return Dialog(ui.t("スキルを追加", "Add a skill"), body, add)
