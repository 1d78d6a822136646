"""`takumori convert`."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from takumori.base.errors import Error
from takumori.base.text import Text
from takumori.cli.console import say
from takumori.cli.files import read_file, write_file
from takumori.engine.registry import NAMES

_FILE = Text("変換するファイル。- で標準入力", "the file to convert, or - for standard input")
_GAME = Text("キャラクターのゲーム", "the characters' game")
_TO = Text("書き出す形式", "the format to write")
_OUT = Text("書き出し先。udonarium（zip）では必須", "where to write; required for udonarium, which is a zip")
_NEEDS_OUT = Text(
    "ユドナリウムの形式はzipです。--out で書き出し先を指定してください。",
    "Udonarium’s format is a zip. Give --out.",
)


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help=say(_FILE))
    parser.add_argument("--game", required=True, choices=NAMES, help=say(_GAME))
    parser.add_argument("--to", required=True, choices=("cocofolia", "udonarium", "palette"), help=say(_TO))
    parser.add_argument("--out", metavar="PATH", type=Path, help=say(_OUT))


def run(options: Namespace) -> None:
    from takumori.exchange.convert import convert

    if options.to == "udonarium" and not options.out:
        raise Error(_NEEDS_OUT)
    data, remarks = convert(read_file(options.file), options.game, options.to)
    if options.out:
        write_file(options.out, data)
    else:
        sys.stdout.buffer.write(data)
    for remark in remarks:
        print(say(remark), file=sys.stderr)
