"""The battlefield: the three areas and who stands in each."""

from functools import partial

from takumori.base.fields import number
from takumori.base.records import record
from takumori.base.text import Text
from takumori.effects.entries import Carried
from takumori.engine.edits import Edit, Remove
from takumori.engine.tracker import fight_of, ready
from takumori.games.howling.character import HP_LIMIT, LINES, Hero
from takumori.games.howling.health import Hurt
from takumori.games.howling.rounds import undeclared
from takumori.games.howling.state import State
from takumori.games.howling.strikes import name_of
from takumori_ui.context import UI
from takumori_ui.games.howling.words import OPTIONS, joined
from takumori_ui.markup import Node, b, div, h3, html_button, p, section, span
from takumori_ui.page import Dialog
from takumori_ui.widgets.basics import badge, button, choices, gauge, icon
from takumori_ui.widgets.clauses import clause_facts
from takumori_ui.widgets.forms import draft
from takumori_ui.widgets.people import status_badges
from takumori_ui.widgets.tracker import fighter_dialog


@record
class _Damage:
    amount: int = number(Text("ダメージ", "Damage"), 1, low=1, high=HP_LIMIT)


def battlefield(ui: UI[State]) -> Node:
    state, fight = ui.state, fight_of(ui.state)
    others = [hero.id for hero in ready(state) if hero.id != fight.current]
    target = state.clash.targets[0] if state.clash else ""

    declaring = [hero.id for hero in undeclared(state)[:1]] if fight.process == "formation" else []

    def stage(hero: Hero) -> str:
        if not hero.standing or hero.id in fight.out:
            return "down" if not hero.standing else "away"
        if hero.id in (target, fight.current, fight.unseen):
            return "target" if hero.id == target else "now"
        if not hero.place:
            return "declaring" if hero.id in declaring else "unplaced"
        is_next = [hero.id] == others[:1] and not declaring
        return "acted" if hero.id in fight.acted else "next" if is_next else "ready"

    areas: dict[str, list[Node]] = {"enemy-rear": [], "enemy-front": [], "own-front": [], "own-rear": []}
    for at, hero in enumerate(c for c in state.characters if c.id in fight.fighters):
        token = ui.memo(f"token {at}", (hero, look := stage(hero)), partial(_token, ui, hero, look))
        line = hero.place or ("rear" if hero.veiled else hero.usual_line)
        areas[f"{'enemy' if hero.is_enemy else 'own'}-{line}"].append(token)

    def area(name: str, title: str, *ranks: str) -> Node:
        lines = [div(".tokens.four" if len(areas[rank]) >= 4 else ".tokens")[areas[rank]] for rank in ranks]
        return section(class_=f"area {name}")[h3[title], div[lines]]

    return div(".battlefield")[
        area("theirs", ui.t("敵後衛", "Enemy rear"), "enemy-rear"),
        area("shared", ui.t("前衛", "Front"), "enemy-front", "own-front"),
        area("ours", ui.t("味方後衛", "Our rear"), "own-rear"),
    ]


def _token(ui: UI[State], hero: Hero, stage: str) -> Node:
    marks = {
        "down": ("heart-crack", ui.t("戦闘不能", "Down")),
        "away": ("door-open", ui.t("離脱", "Withdrawn")),
        "target": ("crosshair", ui.t("対象", "Target")),
        "now": ("play", ui.t("手番", "Now")),
        "next": ("chevron-right", ui.t("次", "Next")),
        "acted": ("check", ui.t("済", "Done")),
        "declaring": ("play", ui.t("宣言", "Declare")),
        "unplaced": ("", ui.t("未定", "Unset")),
    }
    mark, word = marks.get(stage, ("", ""))
    inside: list[Node] = [
        span(".head")[b[ui.say(hero.title)], " ", word and span(".mark")[mark and icon(mark), span[word]]],
        " ",
        not hero.veiled
        and gauge(
            ui.t("行動{n}", "Init {n}", n=hero.initiative), hero.hp, hero.full_hp, enemy=hero.side == "enemy"
        ),
        bool(hero.hidden or hero.statuses or hero.boosts)
        and span[status_badges(ui, hero), [badge(ui.say(name_of(each)), "accent") for each in hero.boosts]],
    ]
    classes = f"token {hero.side} is-{stage}"
    if not ui.gm:
        return div(class_=classes)[inside]
    tap = ui.tap(ui.opens(fighter_dialog, hero.id, gm_tools))
    return html_button(class_=classes, type="button", data_tap=tap)[inside]


def boost_chips(ui: UI[State], hero: Hero) -> Node:
    """The GM's tap ends the effect."""

    def facts(boost: Carried) -> str:
        return joined(ui, *clause_facts(ui, boost.clauses, boost.level, OPTIONS))

    chips = [
        button(
            ui,
            name_of(boost),
            Remove(("characters", hero.id, "boosts", boost.id)),
            look="chip",
            icon="x",
            detail=facts(boost),
        )
        or badge(joined(ui, ui.say(name_of(boost)), facts(boost)), "accent")
        for boost in hero.boosts
    ]
    return chips and div(".chips")[chips]


def hurt_button(ui: UI[State], hero: Hero) -> Node:
    return ui.gm and button(
        ui, ui.t("ダメージを与える", "Deal damage"), ui.opens(_hurt_dialog, hero.id), look="chip", icon="zap"
    )


def _hurt_dialog(ui: UI[State], who: str) -> Dialog:
    form = draft(ui, ui.once("howling/hurt", who), _Damage(), "_Damage")
    note = ui.t(
        "防御は引きません。戦闘不能のキャラクターは、1点でも受けると死亡します。",
        "Defence is not taken off. A character who is down dies of any damage.",
    )
    text = (
        ui.t("与える", "Apply") if ui.state.get(who).standing else ui.t("与えて死亡させる", "Apply and kill")
    )
    deal = form.submit(text, Hurt(who, form.value.amount))
    return Dialog(ui.say(ui.state.get(who).title), [form.fields(), p(".hint")[note]], deal)


def gm_tools(ui: UI[State], hero: Hero) -> Node:
    path = ("characters", hero.id, "place")
    place = choices(ui, ui.t("位置", "Place"), LINES, [hero.place] if hero.place else [], partial(Edit, path))
    return [boost_chips(ui, hero), div(".spread")[place, hurt_button(ui, hero)]]
