"""Coverage reports, benchmark results, manifests and lock files."""
