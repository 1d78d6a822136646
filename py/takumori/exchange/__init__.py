"""Other tools' formats, in and out. Loaded only when used. Internal.

A reader turns a file into `Piece`s, which know no game; each game's `Formats` turn a piece into its character.
"""
