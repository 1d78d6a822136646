"""Reading the QR codes that the app draws, and showing texts to its scanner."""

import re
from random import Random
from urllib.parse import unquote

import zxingcpp
from PIL import Image

from takumori.base.records import replace
from takumori.engine.book import Book, Handout
from takumori.engine.game import load_game


def long_text(length, seed=0):
    """It hardly compresses."""
    random = Random(seed)
    return "".join(chr(random.randrange(0x4E00, 0x9000)) for _ in range(length))


def with_handout(game_id="coc6", text="行き先がない。", secret="裏に名前がある。"):
    handout = Handout(id="paper1", name="切符", text=text, secret=secret, notes="GMだけのメモ")
    return replace(load_game(game_id).sample("ja")[1], book=Book(handouts=(handout,)))


def shown(tapper):
    """The text of the code on the screen, by a decoder that is not the app's."""
    svg = unquote(tapper.find("qr").attributes["src"])
    size = int(re.search(r"viewBox='0 0 (\d+)", svg)[1])
    picture, x, y = Image.new("L", (size, size), 255), 0, 0
    for dx, dy, run in re.findall(r"[Mm](-?\d+) (-?[\d.]+)h(\d+)", svg[svg.index("stroke=") :]):
        x, y = x + int(dx), y + int(float(dy))
        picture.paste(0, (x, y, x := x + int(run), y + 1))
    (code,) = zxingcpp.read_barcodes(picture.resize((size * 3, size * 3), Image.NEAREST))
    return code.text


def all_shown(tapper):
    links = []
    for _ in range(int(tapper.find("qr-part").text.split("/")[1])):
        links.append(shown(tapper))
        tapper.tap("次のコード")
    return links


def scan(tapper, text):
    if "data-scan" not in tapper.html:
        tapper.tap("メニュー").tap("読み取る・参加")
    return tapper.send(tapper.find("scan-file").attributes["data-scan"], text)
