"""What causes most of a replay's rejections, and the setting that would change that."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tiergate.model import Decision, Replay, Verdict

_MAX_CAUSES = 3
_MOST = 2 / 3  # A folder is named if it holds this share of what its rule does.


@dataclass(frozen=True)
class RejectionCause:
    code: str
    title: str
    folder: str  # empty for the whole repository
    rejected: int  # the commits in which the rule blocks in that folder
    turned: int  # those of them that `config` alone turns to REVIEW
    config: str


@dataclass(frozen=True)
class AdoptionAdvice:
    rejected: int
    causes: list[RejectionCause]  # the one whose setting turns most commits comes first
    turned: int  # by `config`, which joins the settings of the causes
    config: str


class _Block(NamedTuple):
    """A rule that blocks at a path. As a setting, the rule lowered to review in that folder."""

    code: str
    path: str

    def covers(self, other: "_Block") -> bool:
        is_within = not self.path or other.path.startswith(f"{self.path}/")
        return self.code == other.code and is_within


def advise(replay: Replay) -> AdoptionAdvice:
    verdicts = [commit.verdict for commit in replay.commits if commit.verdict]
    rejected = [verdict for verdict in verdicts if verdict.decision is Decision.REJECT]
    commits = [set(_blocks(verdict)) for verdict in rejected]
    findings = [found for verdict in rejected for found in verdict.findings if found.blocking]
    titles = {found.code: found.title for found in findings}
    raised = {found.code for found in findings if found.severity}

    def cause(setting: _Block) -> RejectionCause:
        involved = sum(any(map(setting.covers, blocks)) for blocks in commits)
        turned, config = _turned([setting], commits), _config([setting], raised)
        return RejectionCause(
            setting.code, titles[setting.code], setting.path, involved, turned, config
        )

    codes = titles.keys() & {block.code for blocks in commits for block in blocks}
    causes = [cause(_Block(code, _main_folder(code, commits))) for code in codes]
    causes.sort(key=lambda each: (-each.turned, -each.rejected, each.code))
    settings = [_Block(each.code, each.folder) for each in causes[:_MAX_CAUSES]]
    turned = _turned(settings, commits)
    for setting in settings[::-1]:  # Offer no setting that would loosen the gate for nothing.
        if _turned([other for other in settings if other != setting], commits) == turned:
            settings.remove(setting)
    return AdoptionAdvice(len(rejected), causes[:_MAX_CAUSES], turned, _config(settings, raised))


def _blocks(verdict: Verdict) -> Iterator[_Block]:
    for found in verdict.findings:
        ends_with_r1 = found.critical and found.code == "R4" and not found.severity
        if found.blocking and not ends_with_r1:  # An action is critical only under both rules.
            yield _Block(found.code, found.path)
    if verdict.profile == "strict":  # Evidence rejects there, and has no severity to lower.
        yield from (_Block(code, "") for code, found in verdict.evidence.items() if found.worse)


def _turned(settings: Sequence[_Block], commits: Iterable[set[_Block]]) -> int:
    return sum(
        all(any(setting.covers(block) for setting in settings) for block in blocks)
        for blocks in commits
        if blocks
    )


def _main_folder(code: str, commits: Sequence[set[_Block]]) -> str:
    """The deepest folder with most of the rule's rejections, and most of those it alone causes."""
    involved = [blocks for blocks in commits if any(block.code == code for block in blocks)]
    alone = [blocks for blocks in involved if all(block.code == code for block in blocks)]
    folders = _holding_most(code, involved) & _holding_most(code, alone or involved)
    return max(folders, key=len, default="")


def _holding_most(code: str, commits: Sequence[set[_Block]]) -> set[str]:
    held: Counter[str] = Counter()
    for blocks in commits:
        held.update(set.intersection(*(_folders(b.path) for b in blocks if b.code == code)))
    return {folder for folder, count in held.items() if count >= _MOST * len(commits)}


def _folders(path: str) -> set[str]:
    return {path[:position] for position, character in enumerate(path) if character == "/"}


def _config(settings: Sequence[_Block], raised: set[str]) -> str:
    """What an override may have raised, only a later override is sure to lower."""
    rules, overrides = [], []
    for code, folder in settings:
        lowered = f"{code}: {{severity: review}}"
        if folder or code in raised:
            overrides += [f"  - paths: [{_glob(folder)}]", f"    rules: {{{lowered}}}"]
        else:
            rules.append(f"  {lowered}")
    sections = (("rules", rules), ("overrides", overrides))
    return "".join("\n".join([f"{key}:", *lines, ""]) for key, lines in sections if lines)


def _glob(folder: str) -> str:
    """Write a glob of all that a folder holds, as YAML. `?` stands for what no glob can spell."""
    escaped = re.sub(r"[*?\[{]|^!", r"\\\g<0>", folder.replace("\\", "\0"))
    glob = "".join(character if character.isprintable() else "?" for character in escaped)
    return json.dumps(f"{glob}/**".lstrip("/"), ensure_ascii=False)
