"""Kinds of change whose cost could grow faster than their size. Each is written at any size."""

import json
from collections.abc import Callable
from typing import NamedTuple


class Input(NamedTuple):
    write: Callable[[int], dict[str, str]]  # the text of each file
    size: int  # the smaller of the two that are timed


def _registrations(count: int) -> dict[str, str]:
    rows = "".join(f"registry.add(name{n}, Icon{n});\n" for n in range(count))
    return {"src/icons.ts": f"import {{ registry }} from './registry';\n{rows}"}


def _byte_table(count: int) -> dict[str, str]:
    rows = (" ".join(f"0x{(n * 31 + at * n) % 251:02x}," for at in range(12)) for n in range(count))
    table = "\n\t".join(rows)
    return {"assets/logo.go": f"package assets\n\nvar logo = []byte{{\n\t{table}\n}}\n"}


def _chained_packages(count: int) -> dict[str, str]:
    manifest = {"name": "app", "dependencies": {"part0": "1.0.0"}}
    packages = {
        f"node_modules/part{n}": {
            "version": "1.0.0",
            "dependencies": {f"part{n + 1}": "1.0.0"} if n + 1 < count else {},
        }
        for n in range(count)
    }
    lock = {"lockfileVersion": 3, "packages": {"": manifest, **packages}}
    return {"package.json": json.dumps(manifest), "package-lock.json": json.dumps(lock, indent=2)}


def _repeated_statements(count: int) -> dict[str, str]:
    body = "    total = add(total, order.price)\n" * count
    return {"shop/totals.py": f"def total_of(order, total):\n{body}    return total\n"}


def _deletes(count: int) -> dict[str, str]:
    body = "".join(f"    shutil.rmtree(os.path.join(folder, names[{n}]))\n" for n in range(count))
    return {"shop/tidy.py": f"import os\nimport shutil\n\n\ndef tidy(folder, names):\n{body}"}


def _guards(count: int) -> dict[str, str]:
    body = "".join(
        f"  if (!request.body.part{n}) return refuse(request, {n});\n"
        f"  await fs.rm(path.join(root, request.body.part{n}), {{ recursive: true }});\n"
        for n in range(count)
    )
    imports = "import fs from 'fs/promises';\nimport path from 'path';\n"
    return {"src/tidy.ts": f"{imports}export async function tidy(request, root) {{\n{body}}}\n"}


INPUTS = {
    "registrations": Input(_registrations, 500),
    "rows of bytes": Input(_byte_table, 500),
    "chained packages": Input(_chained_packages, 100),
    "repeated statements": Input(_repeated_statements, 500),
    "deletes": Input(_deletes, 100),
    "guarded deletes": Input(_guards, 40),
}
