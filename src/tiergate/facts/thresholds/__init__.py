"""The facts behind R9. Loaded only when `facts.candidates` finds a number."""
