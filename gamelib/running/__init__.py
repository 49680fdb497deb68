"""Running code that may misbehave: its console, its time limit, and what went wrong."""
