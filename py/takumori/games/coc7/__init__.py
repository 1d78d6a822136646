"""Call of Cthulhu 7th edition, with the 調査フェイズ house rule."""

from takumori.engine.registry import Manifest
from takumori.games.coc7.check import notation
from takumori.games.coc7.settings import Settings

MANIFEST = Manifest(Settings, notation, {})
