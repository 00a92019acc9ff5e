"""Writing files that someone else may own."""

import os
import tempfile
from pathlib import Path


def replace(path: Path, content: bytes, mode: int) -> None:
    """Write a whole file or nothing, through a link if `path` is one."""
    target = path.resolve()
    with tempfile.TemporaryDirectory(dir=target.parent) as folder:
        draft = Path(folder, target.name)
        draft.write_bytes(content)
        draft.chmod(mode)
        os.replace(draft, target)
