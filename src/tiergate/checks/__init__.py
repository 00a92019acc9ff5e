"""One module per rule. Checks know no language."""
