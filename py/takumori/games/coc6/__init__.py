"""Call of Cthulhu 6th edition, with the 調査フェイズ house rule."""
