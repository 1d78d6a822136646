"""What this device holds between taps. `device.py` puts the parts together."""
