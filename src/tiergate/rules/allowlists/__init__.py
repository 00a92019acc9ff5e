"""R4: an outside value is checked against what is allowed before it is acted on."""

from tiergate.analysis.safety.screening import touches_an_action

screen = touches_an_action
