"""The text that an empty editor offers, which shows the labels."""

from takumori.base.text import Text

TEMPLATE = Text(
    """シナリオ名
サイクルリミット：3

◆トレーラー
プレイヤーも読める予告です。

◆背景
ここはGMだけが読みます。見出しはいくつでも増やせます。

◆ハンドアウト
■PC1 旧友
あなたは、消えた男の旧友だ。
【目的】男を見つける
シナリオリンケージ：消えた男
オープニング：深夜、男の番号から着信がある。
【秘密】電話の向こうで、波の音がした。
Rハンドアウト：男を海へ誘ったのは、あなただ。
真の【目的】：男に謝る

◆クエスト
■男の部屋
【解説】鍵は開いたままだ。
判定：〈知覚〉9
【秘密】床板の下に、濡れた鍵がある。
開示：プライズ「濡れた鍵」、クエスト「灯台」

■灯台（非公開）
【解説】十年前から無人のはずだ。
判定：〈情報：噂話〉8
【秘密】灯台守は、まだ地下にいる。
開示：「灯台守」の【居所】、トリガーシーン「高波」

◆プライズ
■濡れた鍵
【解説】拭いても乾かない。
【秘密】灯台の地下室の鍵だ。

◆NPC
■灯台守（非公開）
潮の匂いがする老人。
【居所】灯台の地下室
HP60 行動値9 ダイス6 〈異能〉4 ダメージ3D10+5

◆トリガーシーン
■高波
凪いだ海が、突然立ち上がる。
トリガーアタック：〈回避〉9
有利な結末：全員が岩陰に逃れる。
不利な結末：桟橋が流される。

◆クライマックス
地下室の扉が開く。
敵：灯台守
""",
    """# Title
Cycle limit: 3

## Trailer
Players can read this.

## Background
Only the GM reads this. Add as many headings as you like.

## Handouts
### PC1 Old friend
You are an old friend of the missing man.
Purpose: Find him
Scenario linkage: The missing man
Opening: Late at night, his number rings.
Secret: There were waves on the line.
Reverse handout: It was you who asked him to the sea.
True purpose: Tell him that you are sorry

## Quests
### His room
Description: The door was left open.
Check: Perception 9
Secret: A wet key lies under the floor.
Unlocks: prize "Wet key", quest "Lighthouse"

### Lighthouse (hidden)
Description: It has stood empty for ten years.
Check: <Information: Rumours> 8
Secret: The lamplighter is still in the cellar.
Unlocks: whereabouts of "Lamplighter", trigger scene "High wave"

## Prizes
### Wet key
Description: It never dries.
Secret: It opens the lighthouse’s cellar.

## NPCs
### Lamplighter (hidden)
An old man who smells of the tide.
Whereabouts: The lighthouse’s cellar
HP 60 Initiative 9 Dice 6 Power 4 Damage 3D10+5

## Trigger scenes
### High wave
The calm sea stands up.
Trigger attack: Dodge 9
Favourable end: Everyone reaches the rocks.
Unfavourable end: The pier is swept away.

## Climax
The cellar door opens.
Enemies: Lamplighter
""",
)
