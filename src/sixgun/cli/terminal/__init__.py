"""Saved play in the terminal: a face on the referee's desk, with no game logic of its own."""
