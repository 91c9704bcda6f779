"""Holds the `puzzle` program. There is nothing to import."""
