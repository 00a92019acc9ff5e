"""R8: no new import closes a cycle, takes what is private, reaches into state or crosses a line."""
