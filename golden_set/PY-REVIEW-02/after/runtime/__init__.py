"""A small agent runtime."""
