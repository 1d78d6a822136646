"""The app's screens: Python views over the rules wheel. Internal; only the routes are public."""
