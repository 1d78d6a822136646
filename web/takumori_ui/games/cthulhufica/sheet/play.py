"""The character sheet in play."""

from functools import partial

from takumori.base.records import replace
from takumori.effects.clauses import AT_ONCE, OF_CHECKS, OF_HITS, OF_ROLLS, OF_SHEETS
from takumori.effects.entries import Carried
from takumori.effects.terms import T as TermTexts
from takumori.effects.terms import Term
from takumori.engine.edits import Edit, Remove
from takumori.games.cthulhufica.combat.actions import RestoreUses, RollCheck, RollCollapse, by_hand
from takumori.games.cthulhufica.session.board import prizes_of
from takumori.games.cthulhufica.sheet.assets import Asset, Combo, trait_name
from takumori.games.cthulhufica.sheet.character import LINKAGE_KINDS, LOST_ABOVE, Burster, Linkage, QuickEnemy
from takumori.games.cthulhufica.sheet.combos import alone, assets_in, reckon
from takumori.games.cthulhufica.sheet.terms import SKILLS_OF, TIMINGS, TRAITS
from takumori.games.cthulhufica.state import State
from takumori_ui.context import UI, href
from takumori_ui.games import Sheet
from takumori_ui.games.cthulhufica.combat.acting import build_dialog, difficulty, is_for_self, target_dialog
from takumori_ui.games.cthulhufica.combat.clash import clash_card, clash_dock
from takumori_ui.games.cthulhufica.sheet.editing import edit, item_facts
from takumori_ui.games.cthulhufica.sheet.numbers import ASSET_WORDING, HELD_WORDING, held_line
from takumori_ui.games.cthulhufica.sheet.picker import asset_facts, collapse_gauge, combo_facts
from takumori_ui.games.cthulhufica.sheet.printed import facts, printed
from takumori_ui.games.cthulhufica.sheet.switches import OPTIONS, hand_buttons, standing, switches
from takumori_ui.markup import Node, b, div, p, span
from takumori_ui.page import Dialog
from takumori_ui.widgets.basics import (
    badge,
    button,
    callout,
    card,
    choices,
    done_button,
    dotted,
    hint,
    icon_button,
    link,
    prose,
    tabs,
)
from takumori_ui.widgets.clauses import clause_facts
from takumori_ui.widgets.effect_reading import review_card
from takumori_ui.widgets.forms import editor
from takumori_ui.widgets.people import gauges, resource_row, status_editor

_USUAL_TARGETS = (9, 12)


def _summary(ui: UI[State], character: Burster) -> Node:
    return span(".gauges.top")[
        gauges(ui, character, 1), character.is_burster and collapse_gauge(ui, character)
    ]


def _play(ui: UI[State], character: Burster) -> Node:
    views = {"checks": _checks, "combos": _combos, "assets": _assets, "more": _belongings}
    names = {
        "checks": ui.t("判定", "Checks"),
        "combos": ui.t("コンボ", "Combos"),
        "assets": ui.t("アセット", "Assets"),
        "more": ui.t("所持品・リンケージ", "Items, linkages"),
    }
    tab, bar = tabs(ui, "sheet-tab", ui.t("シートの内容", "Parts of the sheet"), names)
    vitals = ui.memo("cthulhufica vitals", (character,), partial(_vitals, ui, character))
    pending = ui.state.clash is not None and [clash_card(ui), div(".actions")[clash_dock(ui)]]
    path = ("characters", character.id)
    review = review_card(ui, (((*path, "assets"), ASSET_WORDING), ((*path, "items"), HELD_WORDING)))
    of_the_sheet = [
        term
        for term in standing(character, *OF_SHEETS, *OF_HITS)
        if term.clause.stat in OF_SHEETS or term.path[0] == "readied"
    ]
    now = [switches(ui, character, of_the_sheet), hand_buttons(ui, character)]
    return [pending, vitals, now, review, bar, views[tab](ui, character)]


def _vitals(ui: UI[State], character: Burster) -> Node:
    hp, collapse, _ = character.resources()
    meter = resource_row(
        ui, character, collapse, shown=collapse_gauge(ui, character), dialog=_collapse_dialog
    )
    at_risk = ui.t(
        "{n}%を超えたままセッションを終えるとロストします。",
        "A PC who ends the session above {n}% is lost.",
        n=LOST_ABOVE,
    )
    return card(
        "",
        character.dead and callout(ui.t("死亡しています。", "That character is dead."), "bad", icon="skull"),
        div(".resources")[resource_row(ui, character, hp), meter],
        character.is_pc
        and character.collapse > LOST_ABOVE
        and callout(at_risk, "warn", icon="triangle-alert"),
        [_readied(ui, character, entry) for entry in character.readied],
        div(".spread")[
            status_editor(ui, character),
            span(".hint")[ui.t("行動値 {n}", "Initiative {n}", n=character.initiative)],
        ],
    )


def _readied(ui: UI[State], character: Burster, entry: Carried) -> Node:
    name = entry.name or TermTexts.unnamed
    what = dotted(*clause_facts(ui, entry.clauses, entry.level, OPTIONS))
    drop = ui.t("「{name}」の効果を外す", "Drop “{name}”", name=name)
    return div(".person")[
        span(".who")[b[ui.say(name)], span(".hint.line")[what]],
        icon_button(ui, "x", drop, Remove(("characters", character.id, "readied", entry.id))),
    ]


def _collapse_dialog(ui: UI[State], who: str) -> Dialog:
    character = ui.state.get(who)
    rolls = [button(ui, f"+{dice}D10", RollCollapse(who, dice)) for dice in range(1, 5)]
    body = [
        collapse_gauge(ui, character),
        editor(ui, "characters", who).fields("collapse"),
        div(".grid.four")[rolls],
    ]
    return Dialog(ui.say(character.title), body, done_button(ui), stays=True)


def _target_bar(ui: UI[State]) -> Node:
    goal = difficulty(ui)
    target = goal.value.target
    options: dict[int | None, str] = {None: ui.t("なし", "None")} | {n: str(n) for n in _USUAL_TARGETS}
    other = target not in options
    return div(".target-bar")[
        span(".name")[ui.t("目標値", "Target")],
        choices(ui, ui.t("目標値", "Target"), options, target, lambda n: partial(goal.put, "target", n)),
        button(
            ui, str(target) if other else ui.t("ほか…", "Other…"), ui.opens(_target_dialog), pressed=other
        ),
    ]


def _target_dialog(ui: UI[State]) -> Dialog:
    goal = difficulty(ui)
    return Dialog(ui.t("目標値", "Target"), goal.field("target"), done_button(ui, refusal=goal.fault))


def _checks(ui: UI[State], character: Burster) -> Node:
    target = difficulty(ui).value.target

    def tile(combo: Combo, text: str) -> Node:
        reckoning = reckon(character, combo, ui.state.settings)
        check, chance = reckoning.check, reckoning.against(target).chance()
        command = RollCheck(character.id, combo, target)
        if not ui.allows(command):
            return div(".stat")[text, span(".value")[check.command]]
        return button(
            ui, text, command, look="tile", detail=check.command, chance=chance, testid=f"check-{combo.skill}"
        )

    def build() -> Node:
        tiles = [
            tile(Combo(skill=trait), ui.say(TRAITS[trait]))
            for ability, skills in SKILLS_OF.items()
            for trait in (ability, *skills)
        ]
        own = [
            tile(Combo(skill=each.skill, speciality=each.name), ui.say(trait_name(each.skill, each.name)))
            for each in character.specialities
            if character.speciality(each.skill, each.name) is each
        ]
        return [div(".traits")[tiles], own and div(".grid.two")[own]]

    offers = [
        term
        for term in standing(character, *OF_CHECKS)
        if term.clause.rolls in ("any", "major") and term.clause.is_for_bearer
    ]
    tiles = ui.memo("cthulhufica checks", (character, target, ui.state.settings), build)
    return [_target_bar(ui), switches(ui, character, offers), tiles]


def _combo_row(ui: UI[State], character: Burster, combo: Combo, text: str = "", detail: str = "") -> Node:
    """`text` and `detail` are for an asset by itself."""
    reckoning, target = reckon(character, combo, ui.state.settings), difficulty(ui).value.target
    command = RollCheck(character.id, combo, target)
    is_asset = bool(text)
    if not is_asset:
        text, detail = ui.say(reckoning.name), combo_facts(ui, reckoning)
    buttons = by_hand(character)
    own = [term for term in reckoning.own_offers if term not in buttons]
    offers = switches(ui, character, own, said=reckoning.assets[0].text if is_asset else "")
    if not ui.allows(command) or combo.timing == "always":
        return [p[text, " ", span(".hint")[detail]], offers]
    aimed = ui.opens(target_dialog, character.id, combo)
    if reckoning.wants_target:
        return [button(ui, text, aimed, look="row", icon="crosshair", detail=detail), offers]
    chance = None if reckoning.automatic else reckoning.against(target).chance()
    is_aimed = combo.timing != "reaction" and not is_for_self(reckoning)
    aim = is_aimed and icon_button(
        ui,
        "crosshair",
        ui.t("{what}の対象を選ぶ", "Choose targets for {what}", what=text),
        aimed,
        look="plain",
    )
    return [div(".joined")[button(ui, text, command, look="row", detail=detail, chance=chance), aim], offers]


def _sheets_offers(ui: UI[State], character: Burster, combo: Combo) -> list[Term]:
    """The offers that could change a combo, other than those under its own button."""
    reckoning = reckon(character, combo, ui.state.settings)
    return [term for term in reckoning.offers if term not in reckoning.own_offers]


def _combos(ui: UI[State], character: Burster) -> Node:
    def saved(combo: Combo) -> Node:
        variant = combo.variant_at(character.collapse)
        later = sorted(v.from_collapse for v in combo.variants if v.from_collapse > character.collapse)
        about = [
            badge(ui.say(TIMINGS[combo.timing])),
            variant is not None
            and badge(ui.t("{n}%以上の効果", "{n}% variant", n=variant.from_collapse), "accent"),
            bool(later) and badge(ui.t("{n}%で変化", "Changes at {n}%", n=later[0])),
            " ",
            ui.say(
                (trait_name(combo.skill, combo.speciality), *(a.title for a in assets_in(character, combo)))
            ),
        ]
        return div(".list")[_combo_row(ui, character, combo), p(".hint")[about]]

    def build() -> Node:
        nothing = ui.t(
            "アセットを選ぶと、ダイス・クリティカル値・崩壊値を計算します。よく使う組み合わせは保存できます。",
            "Tick assets, and the dice, critical value and cost follow. Save the combos that you use often.",
        )
        return [saved(combo) for combo in character.combos] or hint(nothing)

    make = ui.allows(RollCheck(character.id, Combo())) and button(
        ui,
        ui.t("コンボを組む", "Build a combo"),
        ui.opens(build_dialog, character.id),
        look="primary",
        icon="list-checks",
    )
    inputs = (character, difficulty(ui).value, ui.state.settings)
    held = (term for combo in character.combos for term in _sheets_offers(ui, character, combo))
    return [
        _target_bar(ui),
        make,
        switches(ui, character, held),
        ui.memo("cthulhufica combos", inputs, build),
    ]


def _assets(ui: UI[State], character: Burster) -> Node:
    if not character.assets:
        return _nothing_yet(ui, character, ui.t("アセットはまだありません。", "There are no assets yet."))

    def sure(asset: Asset) -> str:
        """Its switches and its text stand under it, and are not said again."""
        clauses = tuple(c for c in asset.clauses if not c.is_offer or c.stat in AT_ONCE)
        return asset_facts(ui, replace(asset, clauses=clauses))

    def group(timing: str) -> Node:
        return [
            div(".list")[
                _combo_row(ui, character, alone(a), f"{ui.say(a.title)} LV{a.level}", sure(a)),
                (a.skills or a.text)
                and p(".hint.prose")[[badge(ui.say(TRAITS[s])) for s in a.skills], " ", a.text],
            ]
            for a in character.assets
            if a.timing == timing
        ]

    def build() -> Node:
        return [card(ui.say(name), rows) for timing, name in TIMINGS.items() if (rows := group(timing))]

    restore = RestoreUses(character.id)
    return [
        _target_bar(ui),
        switches(ui, character, (t for t in standing(character, *OF_ROLLS) if t.path[0] != "assets")),
        ui.memo("cthulhufica assets", (character, difficulty(ui).value, ui.state.settings), build),
        not ui.refusal(restore)
        and button(ui, ui.t("使用回数をすべて戻す", "Restore every use"), restore, icon="rotate-ccw"),
    ]


def _nothing_yet(ui: UI[State], character: Burster, text: str) -> Node:
    edit_it = ui.allows(RestoreUses(character.id)) and link(
        ui.t("シートを編集", "Edit the sheet"), href("characters", character.id, "edit"), icon="pencil"
    )
    return div(".spread")[hint(text), edit_it]


def _belongings(ui: UI[State], character: Burster) -> Node:
    def linkage(tie: Linkage) -> Node:
        path = ("characters", character.id, "linkages", tie.id)
        broken = ui.t("ブレイク済み", "Broken") if tie.broken else ui.t("ブレイク", "Break")
        about = dotted(ui.say(LINKAGE_KINDS[tie.kind]), tie.text)
        toggle = button(ui, broken, Edit((*path, "broken"), not tie.broken), look="chip", pressed=tie.broken)
        return div(".person.out" if tie.broken else ".person")[
            span(".who")[b[tie.name], span(".hint.line")[about]], toggle or (tie.broken and badge(broken))
        ]

    items = [
        div[p[item.name, " ", span(".hint")[item_facts(ui, item)]], prose(item.text)]
        for item in character.items
    ]
    items += [
        div[
            p[ui.say(prize.title), " ", badge(ui.t("プライズ", "Prize"), "accent", icon="gem")],
            prose(prize.text),
            bool(prize.clauses) and hint(held_line(ui, prize)),
        ]
        for prize in prizes_of(ui.state, character.id)
    ]
    held = (term for term in standing(character) if term.path[0] in ("items", "prized"))
    linkages = [linkage(tie) for tie in character.linkages]
    nothing = _nothing_yet(ui, character, ui.t("まだありません。", "None yet."))
    return [
        card("", resource_row(ui, character, character.resources()[2]), facts(ui, character)),
        card(ui.t("アイテム", "Items"), items or nothing, switches(ui, character, held)),
        card(ui.t("リンケージ", "Linkages"), div(".list")[linkages] if linkages else nothing),
    ]


SHEET = Sheet(summary=_summary, play=_play, edit=edit, printed=printed, quick_enemy=QuickEnemy())
