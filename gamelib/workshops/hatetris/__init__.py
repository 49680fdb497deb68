"""The HATETRIS workshop, in which the learner writes the safety net."""
