"""The Reversi workshop: one file becomes several."""
