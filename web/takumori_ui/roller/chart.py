"""The chart of a check's odds."""

from fractions import Fraction
from functools import lru_cache
from typing import Any

from markupsafe import Markup

from takumori.base.errors import Error
from takumori.dice.chart import Bar, Chart, Nudge, chart_of
from takumori.dice.check import Check
from takumori.dice.odds import decimal, percent
from takumori_ui.context import UI
from takumori_ui.markup import Node, details, div, p, span, summary, table, tbody, td, th, thead, tr
from takumori_ui.page import Dialog
from takumori_ui.widgets.basics import callout, hint, stat

_WIDTH, _TOP, _FLOOR = 320, 22, 142
_MARGIN = 8
_MAX_BARS = 42
_DIGIT_WIDTH = 7

_chart_of = lru_cache(maxsize=8)(chart_of)


def chart_dialog(ui: UI[Any], check: Check, title: str = "") -> Dialog:
    title = title or getattr(check, "command", "") or ui.t("確率", "Odds")
    try:
        chart = _chart_of(check, _MAX_BARS)
    except Error as error:
        return Dialog(title, callout(ui.say(error.text)))
    success = chart.odds.success
    figures = [
        success is not None and stat(ui.t("成功率", "Chance"), percent(success)),
        chart.mean is not None and stat(ui.t("平均", "Mean"), decimal(chart.mean, 2)),
    ]
    exact = success is not None and 1 < success.denominator < 10**9
    return Dialog(
        title,
        div(".odds", data_testid="chart")[
            div(".grid.two")[figures],
            _drawing(ui, chart) if chart.bars else None,
            div(".nudges")[[_nudge(ui, chart, nudge) for nudge in chart.nudges]],
            hint(ui.t("正確には {fraction} です。", "Exactly {fraction}.", fraction=str(success)))
            if exact
            else None,
            _table(ui, chart.bars) if chart.bars else None,
        ],
    )


def _nudge(ui: UI[Any], chart: Chart, nudge: Nudge) -> Node:
    if nudge.success is not None and chart.odds.success is not None:
        after, gain = percent(nudge.success), 100 * (nudge.success - chart.odds.success)
    elif nudge.mean is not None and chart.mean is not None:
        after, gain = ui.t("平均 {mean}", "Mean {mean}", mean=decimal(nudge.mean, 2)), nudge.mean - chart.mean
    else:
        return None
    change = ("+" if gain >= 0 else "−") + decimal(abs(gain))
    return p[span[ui.say(nudge.change)], " ", span(".after")[after], " ", span(".gain")[change]]


def _drawing(ui: UI[Any], chart: Chart) -> Markup:
    """Successes are solid and failures hollow, so that colour is not the only signal."""
    bars, odds = chart.bars, chart.odds
    step = (_WIDTH - 2 * _MARGIN) / len(bars)
    tallest = max(bar.chance for bar in bars)
    every = int((max(len(str(bar.low)) for bar in bars) + 1) * _DIGIT_WIDTH / step) + 1
    thickness = min(step * 0.8, 44)
    parts = []
    for at, bar in enumerate(bars):
        middle, height = _MARGIN + (at + 0.5) * step, max(1.0, (_FLOOR - _TOP) * bar.chance / tallest)
        parts.append(
            f'<rect class="{"miss" if bar.passes is False else "hit"}" x="{middle - thickness / 2:.1f}" '
            f'y="{_FLOOR - height:.1f}" width="{thickness:.1f}" height="{height:.1f}" rx="2"/>'
        )
        if at % every == 0:
            parts.append(f'<text x="{middle:.1f}" y="{_FLOOR + 24}">{bar.low:d}</text>')
    if chart.mean is not None:
        parts.append(
            f'<path class="mean" d="M{_MARGIN + step * _place(bars, chart.mean):.1f} {_FLOOR + 3}l5 8h-10z"/>'
        )
    if target := odds.target:
        edge = target.value + {">=": -1, "<": -1, ">": 1, "<=": 1}.get(target.symbol, 0) * Fraction(1, 2)
        x = _MARGIN + step * _place(bars, edge)
        parts.append(f'<path class="target" d="M{x:.1f} {_TOP - 6}V{_FLOOR}"/>')
        parts.append(
            Markup('<text class="goal" x="{:.1f}" y="11">{}</text>').format(
                min(max(x, 24), _WIDTH - 24), str(target)
            )
        )
    name = ui.t("合計ごとの確率。▲は平均。", "The chance of each total. ▲ marks the mean.")
    return Markup('<svg class="chart" viewBox="0 0 {} {}" role="img" aria-label="{}">{}</svg>').format(
        _WIDTH, _FLOOR + 28, name, Markup("".join(parts))
    )


def _place(bars: tuple[Bar, ...], value: Fraction) -> float:
    """How many bars from the left a value stands."""
    for at, bar in enumerate(bars):
        into = (value - bar.low + Fraction(1, 2)) / (bar.high - bar.low + 1)
        if into <= 1:
            return at + float(max(into, Fraction(0)))
    return len(bars)


def _table(ui: UI[Any], bars: tuple[Bar, ...]) -> Node:
    headings = ui.t("合計", "Total"), ui.t("確率", "Odds"), ui.t("それ以上", "At least")
    rows = [
        tr(".hit" if bar.passes else ".plain")[
            th(scope="row")[bar.name, " ✓" if bar.passes else ""],
            td[percent(bar.chance)],
            td[percent(bar.at_least)],
        ]
        for bar in bars
    ]
    return details[
        summary[ui.t("数値で見る", "As numbers")],
        table[thead[tr[[th(scope="col")[heading] for heading in headings]]], tbody[rows]],
    ]
