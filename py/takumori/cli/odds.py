"""`takumori odds`."""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from takumori.base.text import Text
from takumori.cli.console import add_dice_arguments, command_of, say
from takumori.dice.chart import Chart, chart_of
from takumori.dice.language import parse
from takumori.dice.odds import decimal, percent
from takumori.engine.registry import notation_of

_WIDTH = 30
_READABLE = 10**30

_SUCCESS = Text("成功率 {chance}", "Success {chance}")
_MEAN = Text("平均 {mean}", "Mean {mean}")
_NUDGE = Text("{change}：{odds}", "{change}: {odds}")
_LEGEND = Text(
    "合計、その確率、それ以上になる確率", "Each total, its chance, and the chance of at least that"
)
_MARKED = Text("{legend}（* は成功）", "{legend} (* succeeds)")


def configure(parser: ArgumentParser) -> None:
    add_dice_arguments(parser)


def run(options: Namespace) -> None:
    chart = chart_of(parse(command_of(options), notation_of(options.game)).check)
    print(_as_json(chart) if options.json else "\n".join(_lines(chart)))


def _lines(chart: Chart) -> Iterator[str]:
    if (success := chart.odds.success) is not None:
        exact = f" ({success})" if success.denominator < _READABLE else ""
        yield say(_SUCCESS(chance=percent(success, 2) + exact))
    if chart.mean is not None:
        yield say(_MEAN(mean=decimal(chart.mean, 2)))
    for change, success, mean in chart.nudges:
        if success is not None:
            yield say(_NUDGE(change=change, odds=_SUCCESS(chance=percent(success, 2))))
        elif mean is not None:
            yield say(_NUDGE(change=change, odds=_MEAN(mean=decimal(mean, 2))))
    if not chart.bars:
        return
    yield ""
    yield say(_MARKED(legend=_LEGEND) if chart.odds.target else _LEGEND)
    names = [bar.name.replace("〜", "..") for bar in chart.bars]
    width, tallest = max(map(len, names)), max(bar.chance for bar in chart.bars)
    for name, bar in zip(names, chart.bars, strict=True):
        drawn = ("#" if bar.passes is not False else "-") * round(_WIDTH * bar.chance / tallest)
        mark = "*" if bar.passes else " "
        yield f"{name:>{width}} {mark} {percent(bar.chance):>6} {percent(bar.at_least):>6} {drawn}".rstrip()


def _as_json(chart: Chart) -> str:
    sys.set_int_max_str_digits(0)  # An exact fraction can run to thousands of digits.
    success = chart.odds.success
    answer = {
        "success": None if success is None else f"{success.numerator}/{success.denominator}",
        "probability": None if success is None else float(success),
        "mean": None if chart.mean is None else json.loads(decimal(chart.mean, 6)),
        "chart": [bar._asdict() for bar in chart.bars],
    }
    return json.dumps(answer)
