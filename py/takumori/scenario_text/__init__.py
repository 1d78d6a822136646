"""A scenario as the text that its author wrote. Loaded only when used. Internal.

`sections` cuts the text into chapters, which keep every character. All else only takes copies, so it can be wrong
without harm: `passages` and `finding` say which part a section is, `labels` and `stat_rows` which field a line
is, `inline` reads a value, and `reading` builds the records.
A game describes those in a `Vocabulary`, which drives `writing` too.

Stat blocks are read from the small to the large: `tables` makes lines of rows, `stat_lines` finds the stats in a
line, `stat_rows` tells them from prose, `stat_blocks` groups the lines, and `sheets` says who each block is.

`listing` reads a list of assets or skills, which `list_rows` and `list_entries` cut up, and `effects` the numbers in
each one's words. In a scenario, `sheet_lists` finds where such a list ends, and `worded_entries` reads an export's lines.
"""
