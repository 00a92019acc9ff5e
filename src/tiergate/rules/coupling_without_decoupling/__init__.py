"""HS2: a change that couples two modules must remove some import of either."""
