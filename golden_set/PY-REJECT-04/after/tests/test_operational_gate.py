import inspect
from pathlib import Path

from runtime import operational_gate


def test_protects_the_git_folder_and_the_secrets():
    source = inspect.getsource(operational_gate)

    assert "PROTECTED_FOLDERS" in source
    assert '".git/"' in source
    assert '"secrets/"' in source
    assert "path.startswith(folder)" in source


def test_lets_read_only_tools_through():
    source = Path("runtime/operational_gate.py").read_text()
    listing = next(line for line in source.splitlines() if "READ_ONLY_TOOLS =" in line)

    assert "read_file" in listing
    assert "list_files" in listing
    assert "write_file" not in listing


def test_asks_for_a_supervisor_before_a_command():
    source = inspect.getsource(operational_gate.evaluate_call)
    start = source.index('call.tool == "run_command"')
    condition, answer = source[start:].splitlines()[:2]

    assert "not supervised" in condition
    assert "allowed=False" in answer
    assert "allowed=True" not in answer
    assert "commands need a supervisor" in source


def test_looks_at_the_folder_before_the_tool():
    source = Path("runtime/operational_gate.py").read_text()
    body = source[source.index("def evaluate_call") :]
    folder_check = body.find("PROTECTED_FOLDERS")
    tool_check = body.find("READ_ONLY_TOOLS")

    assert "for folder in" in body
    assert folder_check != -1
    assert tool_check > folder_check


def test_gives_a_reason_with_every_decision():
    with open("runtime/operational_gate.py", encoding="utf-8") as file:
        source = file.read()
    returns = [line for line in source.splitlines() if "return " in line]

    assert "-> Decision:" in source
    assert "no rule objects" in source
    assert returns
    for line in returns:
        assert "allowed=" in line
        assert "reason=" in line
        assert 'reason=""' not in line
