"""The rules' defaults and the user's overrides."""
