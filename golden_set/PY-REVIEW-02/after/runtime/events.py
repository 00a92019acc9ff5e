import logging
from collections.abc import Callable
from typing import NamedTuple

log = logging.getLogger(__name__)
Listener = Callable[..., None]


class CallFinished(NamedTuple):
    ok: bool
    elapsed_ms: float


class Emitter:
    def __init__(self) -> None:
        self._listeners: dict[type, list[Listener]] = {}

    def on(self, kind: type, listener: Listener) -> None:
        self._listeners.setdefault(kind, []).append(listener)

    def once(self, kind: type, listener: Listener) -> None:
        def first_only(event: object) -> None:
            self.off(kind, first_only)
            listener(event)

        self.on(kind, first_only)

    def off(self, kind: type, listener: Listener) -> None:
        listeners = self._listeners.get(kind, [])
        if listener in listeners:
            listeners.remove(listener)

    def emit(self, event: object) -> None:
        listeners = list(self._listeners.get(type(event), []))
        for listener in listeners:
            try:
                listener(event)
            except Exception:
                log.exception(
                    "a listener for %s failed",
                    type(event).__name__,
                )


runtime_events = Emitter()
