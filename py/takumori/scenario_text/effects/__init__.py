"""An effect's words, such as 「シーン中、攻撃力+[LV+5]」, as clauses. Start at `reading.py`."""
