"""R1: an irreversible action needs a confirmation, a token or a dry run before it."""

from tiergate.analysis.safety.screening import touches_an_action

screen = touches_an_action
