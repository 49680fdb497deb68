"""Chapters 12 to 14: machines that play."""
