"""Two investigators against a ghoul, and the commands that tests give them."""

from support.play import play, with_character
from takumori.base.records import replace
from takumori.engine.tracker import StartFight
from takumori.games.coc7.combat.attacks import Attack
from takumori.games.coc7.sheet.character import Investigator
from takumori.games.coc7.sheet.skills import BRAWL, HANDGUN
from takumori.games.coc7.sheet.weapon import Weapon
from takumori.games.coc7.state import State
from takumori.systems.percentile.character import Skill

GUN = Weapon(
    id="gun",
    skill=HANDGUN,
    own_chance=50,
    damage="1D10",
    ammunition=6,
    malfunction=100,
    impales=True,
    range=15,
    shots=3,
)
_PC = Investigator(
    name="甲",
    dexterity=80,
    own_max_hp=12,
    skills=(Skill(BRAWL, own_base=60),),
    weapons=(
        Weapon(id="fist", skill=BRAWL, damage="1D3+DB"),
        Weapon(id="knife", name="ナイフ", skill=BRAWL, damage="1D4+DB", impales=True),
        GUN,
    ),
)
_GHOUL = Investigator(
    name="食屍鬼",
    side="enemy",
    dexterity=60,
    own_max_hp=40,
    weapons=(Weapon(id="claw", name="かぎ爪", own_chance=50, damage="1D4"),),
)
PARTY = State().enrol(
    _PC, replace(_PC, name="乙", dexterity=40, skills=(Skill("回避", own_base=40),)), _GHOUL
)
FIGHT = play(PARTY, StartFight(("pc1", "pc2", "npc1")))


def attack(weapon="fist", target="npc1", **how):
    return Attack("pc1", weapon, target=target, **how)


def shot(**how):
    return attack("gun", **how)


def waiting(face, state=FIGHT):
    """The ghoul has rolled this against 甲."""
    return play(state, Attack("npc1", "claw", target="pc1"), face)


def lucky(state, luck=50):
    state = replace(state, settings=replace(state.settings, luck="spent"))
    return with_character(state, "pc1", luck=luck)


def tens(*results):
    """The faces for results that end in 0."""
    return (*(each // 10 for each in results), 10)
