"""The 2048 workshop: the first, in which each kind of step is shown before it is asked for."""
