"""Verdicts and reports as text, data and pages."""
