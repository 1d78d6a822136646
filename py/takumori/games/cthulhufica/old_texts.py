"""Words that only saved logs and exported scenarios still hold: those of an asset's numbers, from before they were clauses."""

from takumori.base.text import Text, name_all

_ROUND, _SCENE = Text("ラウンド中", "This round"), Text("シーン中", "This scene")

OLD_TEXTS = name_all(
    "cthulhufica",
    {
        "Asset.dice": Text("ダイス", "Dice"),
        "Asset.critical": Text("クリティカル値の増減", "Critical change"),
        "Asset.floor": Text("下限値", "Floor"),
        "Asset.modifier": Text("達成値の補正", "Modifier"),
        "Asset.damage": Text("ダメージへの加算", "Added damage"),
        "Asset.lasts": Text("数値の持続時間", "Its numbers last"),
        "Asset.on_user": Text("数値は対象ではなく自分に付く", "Its numbers stay with the user"),
        "Asset.uses": Text("使用回数", "Uses"),
        "Asset.used": Text("使った回数", "Times used"),
        "Asset.per": Text("使用回数の単位", "Uses return each"),
        "Asset.per.scene": Text("シーン", "Scene"),
        "Asset.per.round": Text("ラウンド", "Round"),
        "Asset.per.session": Text("シナリオ", "Scenario"),
        "Asset.status": Text("与える状態", "Status that it gives"),
        "Asset.status_dice": Text("その状態のダイス修正", "That status’s dice"),
        "Asset.status_until": Text("その状態の持続時間", "That status lasts"),
        "Asset.status_until.rounds": _ROUND,
        "Asset.status_until.scene": _SCENE,
        "Asset.status_until.lasting": Text("解除まで", "Until removed"),
        "Numbers.reduction": Text("受けるダメージの軽減", "Damage reduced by"),
        "Numbers.max_hp": Text("最大HPの増減", "Maximum HP change"),
        "Numbers.initiative": Text("行動値の増減", "Initiative change"),
        "span.usual": Text("タイミングどおり", "As its timing implies"),
        "span.roll": Text("1回だけ", "One roll"),
        "span.round": _ROUND,
        "span.scene": _SCENE,
        "span.session": Text("シナリオ中", "This scenario"),
        "bonus.gained": Text("{who}は{what}の効果を得た（{span}）。", "{who} is under {what} ({span})."),
        "bonus.reduced": Text("{who}の軽減（{what}）", "{who}’s reduction ({what})"),
        "effect.readied": Text("{who}の判定に{what}の効果が乗る。", "{who} has {what} for a check to come."),
    },
)
