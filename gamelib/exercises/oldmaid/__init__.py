"""Chapter 5: Old Maid."""
