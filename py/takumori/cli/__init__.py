"""The command line. Each subcommand is a module here with `configure(parser)` and `run(options)`."""

import argparse
import re
import sys
from collections.abc import Sequence
from importlib import import_module

from takumori.base.errors import Error
from takumori.base.text import Text
from takumori.cli.console import say

REFUSED = 2

_SUBCOMMANDS = {
    "roll": Text("ダイスを振る", "roll a command"),
    "odds": Text("正確な確率を表示する", "show a command's exact odds"),
    "convert": Text(
        "キャラクターをほかのツールの形式に変換する", "convert characters to another tool's format"
    ),
    "scenario": Text(
        "シナリオのテキストとファイルを変換する", "convert a scenario between text and its file"
    ),
    "forecast": Text("書き出した卓の展開を予測する", "forecast an exported table"),
    "serve": Text("アプリをビルドして配信する", "build the app and serve it"),
    "site": Text("アプリを静的サイトとして書き出す", "write the app as a static site"),
}
_DESCRIPTION = Text(
    "卓守：対面で遊ぶTRPGのためのダイスと確率",
    "Takumori: dice and odds for tabletop RPGs played face to face",
)
_NEGATIVE_DICE = re.compile(r"-[dD]?[0-9(]")


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="takumori", description=say(_DESCRIPTION))
    subparsers = parser.add_subparsers(required=True, metavar="{" + ",".join(_SUBCOMMANDS) + "}")
    for name, summary in _SUBCOMMANDS.items():
        module = import_module(f"{__name__}.{name}")
        subparser = subparsers.add_parser(name, help=say(summary), description=say(summary))
        module.configure(subparser)
        subparser.set_defaults(run=module.run)
    # The space keeps argparse from taking -1D4 for an option.
    words = sys.argv[1:] if arguments is None else arguments
    options = parser.parse_args([f" {word}" if _NEGATIVE_DICE.match(word) else word for word in words])
    try:
        options.run(options)
    except Error as error:
        print(say(error.text), file=sys.stderr)
        return REFUSED
    return 0
