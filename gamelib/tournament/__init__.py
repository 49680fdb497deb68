"""Computer players against each other: line-ups, settings, standings and intervals."""
