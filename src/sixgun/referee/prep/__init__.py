"""What a referee prepares ahead of play: the shelf of scenes, stock NPCs and players' papers."""
