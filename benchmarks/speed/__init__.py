"""Times tiergate beside its peers, in one run."""
