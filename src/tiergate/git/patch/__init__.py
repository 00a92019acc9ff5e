"""Reading patch files, and letting git apply them in a temporary repository."""
