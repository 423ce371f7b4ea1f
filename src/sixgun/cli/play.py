"""`sixgun play`."""

COMMANDS = ()
