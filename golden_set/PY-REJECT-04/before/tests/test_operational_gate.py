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
