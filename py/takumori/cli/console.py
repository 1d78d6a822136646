"""What the subcommands share."""

import os
from argparse import ArgumentParser, Namespace

from takumori.base.text import Language, Text
from takumori.engine.registry import NAMES


def language() -> Language:
    """Japanese, unless the locale names another language."""
    name = os.environ.get("LC_ALL") or os.environ.get("LC_MESSAGES") or os.environ.get("LANG") or "C"
    return "ja" if name.startswith(("ja", "C", "POSIX")) else "en"


def say(text: Text) -> str:
    return text.render(language())


def add_dice_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--game", metavar="ID", help=", ".join(NAMES))
    parser.add_argument("--json", action="store_true", help=say(Text("JSONで出力する", "print JSON")))
    parser.add_argument("words", nargs="+", metavar="COMMAND", help="'2d6+3>=10'")


def command_of(options: Namespace) -> str:
    """The shell splits `2d6 + 3` into words."""
    return " ".join(word.strip() for word in options.words)
