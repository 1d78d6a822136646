"""The screens of クトゥルフィカ."""
