"""Finds the config that applies. A change is judged by the config as it was before the change."""

import os
from functools import partial
from typing import get_args

from tiergate.config.catalog import default_config
from tiergate.config.globs import matches
from tiergate.config.model import CONFIG_FILE, Config, Profile
from tiergate.errors import ConfigError, InputError, UnreadableError
from tiergate.git.change import Change
from tiergate.git.repository import Repository
from tiergate.languages.modules import Files
from tiergate.limits import MAX_CONFIG_BYTES
from tiergate.store.cache import FactsCache
from tiergate.text import decode, read_text

__all__ = ["changes_settings", "config_at", "config_for", "default_config", "read_config"]

FilePath = str | os.PathLike[str]
_MISNAMED = (".tiergate.yml", "tiergate.yaml", "tiergate.yml")
_UNCOMMITTED = ("staged", "worktree")


def config_for(
    change: Change,
    *,
    path: FilePath | None = None,
    profile: str | None = None,
    cache: FactsCache | None = None,
) -> tuple[Config, tuple[str, ...]]:
    """Return the config that judges a change, and what its author should know about that."""
    if path is None:
        config, notes = _from_before(change, CONFIG_FILE, cache)
        notes = (*(notes or _unused_config_notes(change)), *_subfolder_notes(change, config))
    else:
        config, notes = _from_named_file(change, os.fspath(path))
    return _with_profile(config, profile), notes


def config_at(
    repository: Repository, *, path: FilePath | None = None, profile: str | None = None
) -> Config:
    """Return the config in the file named, or else in the working tree."""
    in_work_tree = os.path.join(repository.root, CONFIG_FILE)
    if path is not None:
        config = read_config(path)
    else:
        text = _read_file(in_work_tree) if os.path.lexists(in_work_tree) else None
        config = _parse(text, CONFIG_FILE)
    return _with_profile(config, profile)


def changes_settings(change: Change, name: str) -> bool:
    """Say whether a change edits a config in more than its comments and layout."""
    if not any(name in (file.old_path, file.new_path) for file in change.files):
        return False
    try:
        before, after = (_parse(_read_side(s, name), name) for s in (change.before, change.after))
    except ConfigError:
        return True
    return _without_lines(before) != _without_lines(after)


def _without_lines(config: Config) -> Config:
    """Custom rules remember where they stand in the file, which a new comment shifts."""
    custom = {code: rule._replace(line=0, pattern_lines={}) for code, rule in config.custom.items()}
    return config._replace(custom=custom)


def read_config(path: FilePath) -> Config:
    return _parse(_read_file(os.fspath(path)), os.fspath(path), compile_patterns=True)


def _from_before(
    change: Change, name: str, cache: FactsCache | None = None
) -> tuple[Config, tuple[str, ...]]:
    edited = _validate_edit(change, name)
    read = partial(_read_side, change.before, name)
    try:
        if cache and not edited and (blob := change.before.blob_id(name)):
            from tiergate.config.parse import parse_config_blob

            return parse_config_blob(blob, lambda: read() or "", name, cache), ()
        config = _parse(read(), name, compile_patterns=edited)
    except ConfigError as error:
        if not edited:
            raise ConfigError(
                f"{error}\n  Mend it in this change, which will then be judged by the defaults."
            ) from None
        return default_config(), (
            f"{name} was broken before this change, so the defaults judged it. "
            "The edit applies from the next change.",
        )
    note = f"The edit of {name} applies from the next change, not to this one."
    return config, (note,) if edited else ()


def _from_named_file(change: Change, path: str) -> tuple[Config, tuple[str, ...]]:
    text = _read_file(path)
    _validate_edit(change, CONFIG_FILE)
    root = os.path.realpath(change.repository.root)
    name = os.path.realpath(path).removeprefix(root + os.sep).replace(os.sep, "/")
    # Keeping the config under another name must not let a change loosen its own gate.
    rewritten = any(file.old_path == file.new_path == name for file in change.files)
    if rewritten and _read_side(change.after, name) == text:
        config, notes = _from_before(change, name)
    else:
        config, notes = _parse(text, path), ()
    return config._replace(file=name), notes


def _validate_edit(change: Change, name: str) -> bool:
    """Say whether the change edits the config, and refuse an edit that leaves it invalid."""
    edited = any(name in (file.old_path, file.new_path) for file in change.files)
    if edited:
        _parse(_read_side(change.after, name), name, compile_patterns=True)
    return edited


def _unused_config_notes(change: Change) -> tuple[str, ...]:
    """Explain why a config that the user can see in the working tree had no effect."""
    if change.kind not in _UNCOMMITTED or change.before.is_file(CONFIG_FILE):
        return ()
    path = os.path.join(change.repository.root, CONFIG_FILE)
    if os.path.islink(path):
        return (f"{CONFIG_FILE} is a link, which is not followed. Name its target with --config.",)
    if os.path.exists(path):
        return (f"{CONFIG_FILE} applies once it is committed. Try it now with --config.",)
    return tuple(
        f"{name} is not read. Rename it to {CONFIG_FILE}."
        for name in _MISNAMED
        if os.path.exists(os.path.join(change.repository.root, name))
    )


def _subfolder_notes(change: Change, config: Config) -> list[str]:
    """Only the root's config is read, so name each other one that stands above a changed file."""
    folders = set()
    for file in change.files:
        folder = file.new_path or ""
        while (folder := folder.rpartition("/")[0]) and folder not in folders:
            folders.add(folder)

    def exists(path: str) -> bool:
        on_disk = os.path.join(change.repository.root, path)
        return change.after.is_file(path) or (
            change.kind in _UNCOMMITTED and os.path.isfile(on_disk)
        )

    return [
        f"{path} is not read. Move its settings to `overrides` in the {CONFIG_FILE} at the root, "
        f"with `paths: [{folder}/**]`."
        for folder in sorted(folders)
        if exists(path := f"{folder}/{CONFIG_FILE}") and not matches(path, config.exclude)
    ]


def _with_profile(config: Config, name: str | None) -> Config:
    if name is None:
        return config
    for profile in get_args(Profile):
        if profile == name:
            return config._replace(profile=profile)
    raise ConfigError(f"there is no profile {name!r}. Use {' or '.join(get_args(Profile))}.")


def _parse(text: str | None, name: str, *, compile_patterns: bool = False) -> Config:
    """Patterns are otherwise compiled when a changed file needs them, since that loads ast-grep."""
    if text is None:
        return default_config()
    from tiergate.config.parse import parse_config  # most repositories have no config

    config = parse_config(text, name)
    if compile_patterns and config.custom:
        from tiergate.config.patterns import check_patterns

        check_patterns(config)
    return config


def _read_side(files: Files, name: str) -> str | None:
    try:
        raw = files.read(name)
    except UnreadableError as error:
        raise ConfigError(f"cannot read {name}: {error}") from error
    if raw is not None and len(raw) > MAX_CONFIG_BYTES:
        raise ConfigError(f"{name} is over the limit of {MAX_CONFIG_BYTES:,} bytes. Shorten it.")
    return None if raw is None else decode(raw)


def _read_file(path: str) -> str:
    try:
        return read_text(path, MAX_CONFIG_BYTES)
    except InputError as error:
        raise ConfigError(str(error)) from error
