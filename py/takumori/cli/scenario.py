"""`takumori scenario`."""

import sys
from argparse import ArgumentParser, Namespace

from takumori.base.text import Text
from takumori.cli.console import language, say
from takumori.cli.files import read_file
from takumori.engine.registry import NAMES

_FILE = Text(
    "シナリオのテキストかファイル。- で標準入力", "a scenario's text or file, or - for standard input"
)
_GAME = Text("シナリオのゲーム", "the scenario's game")
_TO = Text("書き出す形式。json はシナリオのファイル", "the format to write; json is the scenario file")
_VERBOSE = Text("読み取れた部分も標準エラーに出す", "also list what was understood on standard error")
_AT_LINE = Text("{line}行目：", "line {line}: ")
_KINDS = {
    "understood": Text("", ""),
    "guessed": Text("推測：", "guess: "),
    "warning": Text("警告：", "warning: "),
}


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help=say(_FILE))
    parser.add_argument("--game", required=True, choices=NAMES, help=say(_GAME))
    parser.add_argument("--to", required=True, choices=("json", "text"), help=say(_TO))
    parser.add_argument("--verbose", action="store_true", help=say(_VERBOSE))


def run(options: Namespace) -> None:
    from takumori.saves.scenario import write_scenario
    from takumori.scenario_text.scenarios import from_text, to_text

    pictures: dict[str, bytes] = {}
    file, findings = from_text(read_file(options.file), options.game, keep=pictures.__setitem__)
    if options.to == "json":
        sys.stdout.buffer.write(write_scenario(options.game, file, pictures))
    else:
        sys.stdout.buffer.write(to_text(file, options.game, language()).encode())
    for kind, line, text in findings:
        if options.verbose or kind != "understood":
            place = say(_AT_LINE(line=line)) if line else ""
            print(f"{place}{say(_KINDS[kind])}{say(text)}", file=sys.stderr)
