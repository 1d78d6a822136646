"""The screens of the 調査フェイズ: the board, the case file and the editor."""
