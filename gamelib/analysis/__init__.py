"""Reading source: cells, scopes, measures and smells."""
