import logging
from dataclasses import dataclass, field

from runtime.calls import ToolCall, ToolResult

log = logging.getLogger(__name__)

CONTEXT_CHARACTERS = 24_000
OUTPUT_CHARACTERS = 4_000
MODEL_ATTEMPTS = 3
CALLS_PER_STEP = 8
MAX_IDLE_STEPS = 4
MAX_STEPS = 60


@dataclass
class Message:
    role: str
    content: str
    pinned: bool = False


@dataclass
class Task:
    goal: str
    constraints: list[str]
    status: str = "running"
    steps: int = 0
    idle_steps: int = 0
    transcript: list[Message] = field(default_factory=list)


def run_agent_step(task: Task, agent) -> str:
    """Advance a task by one exchange with the model, and say what happened."""
    if task.status in ("done", "failed"):
        return f"the task had stopped after {task.steps} steps"
    if not task.transcript:
        task.transcript.append(
            Message(
                role="user",
                content=task.goal,
                pinned=True,
            )
        )
    if not agent.tools:
        log.warning(
            "the agent has no tools, so it can only talk about: %s",
            task.goal,
        )
    if task.status == "blocked":
        # Somebody resumed the task, so it gets a fresh allowance of idle steps.
        task.idle_steps = 0
        task.transcript.append(
            Message(
                role="system",
                content="Permissions may have changed. Try the denied call again.",
            )
        )

    messages = _build_prompt(task, agent)
    reply = _ask_model(task, agent, messages)
    calls, finished = _parse_reply(task, agent, reply)
    tally = _run_calls(task, agent, calls)
    return _settle_task(task, tally, finished)


def _build_prompt(task: Task, agent) -> list[Message]:
    """Lay out the instructions and as much of the transcript as fits.

    Pinned messages are always kept.

    Returns:
        The messages to send, oldest first.
    """
    instructions = [
        "You are an agent that works in small, checked steps.",
        f"Goal: {task.goal}",
    ]
    if task.constraints:
        instructions.append("Constraints:")
        for constraint in task.constraints:
            instructions.append(f"- {constraint}")
    instructions.append("Tools:")
    for tool in agent.tools.values():
        entry = f"- {tool.name}: {tool.description}"
        if tool.required:
            entry += f" (needs {', '.join(tool.required)})"
        if tool.deprecated:
            entry += " (deprecated)"
        instructions.append(entry)
    if task.idle_steps > 0:
        instructions.append("Your last step made no progress. Try something else.")
    if task.steps + 1 == MAX_STEPS:
        instructions.append("This is your last step.")
    instructions.append("Answer with lines that start with CALL, or with DONE.")
    system = "\n".join(instructions)

    # The newest messages matter most, so the context fills from the end.
    messages = []
    room = CONTEXT_CHARACTERS - len(system)
    dropped = 0
    for message in reversed(task.transcript):
        if message.pinned or len(message.content) <= room:
            messages.insert(0, message)
            room -= len(message.content)
        else:
            dropped += 1
    if dropped:
        notice = Message(
            role="system",
            content=f"{dropped} earlier messages were left out.",
        )
        messages.insert(0, notice)
    messages.insert(0, Message(role="system", content=system))
    return messages


def _ask_model(task: Task, agent, messages: list[Message]) -> str:
    """Ask the model for its next move.

    A prompt that is too long is shortened and sent again.

    Returns:
        The reply, which is empty when every attempt failed.
    """
    reply = ""
    model_errors = []
    for attempt in range(1, MODEL_ATTEMPTS + 1):
        try:
            reply = agent.complete(messages).strip()
        except PermissionError as refusal:
            model_errors.append(f"attempt {attempt}: {refusal}")
            break
        except OverflowError:
            model_errors.append(f"attempt {attempt}: the prompt was too long")
            spare = [
                position
                for position, sent in enumerate(messages)
                if sent.role != "system" and not sent.pinned
            ]
            if not spare:
                break
            del messages[spare[0]]
        except ConnectionError as outage:
            model_errors.append(f"attempt {attempt}: {outage}")
        else:
            if reply:
                break
            model_errors.append(f"attempt {attempt}: the reply was empty")

    for model_error in model_errors:
        log.warning("model call failed, %s", model_error)
    if reply:
        task.transcript.append(Message(role="assistant", content=reply))
    else:
        task.transcript.append(
            Message(
                role="system",
                content=f"The model gave no answer: {'; '.join(model_errors)}",
            )
        )
    return reply


def _parse_reply(task: Task, agent, reply: str) -> tuple[list[ToolCall], bool]:
    """Find the tool calls in a reply.

    What is malformed goes back to the model through the transcript.

    Returns:
        The calls, and whether the model has finished.
    """
    calls = []
    complaints = []
    finished = False
    for raw_line in reply.splitlines():
        line = raw_line.strip()
        if line == "DONE":
            finished = True
            continue
        if not line.startswith("CALL "):
            continue
        _, name, *pairs = line.split()
        known = agent.tools.get(name)
        if known is None:
            complaints.append(f"There is no tool called {name}.")
            continue

        params = {}
        for pair in pairs:
            key, equals, value = pair.partition("=")
            if not equals:
                complaints.append(f"{name}: {pair!r} is not key=value.")
            elif key in params:
                complaints.append(f"{name}: {key} is given twice.")
            else:
                params[key] = value.replace("+", " ")
        absent = [needed for needed in known.required if needed not in params]
        proposed = ToolCall(name, params)
        if absent:
            complaints.append(f"{name} needs {', '.join(absent)}.")
        elif proposed in calls:
            complaints.append(f"{name} was asked for twice, and runs once.")
        elif len(calls) >= CALLS_PER_STEP:
            complaints.append(f"{name} was put off: too many calls in one step.")
        else:
            calls.append(proposed)

    if finished and calls:
        complaints.append("DONE was ignored, because the step also calls tools.")
        finished = False
    if reply and not (finished or calls or complaints):
        complaints.append("Your reply held neither CALL nor DONE.")
    for complaint in complaints:
        task.transcript.append(Message(role="user", content=complaint))
    return calls, finished


def _run_calls(task: Task, agent, calls: list[ToolCall]) -> dict[str, int]:
    """Run each call that the gate allows, in order.

    A tool that fails is not tried again in the same step.

    Returns:
        The number of calls with each outcome.
    """
    tally = {"succeeded": 0, "failed": 0, "denied": 0}
    failed_tools = set()
    for call in calls:
        if call.tool in failed_tools:
            task.transcript.append(
                Message(
                    role="tool",
                    content=f"{call.tool} was skipped after its earlier failure.",
                )
            )
            continue
        decision = agent.evaluate(call)
        if not decision.allowed:
            tally["denied"] += 1
            task.transcript.append(
                Message(
                    role="tool",
                    content=f"{call.tool} was denied: {decision.reason}",
                    pinned=True,
                )
            )
            continue

        try:
            result = agent.run(call)
        except TimeoutError:
            result = ToolResult(False, "timed out")
        except Exception as crash:
            log.exception("%s crashed", call.tool)
            result = ToolResult(False, f"crashed: {crash}")
        output = result.output or "(no output)"
        if len(output) > OUTPUT_CHARACTERS:
            hidden = len(output) - OUTPUT_CHARACTERS
            output = f"{output[:OUTPUT_CHARACTERS]} [{hidden} more characters]"
        if result.ok:
            tally["succeeded"] += 1
            verb = "returned"
        else:
            tally["failed"] += 1
            failed_tools.add(call.tool)
            verb = "failed"
        task.transcript.append(
            Message(
                role="tool",
                content=f"{call.tool} {verb}: {output}",
            )
        )
    return tally


def _settle_task(task: Task, tally: dict[str, int], finished: bool) -> str:
    """Count the step and decide whether the task goes on.

    A task that idles because it was denied is blocked, not failed.

    Returns:
        One line for the operator.
    """
    task.steps += 1
    if tally["succeeded"]:
        task.idle_steps = 0
    else:
        task.idle_steps += 1

    parts = [f"step {task.steps}"]
    if finished:
        task.status = "done"
        parts.append("the goal is met")
    elif task.steps >= MAX_STEPS:
        task.status = "failed"
        parts.append("out of steps")
    elif task.idle_steps >= MAX_IDLE_STEPS:
        if tally["denied"]:
            task.status = "blocked"
            parts.append("waiting for permission")
        else:
            task.status = "failed"
            parts.append(f"no progress in {task.idle_steps} steps")
    else:
        task.status = "running"

    for outcome, count in tally.items():
        if count:
            parts.append(f"{count} {outcome}")
    if task.status != "running":
        # A task that has stopped no longer needs its denials kept in view.
        for kept in task.transcript:
            if kept.role == "tool":
                kept.pinned = False
        task.transcript.append(
            Message(
                role="system",
                content=f"The task is {task.status}.",
            )
        )

    summary = ", ".join(parts)
    if task.status == "failed":
        log.error(summary)
    else:
        log.info(summary)
    return summary
