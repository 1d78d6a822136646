"""A scenario as the text that a GM writes: headings, labels and prose. Loaded only when used. Internal.

A game describes its records in a `Vocabulary`, which drives both `reading` and `writing`. On the way in, `lines`
cuts the text into sections, `placing` and `bodies` find the part and the label of each line, `ids` names the parts,
and `values` and `inline` read what the labels hold.

`listing` reads a pasted list of assets or skills, and `effects` the numbers in each one's words.
"""
