"""People in files that a program wrote: our own scenes and sheets, JSON and YAML."""
