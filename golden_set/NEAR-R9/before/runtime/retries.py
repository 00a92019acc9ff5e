def should_retry(status: int, attempt: int, waited_seconds: float) -> bool:
    return status == 429
