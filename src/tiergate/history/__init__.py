"""Detectors and metrics over recent commits."""
