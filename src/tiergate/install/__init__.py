"""Sets tiergate up in a repository, keeping whatever is there."""
