"""The odds of `odd`."""
