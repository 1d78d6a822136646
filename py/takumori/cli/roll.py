"""`takumori roll`."""

import json
import re
from argparse import ArgumentParser, Namespace

import takumori
from takumori.base.fields import parse_integer
from takumori.base.text import Text
from takumori.cli.console import add_dice_arguments, command_of, say

_KEYS = ("text", "total", "success", "critical", "special", "fumble", "secret")
_FACES = Text("実際に振ったダイスの出目を、振った順に", "the faces of real dice, in the order rolled")


def configure(parser: ArgumentParser) -> None:
    add_dice_arguments(parser)
    parser.add_argument("--faces", metavar="3,4", help=say(_FACES))


def run(options: Namespace) -> None:
    faces = None
    if options.faces is not None:
        faces = [parse_integer(face) for face in re.findall(r"[^\s,，、]+", options.faces)]
    rolled = takumori.roll(command_of(options), options.game, faces)
    print(
        json.dumps({key: getattr(rolled, key) for key in _KEYS}, ensure_ascii=False)
        if options.json
        else rolled.text
    )
