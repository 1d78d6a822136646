"""What every layer is made of: texts, errors, records and their fields. Internal."""
