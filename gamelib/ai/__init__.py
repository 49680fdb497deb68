"""Search and learning that know no particular game."""
