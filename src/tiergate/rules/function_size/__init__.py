"""R7: a function is neither very long, nor fairly long and of many concerns."""
