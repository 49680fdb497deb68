"""Chapters 0 to 4: 2048."""
