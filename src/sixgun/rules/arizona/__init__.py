"""The First Shot and wound rules of "On The Arizona Hills", for OD&D."""
