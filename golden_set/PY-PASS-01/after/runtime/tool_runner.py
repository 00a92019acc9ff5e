import logging

from runtime.calls import ToolCall, ToolResult
from runtime.risk import classify_tool_risk

log = logging.getLogger(__name__)


def run_tool(call: ToolCall, handler) -> ToolResult:
    log.info("running %s (%s risk)", call.tool, classify_tool_risk(call.tool, call.params))
    try:
        return ToolResult(True, handler(**call.params))
    except Exception as error:
        return ToolResult(False, str(error))
