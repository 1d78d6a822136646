"""The screens of rules that several games share."""
