"""Plants violations, and their innocent twins, in the real code of any repository."""
