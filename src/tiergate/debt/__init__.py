"""The debt that stands at a commit, found by the gate's own rules: `tiergate audit`."""
