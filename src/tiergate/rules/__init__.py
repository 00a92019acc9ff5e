"""One folder per rule. A rule knows no language."""
