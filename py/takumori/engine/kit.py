"""What a table keeps beside its dice."""

from takumori.base.fields import flag, line, paragraph
from takumori.base.listed import Listed
from takumori.base.records import record
from takumori.base.text import Text
from takumori.dice.tables import RandomTable


@record("kit.Favourite")
class Favourite(Listed):
    name: str = line(
        Text("コマンド", "Command"), hint=Text("例：2D6+3 ダメージ", "For example: 2D6+3 damage")
    )
    secret: bool = flag(Text("シークレットダイス", "A secret roll"))


@record("kit.Kit")
class DiceKit:
    favourites: tuple[Favourite, ...] = ()
    tables: tuple[RandomTable, ...] = ()
    palette: str = paragraph(
        Text("卓のパレット", "The table’s palette"),
        hint=Text(
            "1行に1コマンド。### で見出し、//名前=値 で変数。プレイヤーにも見えます。",
            "One command a line; ### makes a heading, and //name=value a variable. Players can see it.",
        ),
    )

    def public(self) -> "DiceKit":
        return DiceKit(
            tuple(favourite for favourite in self.favourites if not favourite.secret),
            tuple(table for table in self.tables if not table.secret),
            self.palette,
        )
