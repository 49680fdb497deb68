"""2048 at speed: a board in one number, a flick in four look-ups, and all of it compiled."""
