"""R5: a little code of one's own is better than a heavy dependency."""
