"""神葬回天クトゥルフィカ (Cthulhufica)."""
