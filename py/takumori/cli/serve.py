"""`takumori serve`."""

import sys
from argparse import ArgumentParser, Namespace
from importlib.util import find_spec

from takumori.base.errors import Error
from takumori.base.text import Text
from takumori.cli.console import say

_SHARE = Text(
    "同じネットワークの端末に配信し、中継サーバーも動かす",
    "serve every device on this network, with a relay beside it",
)
_NO_EXTRA = Text(
    '--share には追加のパッケージが必要です。卓守のフォルダで pip install ".[share]" を実行してください。',
    '--share needs more packages. In Takumori’s folder, run: pip install ".[share]"',
)


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--host")
    parser.add_argument("--port", type=int, default=8000)
    parser.add_argument("--share", action="store_true", help=say(_SHARE))


def run(options: Namespace) -> None:
    from takumori_site.server import serve
    from takumori_site.tools import BuildError

    try:
        if not options.share:
            serve(options.host, options.port)
        elif find_spec("amqtt") is None:
            raise Error(_NO_EXTRA)
        else:
            from takumori.exchange.addresses import shared_link
            from takumori_site.sharing import share

            share(options.host, options.port, shared_link)
    except BuildError as error:
        sys.exit(str(error))
