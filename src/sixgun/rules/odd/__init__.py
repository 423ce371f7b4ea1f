"""Standoffs and duels for Into the Odd, and the ordinary fight that follows them."""
