"""Finding code that stands twice."""
