"""HS1: a change that grows the code and harms it must show a benefit."""
