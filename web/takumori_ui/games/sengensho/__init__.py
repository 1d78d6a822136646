"""The screens of 千幻抄."""
