"""Tampers with real projects as a lazy agent would, and counts what the gate notices."""
