"""Chapter 15: Connect Four."""
