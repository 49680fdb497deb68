"""Replays, in layers: keys to runs, runs to bytes, and bytes to text."""
