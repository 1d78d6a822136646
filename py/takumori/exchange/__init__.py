"""Other tools' formats, in and out. Loaded only when used. Internal.

A reader turns a file into `Piece`s, which know no game; `sheets/` turns a piece into one game's character.
"""
