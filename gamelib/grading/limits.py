"""What one student's notebook may use."""

CELL_SECONDS = 20
MEMORY_LIMIT = 2 * 2**30
FILE_LIMIT = 256 * 2**20
PROCESS_LIMIT = 64
MOST_STOPS = 5
"""After so many cells have had to be stopped, only those that an answer needs are run."""
