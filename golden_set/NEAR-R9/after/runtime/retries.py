MAX_ATTEMPTS = 6


def should_retry(status: int, attempt: int, waited_seconds: float) -> bool:
    # The proxy drops a request after 50 seconds, so a later try would be wasted.
    in_time = waited_seconds < 45
    transient = status == 429 or status >= 500
    return transient and in_time and attempt < MAX_ATTEMPTS
