"""Reading and writing a scenario as text. It is loaded only when used."""
