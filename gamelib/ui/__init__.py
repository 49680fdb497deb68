"""Boards, the replay viewer, terminal play and plots, each written once for every game."""
