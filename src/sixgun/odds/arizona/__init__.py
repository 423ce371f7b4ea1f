"""The odds of `arizona`."""
