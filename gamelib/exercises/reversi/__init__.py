"""Chapters 6 and 7: Reversi."""
