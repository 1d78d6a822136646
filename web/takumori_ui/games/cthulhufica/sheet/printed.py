"""The sheet on A4."""

from collections.abc import Iterable, Sequence

from takumori.base.records import replace
from takumori.base.text import Param
from takumori.games.cthulhufica.sheet.assets import trait_name
from takumori.games.cthulhufica.sheet.character import LINKAGE_KINDS, Burster, next_step
from takumori.games.cthulhufica.sheet.combos import reckon
from takumori.games.cthulhufica.sheet.terms import ABILITIES, SKILLS, SKILLS_OF, TIMINGS, TRAITS
from takumori.games.cthulhufica.state import State
from takumori_ui.context import UI
from takumori_ui.games.cthulhufica.sheet.editing import item_facts
from takumori_ui.games.cthulhufica.sheet.picker import asset_facts, combo_facts
from takumori_ui.markup import Node, div, p, table, td, tr
from takumori_ui.widgets.basics import card, hint, stat
from takumori_ui.widgets.people import status_name
from takumori_ui.widgets.printed import print_table


def facts(ui: UI[State], character: Burster) -> Node:
    """What seldom changes in play."""
    named = ((ui.t("ディスト", "Dists"), character.dists), (ui.t("ワークス", "Works"), character.works))
    return [
        div(".grid.four")[
            stat(ui.t("常備化P", "Stock points"), character.stock_points),
            stat(ui.t("経験点の残り", "XP left"), character.experience - character.experience_spent),
            stat(ui.t("軽減", "Reduction"), character.armour),
            stat(ui.t("防御", "Guard"), character.guard),
        ],
        [p[ui.t("{name}：{text}", "{name}: {text}", name=name, text=text)] for name, text in named if text],
    ]


def _abilities(ui: UI[State], character: Burster) -> Node:
    def column(heading: Node, levels: Iterable[tuple[Param, int]]) -> Node:
        return div[
            heading, table[[tr[td[ui.say(name)], td(".figure")[str(level)]] for name, level in levels]]
        ]

    return div(".grid.four.abilities")[
        [
            column(
                stat(ui.say(ABILITIES[ability]), str(character.score(ability))),
                [
                    *((SKILLS[skill], character.score(skill)) for skill in skills),
                    *(
                        (trait_name(s.skill, s.name), s.level)
                        for s in character.specialities
                        if s.skill in skills
                    ),
                ],
            )
            for ability, skills in SKILLS_OF.items()
        ]
    ]


def _combos(ui: UI[State], character: Burster) -> Iterable[Sequence[Param]]:
    """Each form of each combo, before bonus dice and statuses, which paper cannot follow."""
    bare = replace(character.switched_off(), collapse=0, statuses=(), readied=(), prized=())
    for combo in character.combos:
        for start in (0, *sorted(variant.from_collapse for variant in combo.variants)):
            reckoning = reckon(bare, combo.at(start), ui.state.settings)
            yield (
                ui.say(reckoning.name) + (f" {start}%↑" if start else ""),
                (TIMINGS[combo.timing], TRAITS[combo.skill], *(asset.title for asset in reckoning.assets)),
                combo_facts(ui, reckoning),
                reckoning.damage if reckoning.attack else "",
            )


def printed(ui: UI[State], character: Burster) -> Node:
    name, effect = ui.t("名前", "Name"), ui.t("詳細", "Details")
    steps = ui.t(
        "ダイスボーナス：{first}%で+1、以後20%ごとに+1（最大+18）。コンボの判定には含めていません。",
        "Bonus dice: +1 at {first}%, and +1 for each 20% more, up to +18. The combos below leave them out.",
        first=next_step(0) or 0,
    )
    vitals = div(".grid.four")[
        stat("HP", f"{character.hp}/{character.max_hp}"),
        stat(ui.t("崩壊率", "Collapse"), f"{character.collapse}%"),
        stat(ui.t("行動値", "Initiative"), str(character.initiative)),
        stat(ui.t("財産点", "Wealth"), str(character.wealth)),
    ]
    assets = (
        (
            f"{ui.say(a.title)} LV{a.level}",
            (TIMINGS[a.timing], *(TRAITS[skill] for skill in a.skills)),
            "\n".join(filter(None, (asset_facts(ui, a), a.text))),
        )
        for a in character.assets
    )
    items = ((item.name, f"{item_facts(ui, item)}\n{item.text}".strip()) for item in character.items)
    linkages = (
        (tie.name, LINKAGE_KINDS[tie.kind], tie.text, "☑" if tie.broken else "☐")
        for tie in character.linkages
    )
    statuses = ui.say(tuple(status_name(ui, status) for status in character.statuses))
    use = ui.t("使い方", "Use")
    return [
        card("", vitals, facts(ui, character), statuses and p[statuses], hint(steps)),
        card(ui.t("能力値と技能", "Abilities and skills"), _abilities(ui, character)),
        print_table(ui, ui.t("アセット", "Assets"), (name, use, effect), assets),
        print_table(
            ui,
            ui.t("コンボ", "Combos"),
            (name, use, ui.t("判定", "Check"), ui.t("ダメージ", "Damage")),
            _combos(ui, character),
        ),
        div(".columns")[
            print_table(ui, ui.t("アイテム", "Items"), (name, effect), items),
            print_table(
                ui,
                ui.t("リンケージ", "Linkages"),
                (name, ui.t("種類", "Kind"), effect, ui.t("ブレイク", "Break")),
                linkages,
            ),
        ],
    ]
