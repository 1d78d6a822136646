"""The screens of Call of Cthulhu."""
