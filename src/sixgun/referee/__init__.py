"""Playing scenes: by themselves, or a command at a time in a saved campaign."""
