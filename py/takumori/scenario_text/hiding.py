"""The words that hide a thing, or show it."""

import re

from takumori.scenario_text.vocabulary import Phrase

GM = r"(?:(?<![a-z])(?:kp|gm|keeper)(?![a-z])|キーパー|ゲームマスター)"
HIDING = re.compile(
    r"秘匿|非公開|未公開|シークレット|🔒|(?<!\w)(?:秘密|隠し|裏|hidden|secret)(?:ho|ハンドアウト|項目)?(?![^\W\d])",
    re.I,
)
"""Words that keep a thing from the players, wherever they stand in its heading or in one above it."""
FOR_GM = re.compile(rf"{GM}|ネタバレ|真相|正体|黒幕|犯人|ここから|(?:pl|プレイヤー)には", re.I)
WHEN_SHOWN = re.compile(r"(?<!最初から)(?:公開|開示)|解放|出現|秘匿|伏せておく|🔒|hidden|reveal|unlock", re.I)
"""A remark to the GM that has such a word may say that the part is not shown at first."""
LATER = re.compile(r"(?<!最初から)(?<!最初に)(?:公開|開示|解放)され|^追加")
"""In the heading above items or quests that are not shown at first."""

HIDDEN = Phrase(
    "(?:最初は|初期)?(?:非公開|未公開|非表示|(?:秘匿|隠し|非公開)(?:項目|情報|クエスト)?)|🔒|secret|hidden(?: at first)?|not shown",
    sets={"hidden": True},
)
SHOWN = Phrase("(?:最初から|初期)?公開(?:済み?)?|open|public|shown", sets={"hidden": False})
CONDITION = "公開|開示|解放|出現|reveal|hidden|unlock|(?:クリア|調査|成功|発見|入手|終了|経過)(?:後|時|で|したら|すると)"
"""Words that make brackets after a name a condition."""
OPENED = re.compile(r"[「『]([^「」『』]{1,80})[」』](?=[^。\n]{0,24}(?:開示|公開|解放)(?:され|する))")
"""A name that prose says is revealed."""
HIDDEN_SOMEHOW = Phrase(f".*(?:{CONDITION}).*", sets={"hidden": True}, keep=True)
"""A condition that nothing else reads still hides the thing. It goes last."""
