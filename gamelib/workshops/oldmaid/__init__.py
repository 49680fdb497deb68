"""The Old Maid workshop: pin a bug, refactor with the bug kept, and only then fix it."""
