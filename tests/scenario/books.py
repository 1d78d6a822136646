from takumori.base.records import replace
from takumori.engine.book import Book, Chapter, Handout
from takumori.engine.game import load_game

GAMES = ["coc6", "coc7", "cthulhufica", "howling", "sengensho"]

CHECKS = {
    "coc6": "〈目星〉",
    "coc7": "ハードの〈目星〉",
    "cthulhufica": "〈知覚〉9",
    "howling": "【感覚】判定（難易度2）",
    "sengensho": "｛感覚｝+〈感知／視覚〉目標値15",
}


def with_book(game_id):
    state = load_game(game_id).sample("ja")[1]
    book = Book(
        "潮鳴り",
        (
            Chapter(
                "chapter1",
                "導入",
                f"船が着く。{CHECKS[game_id]}で灯りに気づく。\n落ちれば１ｄ６＋２分は動けない。",
            ),
            Chapter("chapter2", "岬の洞", "奥にカガリビが見える。<b>太字</b>"),
        ),
        (
            Handout("paper1", "旧友", "大学の同期だ。", "着信を無視した。", "黒幕は女将。", "abc"),
            Handout("paper2", "記者", "事故を追っている。", "情報源は駐在の妻だ。"),
        ),
    )
    sheet = replace(
        state.pcs[0].fresh(), id="sheet1", name="深きもの", side="enemy", copies=3, notes="鱗がある。"
    )
    return replace(state, book=book, book_sheets=(sheet,)).reserving(["chapter2", "paper2", "sheet1"])
