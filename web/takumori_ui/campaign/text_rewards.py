"""The ending's offer of the rewards in the scenario's own text. Each is off until the GM picks it."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from takumori.base.records import replace
from takumori.campaign.rules import ending_rules
from takumori.campaign.text_rewards import TextReward, text_rewards
from takumori.engine.character import Character
from takumori.scenario.inline_rolls import RollInline
from takumori_ui.context import UI
from takumori_ui.markup import Node, div, h3, span
from takumori_ui.widgets.basics import callout, card, choices, hint, switch

_EXCERPT = 80


def _offer(ui: UI[Any], key: str, reward: TextReward, party: Sequence[Character]) -> tuple[RollInline, Node]:
    """It goes to all but the lost and those who have had it. What is stored is whom the GM made an exception of."""
    on, flipped = ui.var(f"{key}/{reward.key}", False), ui.var(f"{key}/{reward.key}/who", [])
    given, fate = reward.already_given(ui.state), ending_rules(ui.game.id).fate
    usual = {pc.id for pc in party if pc.id not in given and not fate(ui.state, pc)}
    who = tuple(pc.id for pc in party if on.value and (pc.id in usual) != (pc.id in flipped.value))
    had = tuple(pc.title for pc in party if pc.id in given)
    line = reward.line if len(reward.line) <= _EXCERPT else f"…{reward.line[-_EXCERPT:]}"
    names = {pc.id: pc.title for pc in party}
    return replace(reward.command, who=who), [
        switch(ui, ui.say(reward.label), on.value, on.put, hint=line),
        had and hint(ui.t("本文から適用済み：{who}", "Already given from the text: {who}", who=had)),
        on.value and choices(ui, ui.t("受け取る人", "Who gets it"), names, who, flipped.flip, look="chips"),
    ]


def _given(ui: UI[Any], party: Sequence[Character]) -> Node:
    """All of it, since the GM may also type a reward, or have revised the words."""
    granted = ui.state.campaign.granted
    lines = [
        f"{ui.say(pc.title)} {', '.join(had)}"
        for pc in party
        if (had := [each.what for each in granted if each.who == pc.id])
    ]
    return lines and callout(
        ui.t(
            "もう本文から与えた報酬：{lines}", "Given from the text so far: {lines}", lines=" / ".join(lines)
        ),
        "warn",
    )


def text_offers(ui: UI[Any], key: str, party: Sequence[Character]) -> tuple[tuple[RollInline, ...], Node]:
    """What is picked, and the card."""
    picked: list[RollInline] = []
    body: list[Node] = []
    for (*above, chapter), rewards in groupby(
        text_rewards(ui.state.book, ui.game.id), lambda each: each.section
    ):
        commands, rows = zip(*(_offer(ui, key, reward, party) for reward in rewards), strict=True)
        picked += [each for each in commands if each.who]
        title = h3[[span(".hint")[f"{each.name} › "] for each in above if each.name], ui.say(chapter.title)]
        body.append(div(".stack")[title, rows])
    given = _given(ui, party)
    offers = (body or given) and card(ui.t("シナリオに書かれた報酬", "Rewards in the scenario"), given, body)
    return tuple(picked), offers
