"""The facts behind R8's reaching into state. Loaded only for a new or removed import."""
