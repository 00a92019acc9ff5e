"""The rules that a team defines under `custom` in its config."""
