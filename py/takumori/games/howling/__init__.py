"""ハウリングワールド (Howling World)."""
