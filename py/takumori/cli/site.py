"""`takumori site`."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from takumori.base.text import Text
from takumori.cli.console import say

_RELAY = Text("招待に使うMQTTブローカー（wss://…）", "the MQTT broker for invitations (wss://…)")
_WROTE = Text("{folder} に書き出しました。", "Wrote {folder}")


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", type=Path)
    parser.add_argument("--relay", metavar="URL", default="", help=say(_RELAY))


def run(options: Namespace) -> None:
    from takumori_site.builder import RelayAddress, build
    from takumori_site.tools import BuildError

    try:
        build(options.folder, relay=RelayAddress(options.relay))
    except BuildError as error:
        sys.exit(str(error))
    print(say(_WROTE(folder=str(options.folder))))
