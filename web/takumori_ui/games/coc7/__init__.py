"""The screens of Call of Cthulhu 7th edition."""
