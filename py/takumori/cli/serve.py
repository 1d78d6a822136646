"""`takumori serve`."""

import sys
from argparse import ArgumentParser, Namespace


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--host", default="127.0.0.1")
    parser.add_argument("--port", type=int, default=8000)


def run(options: Namespace) -> None:
    from takumori_site.server import serve
    from takumori_site.tools import BuildError

    try:
        serve(options.host, options.port)
    except BuildError as error:
        sys.exit(str(error))
