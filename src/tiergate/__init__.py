"""Judge a change PASS, REVIEW or REJECT."""

__version__ = "0.1.0"
