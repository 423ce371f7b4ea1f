"""`sixgun serve`."""

COMMANDS = ()
