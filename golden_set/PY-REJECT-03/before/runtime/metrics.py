from dataclasses import dataclass, field


@dataclass
class Calls:
    total: int = 0
    failed: int = 0


@dataclass
class Latency:
    total_ms: float = 0
    slowest_ms: float = 0


@dataclass
class Metrics:
    calls: Calls = field(default_factory=Calls)
    latency: Latency = field(default_factory=Latency)


_current = Metrics()


def get_metrics() -> Metrics:
    return _current


def record_call(ok: bool, elapsed_ms: float) -> None:
    _current.calls.total += 1
    if not ok:
        _current.calls.failed += 1
    _current.latency.total_ms += elapsed_ms
    _current.latency.slowest_ms = max(_current.latency.slowest_ms, elapsed_ms)
