"""The screens of ハウリングワールド."""
