"""The web table: a second face on the referee's desk."""
