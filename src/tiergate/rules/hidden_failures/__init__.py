"""R13: a failure is not swallowed, and a function in use does not become a stub."""
