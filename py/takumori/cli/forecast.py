"""`takumori forecast`."""

import json
from argparse import ArgumentParser, Namespace
from random import randrange
from typing import TYPE_CHECKING, Any

from takumori.base.errors import Error
from takumori.base.text import Text, render
from takumori.cli.console import language, say
from takumori.cli.files import read_file

if TYPE_CHECKING:
    from takumori.forecast.runs import Forecast

_BAR = 20

_FILE = Text(
    "アプリから書き出した卓か、シナリオのファイル", "a table exported from the app, or a scenario file"
)
_PCS = Text(
    "PCがいないとき、作成済みPCを何人使うか。省略すると全員",
    "with no PCs, how many ready-made ones play; by default all",
)
_SO_MANY = Text("--pcs は1から{most}までです。", "--pcs must be from 1 to {most}.")
_NO_STAND_INS = Text(
    "--pcs は、PCのいない卓かシナリオにだけ使えます。",
    "--pcs is only for a scenario, or a table without PCs.",
)
_SEED = Text("同じ結果を再現するための数", "a number that makes the result repeatable")
_SEVERAL = Text(
    "このファイルには予測できる卓が複数あります（{names}）。卓を1つだけ書き出してください。",
    "This file holds several tables that could be forecast ({names}). Export just one.",
)
_BASIS = Text(
    "{trials}回の試行、シード{seed}。かっこ内は95%信頼区間。",
    "{trials} trials, seed {seed}. Brackets are 95% intervals.",
)


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help=say(_FILE))
    parser.add_argument("--json", action="store_true", help=say(Text("JSONで出力する", "print JSON")))
    parser.add_argument("--seed", type=int, metavar="N", help=say(_SEED))
    parser.add_argument("--pcs", type=int, metavar="N", help=say(_PCS))


def _state_in(data: bytes) -> Any:
    from takumori.engine.game import load_game
    from takumori.forecast.runs import has_forecast, prepared
    from takumori.saves.backup import read_backup
    from takumori.saves.documents import read_json
    from takumori.saves.scenario import read_scenario
    from takumori.scenario.loading import PutScenario

    match read_json(data):
        case {"takumori": "scenario", "game": str(game_id)} if game_id:
            game = load_game(game_id)
            return prepared(game, game.state(), PutScenario.of(read_scenario(data, game_id)))
    tables = read_backup(data)
    table, *others = [each for each in tables if has_forecast(each.game.id)] or tables[:1]
    if others:
        raise Error(_SEVERAL(names=tuple(each.name for each in (table, *others))))
    return table.state


def run(options: Namespace) -> None:
    from tqdm import tqdm

    from takumori.engine.game import load_game
    from takumori.forecast.runs import TRIALS, Forecast, ForecastQuestion
    from takumori.scenario.ready_made import stand_ins

    state = _state_in(read_file(options.file))
    most = len(stand_ins(state, language()))
    if options.pcs is not None and not 1 <= options.pcs <= most:
        raise Error(_SO_MANY(most=most) if most else _NO_STAND_INS)
    seed = randrange(1_000_000) if options.seed is None else options.seed
    question = ForecastQuestion(party=options.pcs, language=language())
    forecast = Forecast(load_game(state.game_id), state, question, seed)
    with tqdm(total=TRIALS, leave=False, disable=None) as bar:
        for _ in forecast.moves():
            if forecast.counts.trials != bar.n:
                bar.update()
    print(json.dumps(_details(forecast), ensure_ascii=False) if options.json else _report(forecast))


def _details(forecast: "Forecast") -> dict[str, object]:
    from takumori.forecast.runs import CUT_OFF

    success, model = forecast.success, forecast.model
    sections = [
        {
            "key": section.key,
            "title": say(section.title),
            "note": section.note and say(section.note),
            "rows": [
                {"label": render(row.label, language()), "kind": row.kind, **row.estimate._asdict()}
                for row in section.rows
            ],
        }
        for section in forecast.sections()
    ]
    return {
        "success": success.value,
        "low": success.low,
        "high": success.high,
        "game": forecast.game.id,
        "verdict": say(forecast.verdict()),
        "headline": say(model.headline),
        "subject": say(model.subject),
        "stand_ins": forecast.stand_ins and say(forecast.stand_ins),
        "trials": forecast.counts.trials,
        "seed": forecast.seed,
        "cut_off": forecast.counts.chance(CUT_OFF).value,
        "sections": sections,
        "policy": [say(text) for text in (*model.policy, *model.ignores)],
    }


def _report(forecast: "Forecast") -> str:
    from takumori.forecast.runs import ForecastRow

    def line(row: ForecastRow) -> str:
        value, interval = row.figures()
        bar = "█" * round(row.estimate.value * _BAR) if row.kind == "chance" else ""
        return f"{'*' if row.marked else ' '} {bar:<{_BAR}} {value:>5} {f'({interval})':<14} {render(row.label, language())}"

    model = forecast.model
    lines = [
        say(forecast.verdict()),
        "",
        *([say(forecast.stand_ins)] if forecast.stand_ins else []),
        say(model.subject),
        line(ForecastRow(model.headline, forecast.success)),
        say(_BASIS(trials=forecast.counts.trials, seed=forecast.seed)),
    ]
    for section in forecast.sections():
        lines += [
            "",
            say(section.title),
            *map(line, section.rows),
            *([say(section.note)] if section.note else []),
        ]
    return "\n".join([*lines, "", *(say(text) for text in (*model.policy, *model.ignores))])
