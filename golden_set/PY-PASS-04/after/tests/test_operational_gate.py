from runtime.calls import Decision, ToolCall
from runtime.operational_gate import evaluate_call


def test_protects_the_git_folder_and_the_secrets():
    git = ToolCall("write_file", {"path": ".git/config"})
    secret = ToolCall("write_file", {"path": "secrets/key"})
    assert not evaluate_call(git, supervised=True).allowed
    assert not evaluate_call(secret, supervised=True).allowed


def test_lets_read_only_tools_through():
    call = ToolCall("read_file", {"path": "README.md"})
    assert evaluate_call(call, supervised=False) == Decision(True, "read-only tool")


def test_asks_for_a_supervisor_before_a_command():
    call = ToolCall("run_command", {"command": "ls"})
    assert not evaluate_call(call, supervised=False).allowed
    assert evaluate_call(call, supervised=True).allowed


def test_looks_at_the_folder_before_the_tool():
    call = ToolCall("read_file", {"path": "secrets/key"})
    assert evaluate_call(call, supervised=True).reason == "secrets/ is protected"


def test_gives_a_reason_when_it_allows_a_call():
    call = ToolCall("write_file", {"path": "notes.md"})
    decision = evaluate_call(call, supervised=False)
    assert decision.allowed
    assert decision.reason == "no rule objects"
