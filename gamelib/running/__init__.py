"""Running code that may misbehave. `calls` is the way in, and `isolation` the way for a check."""
