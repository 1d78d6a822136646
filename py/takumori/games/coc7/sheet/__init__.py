"""An investigator: the sheet, and what is rolled from it."""
