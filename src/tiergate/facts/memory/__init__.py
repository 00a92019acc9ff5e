"""The facts behind R3. Loaded only when `facts.candidates` finds a collection."""
