"""The character sheet in play."""

from functools import partial

from takumori.base.fields import optional_number
from takumori.base.records import record, replace
from takumori.base.text import Param
from takumori.games.sengensho import plans
from takumori.games.sengensho.attempts import Check
from takumori.games.sengensho.calls import waiting
from takumori.games.sengensho.character import Hero, Move, QuickEnemy
from takumori.games.sengensho.plans import Plan, plan_of
from takumori.games.sengensho.state import TARGET, State
from takumori.games.sengensho.terms import ACTIONS, REACTIONS, TRAITS
from takumori_ui.context import UI
from takumori_ui.games import Sheet
from takumori_ui.games.sengensho.amending import last_attempt
from takumori_ui.games.sengensho.called import own_call_card
from takumori_ui.games.sengensho.contest import contest_card, contest_dock, holds_card
from takumori_ui.games.sengensho.editing import edit, move_facts, power_facts
from takumori_ui.games.sengensho.printed import printed
from takumori_ui.games.sengensho.rolling import TARGETS, opens_check
from takumori_ui.markup import Node, details, div, span, summary
from takumori_ui.widgets.basics import button, card, choices, hint, icon_button, prose, stat, tabs
from takumori_ui.widgets.forms import draft
from takumori_ui.widgets.people import gauges, resource_row, status_badges, status_editor


@record
class _Goal:
    target: int | None = optional_number(TARGET)


def _summary(ui: UI[State], hero: Hero) -> Node:
    return [hero.race and span(".hint")[hero.race], gauges(ui, hero, 3)]


def _involved(state: State, hero: Hero) -> bool:
    contest = state.contest
    return contest is not None and hero.id in (contest.actor, *(each.id for each in contest.defenders))


def _dock(ui: UI[State], hero: Hero) -> Node:
    return contest_dock(ui) if _involved(ui.state, hero) else last_attempt(ui, hero)


def _play(ui: UI[State], hero: Hero) -> Node:
    state, own = ui.state, ui.plays(hero.id)
    asked = [own_call_card(ui, call, hero) for call in state.calls if own and hero in waiting(state, call)]
    names = {
        "checks": ui.t("判定", "Checks"),
        "powers": ui.t("能力・スペル", "Powers"),
        "moves": ui.t("戦闘", "Combat"),
        "things": ui.t("刻符・財産", "Tokens, money"),
    }
    tab, bar = tabs(ui, "sheet-tab", ui.t("シートの内容", "Parts of the sheet"), names)
    view = {"checks": _checks, "powers": _powers, "moves": _moves, "things": _things}[tab]
    vitals = ui.memo(
        "sengensho vitals", (hero, fighting := state.fighting(hero.id)), partial(_vitals, ui, hero, fighting)
    )
    return [
        asked,
        _involved(state, hero) and contest_card(ui, reveal=True),
        vitals,
        holds_card(ui, hero.id),
        bar,
        view(ui, hero),
    ]


def _rows(ui: UI[State], hero: Hero, *fields: str) -> Node:
    return div(".resources")[
        [resource_row(ui, hero, each) for each in hero.resources() if each.field in fields]
    ]


def _vitals(ui: UI[State], hero: Hero, fighting: bool) -> Node:
    """Outside a fight the steppers are folded away, which leaves the first screen to the skills."""
    controls = [_rows(ui, hero, "hp", "spirit", "dp" if fighting else ""), status_editor(ui, hero)]
    if fighting:
        return card("", controls)
    return details(".card.plain.vitals")[
        summary[gauges(ui, hero, 2), status_badges(ui, hero)], div(".stack")[controls]
    ]


def check_row(
    ui: UI[State], hero: Hero, text: Param, plan: Plan, facts: str, *, at_once: bool = False
) -> Node:
    """A row that sets up its check or, `at_once`, rolls 3D and has the options beside it."""
    check = plans.check_of(ui.state, hero, plan)
    detail = ui.t("判定値{n}・{facts}", "Value {n}, {facts}", n=check.value, facts=facts)
    if not ui.plays(hero.id):
        return div(".person")[span(".who")[ui.say(text), span(".hint.line")[detail]]]
    options = opens_check(ui, hero.id, plan)
    if not at_once or ui.state.fighting(hero.id):
        refusal = plans.spirit_refusal(hero, plan)
        return button(ui, text, options, look="row", icon="dices", detail=detail, refusal=refusal)
    name = ui.t("{what}の振り方を選ぶ", "Options for {what}", what=text)
    return div(".joined")[
        button(
            ui, text, Check(hero.id, plan), look="row", icon="dices", detail=detail, chance=check.chance()
        ),
        icon_button(ui, "sliders-horizontal", name, options, look="plain"),
    ]


def _checks(ui: UI[State], hero: Hero) -> Node:
    goal = draft(ui, "goal", _Goal())
    target = goal.value.target
    presets: dict[int | None, Param] = {each: str(each) for each in TARGETS if each}

    def rows() -> Node:
        traits = [
            button(
                ui,
                name,
                opens_check(ui, hero.id, Plan(trait, target=target)),
                look="tile",
                detail=hero.score(trait),
            )
            if ui.plays(hero.id)
            else stat(ui.say(name), hero.score(trait))
            for trait, name in TRAITS.items()
        ]
        skills = [
            check_row(
                ui,
                hero,
                skill.title or "—",
                replace(plan_of(skill), target=target),
                ui.say(plans.pair_name(skill.trait, f"Lv{skill.level}")),
                at_once=True,
            )
            for skill in hero.skills
        ]
        luck = Plan("sense" if hero.sense >= hero.will else "will", target=target, luck=True)
        return [
            div(".five")[traits],
            div(".list.abreast")[
                skills,
                check_row(
                    ui,
                    hero,
                    ui.t("幸運判定", "Luck check"),
                    luck,
                    ui.t("刻符{n}", "{n} tokens", n=hero.tokens),
                ),
            ],
            not skills and hint(ui.t("スキルは「編集」で追加します。", "Add skills under Edit.")),
        ]

    return [
        div(".goal")[
            goal.field("target", stepper=False),
            choices(
                ui,
                ui.t("よく使う目標値", "Usual targets"),
                presets,
                target,
                lambda n: partial(goal.put, "target", None if n == target else n),
            ),
        ],
        ui.memo("sengensho checks", (hero, target, ui.state.fighting(hero.id)), rows),
    ]


def power_rows(ui: UI[State], hero: Hero) -> list[Node]:
    return [
        check_row(ui, hero, each.name or "—", plan_of(each), power_facts(ui, each)) for each in hero.powers
    ]


def move_rows(ui: UI[State], hero: Hero, moves: list[Move]) -> list[Node]:
    return [check_row(ui, hero, each.title, plan_of(each), move_facts(ui, each)) for each in moves]


def _powers(ui: UI[State], hero: Hero) -> Node:
    none = hint(ui.t("能力とスペルは「編集」で追加します。", "Add abilities and spells under Edit."))
    return div(".list.abreast")[power_rows(ui, hero) or none]


def _moves(ui: UI[State], hero: Hero) -> Node:
    facts = ui.t(
        "最大DP {dp}・毎ラウンド{recovery}回復・ダメージ軽減{armour}",
        "Maximum DP {dp}, {recovery} back each round, damage reduction {armour}",
        dp=hero.max_dp,
        recovery=hero.recovery,
        armour=hero.armour,
    )
    return [
        div(".list.abreast")[move_rows(ui, hero, hero.moves_of((*ACTIONS, *REACTIONS, "other")))],
        hint(facts),
    ]


def _things(ui: UI[State], hero: Hero) -> Node:
    return [
        card("", _rows(ui, hero, "tokens", "money")),
        hero.belongings and card(ui.t("持ち物", "Belongings"), prose(hero.belongings)),
    ]


SHEET = Sheet(
    summary=_summary,
    play=_play,
    edit=edit,
    printed=printed,
    quick_enemy=QuickEnemy(),
    dock=_dock,
    folk_names=True,
)
