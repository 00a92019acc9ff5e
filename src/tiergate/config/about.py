"""What a settings class says about each of its fields."""


def about(text: str, **checks: object) -> dict[str, object]:
    """Describe a setting, inside `Annotated`. The checks are `minimum`, `maximum` and `regex`."""
    return {"help": text, **checks}
