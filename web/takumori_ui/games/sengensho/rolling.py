"""Setting up a check, and the ways to roll it side by side with their odds."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING, Any, TypeAlias

from htpy import Node, details, div, p, span, summary

from takumori.base.records import replace
from takumori.base.text import Text
from takumori.games.commands import AnyCommand
from takumori.games.sengensho import plans
from takumori.games.sengensho.attempts import Check
from takumori.games.sengensho.character import Hero, Skill, skill_key
from takumori.games.sengensho.check import SGS, USUAL_DICE, active_chance
from takumori.games.sengensho.contests import Challenge, ResistAgain, answers, contest_for, hold_target
from takumori.games.sengensho.plans import Plan, Way
from takumori.games.sengensho.state import State
from takumori.games.sengensho.terms import ACTIONS, LUCK_TRAITS, TRAITS
from takumori_ui.context import UI, Action
from takumori_ui.page import Dialog
from takumori_ui.widgets.basics import button, choices, hint, prose, signed, switch
from takumori_ui.widgets.forms import Draft, Form, draft

if TYPE_CHECKING:
    from fractions import Fraction

Odds: TypeAlias = Callable[[SGS], "Fraction | None"]

TARGETS = (None, 12, 15, 18, 21, 24)
_SKILLS_SHOWN = 8
_DP_SHOWN = 8
_DP_SUGGESTED = 12
_WAYS: dict[Way, Text] = {
    "usual": Text("3Dで振る", "Roll 3D"),
    "careful": Text("慎重行動", "Careful"),
    "slow": Text("時間をかける", "Take time"),
    "token": Text("刻符を使う", "Use a token"),
}


def _reach(check: SGS) -> str:
    dice = check.thrown
    return f"{dice}D{signed(check.value)}" if dice else f"= {check.outcome(0).total}"


def way_tiles(
    ui: UI[State],
    hero: Hero,
    plan: Plan,
    command: Callable[[Plan], AnyCommand],
    odds: Odds = SGS.chance,
    *,
    form: Draft[Plan] | None = None,
    slow_in_fight: bool = False,
    answering: bool = False,
    suggested: bool = True,
) -> Node:
    """One tap rolls: 3D, 慎重行動 or 時間をかける, or in a fight each number of DP.

    What was changed in `form` lasts for this roll only. `answering` suggests the fewest DP that give even odds.
    """
    make = form.submit if form else partial(button, ui)

    def tile(text: Text, variant: Plan, testid: str, *, main: bool = False) -> Node:
        check, made = plans.check_of(ui.state, hero, variant), command(variant)
        sure = variant.way == "token"
        return make(
            text,
            made,
            look="primary" if main and suggested else "tile",
            detail=ui.t("必ず成功・残り{n}", "Succeeds; {n} left", n=hero.tokens) if sure else _reach(check),
            chance=None if sure else odds(check),
            testid=testid,
        )

    def by_way(ways: Iterable[Way]) -> list[Node]:
        return [tile(_WAYS[way], replace(plan, way=way), f"way-{way}", main=way == "usual") for way in ways]

    if not plans.takes_dp(ui.state, hero, plan):
        return div(".grid.ways")[by_way(("usual", "careful", "token" if plan.luck else "slow"))]
    most, everything = max(min(plans.dp_limit(plan), hero.dp), 1), ui.var("all-dp", False)
    shown = most if everything.value or most <= _DP_SHOWN else _DP_SHOWN - 1
    usual = min(hero.declared if plan.kind in ACTIONS and hero.declared else USUAL_DICE, most)
    if answering:
        chances = (
            (n, odds(plans.check_of(ui.state, hero, replace(plan, dp=n))) or 0)
            for n in range(1, min(most, _DP_SUGGESTED) + 1)
        )
        usual = next((n for n, chance in chances if chance * 2 >= 1), 0)
    counts = range(1, shown + 1) if usual <= shown else (*range(1, shown), usual)
    tiles = [
        tile(Text("DP{n}", "{n} DP")(n=n), replace(plan, dp=n), f"dp-{n}", main=n == usual) for n in counts
    ]
    more = most > _DP_SHOWN and button(
        ui,
        ui.t("たたむ", "Fewer") if everything.value else ui.t("もっと", "More"),
        everything.set(not everything.value),
        look="tile",
    )
    return div(".grid.four.ways" if most > USUAL_DICE else ".grid.ways")[
        tiles, more, by_way(("slow",) if slow_in_fight else ())
    ]


def breakdown(ui: UI[State], hero: Hero, plan: Plan) -> Node:
    """The check value, its terms, and what the check will draw on."""
    parts = [
        span[f"{ui.say(part.source)} {signed(part.amount)} "]
        for part in plans.parts_of(hero, plan)
        if part.amount
    ]
    stock = [
        plans.takes_dp(ui.state, hero, plan) and ui.t("残りDP {n}", "{n} DP left", n=hero.dp),
        bool(plan.cost)
        and ui.t("霊力 {cost}（残り{n}）", "Spirit {cost} of {n}", cost=plan.cost, n=hero.spirit),
    ]
    return div(".check-value")[
        span(".hint")[ui.t("判定値", "Check value")],
        span(".value", data_testid="value")[str(plans.value_of(hero, plan))],
        p(".parts")[parts],
        [span(".hint")[each] for each in stock if each],
    ]


def target_bar(ui: UI[State], chosen: int | None, pick: Callable[[int | None], Action]) -> Node:
    options = {each: "—" if each is None else str(each) for each in TARGETS}
    return div(".presets")[choices(ui, ui.t("よく使う目標値", "Usual targets"), options, chosen, pick)]


def trait_bar(ui: UI[State], form: Form[Any], *, luck: bool = False) -> Node:
    options = {trait: TRAITS[trait] for trait in (LUCK_TRAITS if luck else TRAITS)}
    return div(".trait-bar")[
        choices(
            ui, ui.t("特性値", "Trait"), options, form.value.trait, lambda t: partial(form.put, "trait", t)
        )
    ]


def skill_chips(ui: UI[State], form: Form[Any], skills: Iterable[Skill], *, with_trait: bool = False) -> Node:
    """A second tap takes the skill off. `with_trait` brings its usual trait along.

    A long list would push the target off the screen, so it starts with the skills of the chosen trait.
    """
    named = [skill for skill in skills if skill.name]
    by_key = {skill_key(skill.title): skill for skill in named}
    chosen, everything = skill_key(form.value.skill), ui.var(f"{form.key}.all-skills", False)
    usual = {skill_key(skill.title) for skill in named if skill.trait == form.value.trait}
    shown = set(by_key) if everything.value or len(by_key) <= _SKILLS_SHOWN else {chosen, *usual}

    def pick(key: str) -> None:
        form.put("skill", "" if key == chosen else by_key[key].title)
        if with_trait and key != chosen and key not in usual:
            form.put("trait", by_key[key].trait)

    chips = [
        button(ui, skill.title, partial(pick, key), look="chip", pressed=key == chosen)
        for key, skill in by_key.items()
        if key in shown
    ]
    more = len(chips) < len(by_key) and button(
        ui, ui.t("ほかのスキル", "Other skills"), everything.set(True), look="chip", icon="ellipsis"
    )
    return bool(by_key) and div(".chips", role="group", aria_label=ui.t("スキル", "Skill"))[chips, more]


def pair_fields(ui: UI[State], form: Form[Plan], hero: Hero) -> Node:
    plan = form.value
    return [
        trait_bar(ui, form, luck=plan.luck),
        not (plan.power or plan.luck) and skill_chips(ui, form, hero.skills),
    ]


def opens_check(ui: UI[State], who: str, plan: Plan) -> Action:
    """Each check starts from its own plan, whatever was typed for the last."""
    return ui.afresh(ui.opens(_check_dialog, who, plan), "draft/plan.", "plan/")


def _opponents(ui: UI[State], hero: Hero, plan: Plan) -> tuple[tuple[str, ...], Node]:
    state = ui.state
    others = [c for c in state.characters if c.id != hero.id and c.standing]
    if state.fighting(hero.id):
        others = [c for c in others if state.fighting(c.id)]
    foes = [c for c in others if (c.side == "enemy") != (hero.side == "enemy")]
    aimed = plan.kind in ACTIONS or bool(plan.damage)
    var = ui.var("plan/opponents", [c.id for c in foes if aimed and not c.hidden][:1])
    options = {c.id: c.title for c in (*foes, *others)}
    chosen: tuple[str, ...] = tuple(each for each in var.value if each in options)

    def pick(who: str) -> Action:
        # The first tap on another name moves the suggestion; later ones add to it.
        kept = chosen if ui.var("plan/picked", False).value else ()

        def put() -> None:
            ui.var("plan/picked", False).put(True)
            var.put([each for each in chosen if each != who] if who in chosen else [*kept, who])

        return put

    title = ui.t("相手（対抗判定）", "Opposed by")
    chips = choices(ui, title, options, list(chosen), pick, look="chips")
    return chosen, bool(options) and div(".field")[span(".name")[title], chips]


def _against(ui: UI[State], who: str, plan: Plan, foe: Hero) -> tuple[Odds, Node]:
    """The odds of an opposed check need a guess at the answer, and a sheet that the viewer may read."""
    if foe.veiled:
        return SGS.chance, None
    likely = answers(contest_for(who, plan, (foe.id,)), foe)[0]
    answer = plans.check_of(ui.state, foe, replace(likely, dp=min(foe.dp, USUAL_DICE)))
    note = ui.t(
        "確率は、{who}が{n}Dの「{label}」で応じる場合です。",
        "Odds are for {who} answering with {label}, on {n}D.",
        who=foe.title,
        label=plans.label_of(likely),
        n=answer.dice,
    )
    return (lambda check: active_chance(check, answer, ui.state.settings)), hint(note)


def _check_dialog(ui: UI[State], who: str, blank: Plan) -> Dialog:
    hero, form, secret = ui.state.get(who), draft(ui, "plan", blank), ui.var("plan/secret", False)
    plan, aimed = form.value, blank.kind in ACTIONS or bool(blank.damage)
    targets, opponents = ((), None) if plan.luck else _opponents(ui, hero, blank)
    odds, note = _against(ui, who, plan, ui.state.get(targets[0])) if targets else (SGS.chance, None)
    if targets:
        plan = replace(plan, target=None)

    def command(variant: Plan) -> AnyCommand:
        return Challenge(who, variant, targets) if targets else Check(who, variant, secret.value and ui.gm)

    numbers = [
        form.fields("modifier", "damage") if targets else form.fields("target", "modifier"),
        not targets and target_bar(ui, plan.target, lambda target: partial(form.put, "target", target)),
    ]
    hiding = (
        ui.gm and not targets and switch(ui, ui.t("秘密で振る", "Roll in secret"), secret.value, secret.put)
    )
    if aimed:
        rest = folded(
            ui.t("特性値・修正値を変える", "Change the trait or modifier"),
            pair_fields(ui, form, hero),
            numbers,
            hiding,
        )
        body = [opponents, rest]
    elif plan.power:  # Whom a spell is cast on matters more than its trait, which the sheet has.
        rest = folded(ui.t("特性値・秘密の判定", "Trait, or in secret"), pair_fields(ui, form, hero), hiding)
        body = [opponents, numbers, rest]
    else:
        rest = folded(ui.t("対抗判定・秘密の判定", "Opposed or secret"), opponents, hiding)
        body = [pair_fields(ui, form, hero), numbers, (opponents or hiding) and rest]
    text = prose(hero.power(plan.power).text) if plan.power else None
    tiles = way_tiles(ui, hero, plan, command, odds, form=form)
    return Dialog(_title(ui, hero, plan), [text, body, note], div(".stack")[breakdown(ui, hero, plan), tiles])


def folded(title: str, *body: Node) -> Node:
    return details[summary[title], div(".stack")[body]]


def _title(ui: UI[State], hero: Hero, plan: Plan) -> str:
    return ui.t("{who}：{label}", "{who}: {label}", who=hero.title, label=plans.label_of(plan))


def resist_dialog(ui: UI[State], hold_id: str) -> Dialog:
    hold = ui.state.hold(hold_id)
    hero = ui.state.get(hold.who)
    form = draft(ui, f"resist/{hero.id}", plans.resistance(hero))
    plan = replace(form.value, target=hold_target(ui.state, hold))
    note = ui.t(
        "2回目からは、「{label}」の通常の達成値から出した目標値{n}で判定します。",
        "From the second try on, the target is {n}, from the ordinary total of “{label}”.",
        label=hold.label,
        n=plan.target or 0,
    )
    tiles = way_tiles(ui, hero, plan, partial(ResistAgain, hold_id), form=form)
    body = [hint(note), pair_fields(ui, form, hero), form.fields("modifier")]
    return Dialog(_title(ui, hero, plan), body, div(".stack")[breakdown(ui, hero, plan), tiles])
