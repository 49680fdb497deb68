"""Reversi at speed: each side's discs in one number, and all of it compiled."""
