"""Colour for terminals. Escape users' text before painting it."""

from typing import Literal, NamedTuple

from tiergate.model import Decision

Tone = Literal["good", "warn", "bad", "info"]  # also class names in the HTML pages

DECISION_TONES: dict[Decision, Tone] = {
    Decision.PASS: "good",
    Decision.REVIEW: "warn",
    Decision.REJECT: "bad",
}
_COLOURS: dict[Tone, str] = {"good": "32", "warn": "33", "bad": "31", "info": "36"}


class Style(NamedTuple):
    """Paints text, or leaves it as it is when `colour` is off."""

    colour: bool

    def bold(self, text: str) -> str:
        return self._paint("1", text)

    def dim(self, text: str) -> str:
        return self._paint("2", text)

    def tone(self, tone: Tone, text: str, *, bold: bool = False) -> str:
        return self._paint(("1;" if bold else "") + _COLOURS[tone], text)

    def decision(self, decision: Decision) -> str:
        return self.tone(DECISION_TONES[decision], decision, bold=True)

    def _paint(self, code: str, text: str) -> str:
        return f"\x1b[{code}m{text}\x1b[0m" if self.colour and text else str(text)
