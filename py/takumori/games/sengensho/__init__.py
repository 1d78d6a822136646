"""千幻抄 (Sengensho) 1.3."""
