"""R6: no long run of code is written a second time."""
