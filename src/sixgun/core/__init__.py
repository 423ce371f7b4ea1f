"""Dice, fields, told lines and errors. No game rules and no I/O."""
