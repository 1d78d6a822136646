"""The answers to an action, and what the log says of them."""

from typing import Literal, TypeAlias

from takumori.base.text import Catalog, Text, name_all

Answer: TypeAlias = Literal["dodge", "counter", "guard", "resist"]

_ANSWERS: dict[Answer, Text] = {
    "dodge": Text("回避", "Dodge"),
    "counter": Text("反撃", "Counter"),
    "guard": Text("防御", "Guard"),
    "resist": Text("対抗判定", "Opposed check"),
}
ANSWERS = name_all("cthulhufica.answer", _ANSWERS)


class T(Catalog, prefix="cthulhufica.reaction"):
    won = Text(
        "{who}のリアクションが勝ち、行動は無効になった。", "{who}’s reaction wins, and cancels the action."
    )
    hit = Text("{who}に命中。", "It hits {who}.")
    guarded = Text("{who}は防御した。", "{who} guards.")
    covered = Text("{who}が{target}をかばった。", "{who} covers {target}.")
    spared = Text("{who}には効果がなかった。", "It has no effect on {who}.")
    dropped = Text("この行動の処理を打ち切った。", "The rest of the action was dropped.")
    damage = Text("ダメージ", "Damage")
    rolled = Text("{who}のダメージ", "{who}’s damage")
    dealt = Text("ダメージは{amount}点。", "The damage is {amount}.")
    armour = Text("ダメージ軽減", "Damage reduction")
