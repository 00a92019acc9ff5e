"""COST: much new source, and nothing to show that it works."""
