"""What the fast engines share. Importing a module of this package imports numba."""
