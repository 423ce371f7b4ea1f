"""A table in play: its tokens, seats, pushes and odds jobs. It knows no web server or socket."""
