"""HATETRIS in pictures and in words. It is given plain values, and imports no state."""
