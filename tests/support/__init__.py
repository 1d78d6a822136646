"""What many tests share: playing the rules with given dice, and tapping through the app without a browser."""
