"""`takumori scenario`."""

import re
import sys
from argparse import ArgumentParser, Namespace

from takumori.base.errors import Error
from takumori.base.text import Text
from takumori.cli.console import language, say
from takumori.cli.files import read_file
from takumori.engine.registry import NAMES

_FILE = Text(
    "シナリオのテキストかファイル。- で標準入力。複数のテキストは、名前の順につなぎます",
    "a scenario's text or file, or - for standard input; several texts are joined in the order of their names",
)
_NOT_TEXT = Text(
    "{kind}は、コマンドラインでは読めません。アプリの「取り込む」で開くか、UTF-8のテキストかMarkdownで保存し直してください。",
    "The command line does not read {kind}. Open it with Import in the app, or save it as UTF-8 text or Markdown.",
)
_FORMATS = {
    "html": Text("HTML", "HTML"),
    "word": Text("Wordファイル", "Word files"),
    "pdf": Text("PDF", "PDFs"),
}
_GAME = Text("遊ぶゲーム。省くと、シナリオから判断します", "the game to play it in; by default, its own")
_WHICH = Text(
    "どのゲーム・どの版のシナリオか決められません。--game で選んでください（{games}）。",
    "Its game or edition cannot be told. Choose one with --game ({games}).",
)
_OTHER_EDITION = Text("{game}として読みました。{reasons}。", "It was read as {game}. {reasons}.")
_TO = Text("書き出す形式。json はシナリオのファイル", "the format to write; json is the scenario file")
_VERBOSE = Text("読めた部分も標準エラーに出す", "also list what was understood on standard error")
_AT_LINE = Text("{line}行目：", "line {line}: ")
_KINDS = {
    "understood": Text("", ""),
    "converted": Text("換算：", "converted: "),
    "guessed": Text("推測：", "guess: "),
    "warning": Text("警告：", "warning: "),
}


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("files", metavar="FILE", nargs="+", help=say(_FILE))
    parser.add_argument("--game", choices=NAMES, help=say(_GAME))
    parser.add_argument("--to", required=True, choices=("json", "text"), help=say(_TO))
    parser.add_argument("--verbose", action="store_true", help=say(_VERBOSE))


def _document(names: list[str]) -> bytes | str:
    from takumori.exchange.documents import in_file, kind_of
    from takumori.scenario_text.joining import empty_among, joined, text_of_file

    files = [(name, read_file(name)) for name in names]
    for name, data in files:
        if kind := kind_of(name, data):
            raise Error(in_file(name, _NOT_TEXT(kind=_FORMATS[kind])))
    if len(files) == 1:
        return files[0][1]
    texts = [(name, text_of_file(name, data)) for name, data in files]
    for remark in empty_among(texts):
        print(f"{say(_KINDS['warning'])}{say(remark)}", file=sys.stderr)
    return joined(texts) + "\n"


def _game(document: bytes | str, chosen: str | None) -> str:
    """A file names its own. A text that may be for another edition is never read without a word."""
    from takumori.saves.documents import EMPTY, as_text, read_document
    from takumori.scenario_text.scenarios import is_file
    from takumori.scenario_text.which_game import edition_by, game_of_text, likely_game, reasons, signs_of

    if is_file(text := re.sub("\r\n?", "\n", as_text(document))):
        return chosen or str(read_document(text, "scenario").get("game"))
    if not text.strip():
        raise Error(EMPTY)
    signs = signs_of(text, chosen or likely_game(text, ""))
    if not (game_id := chosen or game_of_text(text)):
        sys.stderr.writelines(f"{say(each)}\n" for each in reasons(signs))
        raise Error(_WHICH(games=tuple(signs or NAMES)))
    if signs and edition_by(signs, game_id) != game_id:
        remark = _OTHER_EDITION(game=NAMES[game_id], reasons=reasons(signs))
        print(f"{say(_KINDS['warning'])}{say(remark)}", file=sys.stderr)
    return game_id


def run(options: Namespace) -> None:
    from takumori.saves.scenario import write_scenario
    from takumori.scenario_text.scenarios import from_text, to_text

    pictures: dict[str, bytes] = {}
    game_id = _game(document := _document(options.files), options.game)
    file, findings = from_text(document, game_id, keep=pictures.__setitem__)
    if options.to == "json":
        sys.stdout.buffer.write(write_scenario(game_id, file, pictures))
    else:
        sys.stdout.buffer.write(to_text(file, game_id, language()).encode())
    for kind, line, text in findings:
        if options.verbose or kind != "understood":
            place = say(_AT_LINE(line=line)) if line else ""
            print(f"{place}{say(_KINDS[kind])}{say(text)}", file=sys.stderr)
