"""The labels of fields that format 2 had. Its log lines name them."""

from takumori.base.text import Text, name_all

_OF_A_BOOST = {
    "name": Text("名前", "Name"),
    "dice": Text("命中・魔術のダイス", "Attack dice"),
    "dodge": Text("回避のダイス", "Dodge dice"),
    "damage": Text("ダメージの追加", "Extra damage"),
    "defence": Text("防御の追加", "Extra defence"),
    "wards": Text("この防御は魔術にも有効", "This defence also stops magic"),
    "lasts": Text("持続時間", "Lasts"),
    "lasts.round": Text("ラウンド終了まで", "This round"),
    "lasts.turn": Text("メインプロセス終了まで", "One main process"),
    "lasts.scene": Text("シーン終了まで", "This scene"),
}
_OF_A_USABLE = {
    "healing": Text("HPの回復", "Healing"),
    "max_hp": Text("最大HPの追加", "Extra maximum HP"),
    "initiative": Text("行動値の修正", "Initiative modifier"),
    "softening": Text("ダイスで軽減", "Rolled reduction"),
}
OLD_LABELS = name_all("howling.Boost", _OF_A_BOOST) | name_all("howling.Usable", _OF_A_USABLE)
