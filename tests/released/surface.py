"""Lists the names that a program can rely on: the Python API, flags, JSON keys and config keys."""

import argparse
import dataclasses
import enum
import inspect
import json
from importlib import import_module

import tiergate
from tiergate.cli.main import COMMANDS, build_parser
from tiergate.config.schema import config_schema

MODULES = ("model", "errors", "history.model", "iterations.model", "iterations.tracker")
JSON_COMMANDS = (
    "check",
    "replay -n 2",
    "history",
    "iterations report",
    "explain R7",
    "scope show",
)


def python_names():
    things = {f"tiergate.{name}": getattr(tiergate, name) for name in tiergate.__all__}
    for module in (import_module(f"tiergate.{name}") for name in MODULES):
        classes = inspect.getmembers(module, inspect.isclass)
        things |= {f"{c.__module__}.{n}": c for n, c in classes if c.__module__ == module.__name__}
    return {name: _members(thing) for name, thing in things.items() if "._" not in name}


def _members(thing):
    if not inspect.isclass(thing):
        return list(inspect.signature(thing).parameters)
    if issubclass(thing, enum.Enum):
        return [member.value for member in thing]
    names = [f"{at}:{name}" for at, name in enumerate(getattr(thing, "_fields", ()))]
    if dataclasses.is_dataclass(thing):
        names += [f"{at}:{field.name}" for at, field in enumerate(dataclasses.fields(thing))]
    for name, member in vars(thing).items():
        if inspect.isfunction(member) and not name.startswith("_"):
            names += [f"{name}({parameter})" for parameter in _members(member)]
        elif isinstance(member, property):
            names.append(name)
    return names


def flags():
    found = {}
    for command in COMMANDS:
        found |= _flags_of(build_parser(command))
    return found


def _flags_of(parser):
    found, own = {}, []
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for inner in action.choices.values():
                found |= _flags_of(inner)
        else:
            values = [f"={choice}" for choice in action.choices or ()] or [""]
            own += [flag + value for flag in action.option_strings for value in values]
    return found | {parser.prog: own}


def config_keys():
    return {"config": sorted(_schema_keys(config_schema()))}


def _schema_keys(schema):
    keys = set()
    for name, inner in schema.get("properties", {}).items():
        keys |= {name, *(f"{name}.{key}" for key in _schema_keys(inner))}
    for inner in (*schema.get("anyOf", ()), *filter(None, [schema.get("items")])):
        keys |= _schema_keys(inner)
    return keys


def json_keys(repo):
    documents = {c: repo.run(*c.split(), "--format", "json").out for c in JSON_COMMANDS}
    return {f"json of {c}": sorted(_keys(json.loads(text))) for c, text in documents.items()}


def _keys(value):
    if isinstance(value, list):
        return {key for item in value for key in _keys(item)}
    items = value.items() if isinstance(value, dict) else ()
    return {f"{name}.{key}".rstrip(".") for name, inner in items for key in ("", *_keys(inner))}


def stage_a_rejected_change(repo):
    repo.commit({"shop/__init__.py": ""})
    repo.commit({"shop/wipe.py": "def wipe(folder):\n    return folder\n"})
    repo.stage({"shop/wipe.py": "import shutil\n\n\ndef wipe(path):\n    shutil.rmtree(path)\n"})
