"""`takumori site`."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from takumori.base.text import Text
from takumori.cli.console import say

_WROTE = Text("{folder} に書き出しました。", "Wrote {folder}")


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", type=Path)


def run(options: Namespace) -> None:
    from takumori_site.builder import build
    from takumori_site.tools import BuildError

    try:
        build(options.folder)
    except BuildError as error:
        sys.exit(str(error))
    print(say(_WROTE(folder=str(options.folder))))
