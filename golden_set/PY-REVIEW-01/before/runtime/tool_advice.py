def advice_for(tool, params: dict) -> list[str]:
    """Advice for the model about a call, shown beside the tool's output."""
    advice = []
    if tool.deprecated:
        advice.append(f"{tool.name} is deprecated")
    for name, value in params.items():
        if value == "":
            advice.append(f"{name} is empty")
    return advice
