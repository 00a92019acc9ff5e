"""Where the shipped rules, hooks and golden set are."""

import os


def data_path(*parts: str) -> str:
    """Return a path inside the wheel's data folder, or inside the checkout when run from one."""
    package = os.path.dirname(os.path.abspath(__file__))
    packaged = os.path.join(package, "_data")
    root = packaged if os.path.isdir(packaged) else os.path.dirname(os.path.dirname(package))
    return os.path.join(root, *parts)
