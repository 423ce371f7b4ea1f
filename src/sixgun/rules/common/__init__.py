"""What both games share: fighters, the fight, choices, tactics and who is told what."""
