"""Builds each viewer's view from only what that viewer may know, so nothing is filtered out."""
