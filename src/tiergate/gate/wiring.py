"""Finds the edits that remove or loosen the gate in a pipeline, a hook or an agent's settings."""

import re
from collections.abc import Iterator, Sequence

from tiergate.analysis.comparison import Comparison
from tiergate.analysis.findings import finding, quoted
from tiergate.languages.manifests import read_text
from tiergate.model import Effect, Finding
from tiergate.readers.automation.documents import line_of
from tiergate.readers.automation.gate_runs import GateRun, gate_runs
from tiergate.readers.automation.steps import PULL_REQUESTS, PUSHES

_FAILS_ON = {"review": 2, "reject": 1}  # Any other value may be `never`.
_CHOOSE_WHAT_IS_JUDGED = ("config", "base", "head", "commit")
_FILTER = re.compile(r"([\w-]+): \[(.*)\]")


def loosened_wiring(comparison: Comparison, edited: Sequence[str]) -> list[Finding]:
    """Each run of the gate must be matched, for each of its events, by one that is as strict."""
    before, _ = gate_runs(comparison.change.before)
    if not before:
        return []
    after, unread = gate_runs(comparison.change.after)
    found: dict[tuple[str, str], tuple[int, list[str]]] = {}
    for old in before:
        for event in sorted(old.step.events or {"this workflow"}):
            heirs = [new for new in after if _serves(new, event) or not old.step.events]
            heirs.sort(key=lambda new: (len(_losses(old, new)), new.step.path != old.step.path))
            if not heirs:
                path = _blamed(comparison, edited, old.step.path, "tiergate")
                why = f"{path} cannot be read, so " if path in unread else ""
                found.setdefault((path, f"{why}tiergate no longer runs"), (0, []))[1].append(event)
            elif losses := _losses(old, heirs[0]):
                landmark = re.split(r":? ", losses[0])[0]
                path = _blamed(comparison, edited, heirs[0].step.path, landmark)
                text = read_text(comparison.change.after, path)
                line = line_of(text, [heirs[0].step.job, landmark])
                message = f"tiergate is loosened by {' and '.join(map(quoted, losses))}"
                found.setdefault((path, message), (line, []))
    rule = comparison.config.rules["CONFIG"]
    return [
        finding(rule, Effect.NOTE, path, line, message + _for(events))
        for (path, message), (line, events) in found.items()
    ]


def _serves(run: GateRun, event: str) -> bool:
    """What judges every pull request judges what is pushed by merging it."""
    return event in run.step.events or (event == PUSHES and PULL_REQUESTS in run.step.events)


def _for(events: Sequence[str]) -> str:
    return f" for {' or '.join(dict.fromkeys(events))}" if events else ""


def _blamed(comparison: Comparison, edited: Sequence[str], path: str, word: str) -> str:
    """A run can be loosened from another file: a script that it calls, or local settings."""
    sides = comparison.change.after, comparison.change.before
    holding = (each for each in edited if any(word in read_text(side, each) for side in sides))
    return path if path in edited else next(holding, edited[0])


def _losses(old: GateRun, new: GateRun) -> list[str]:
    limits = [limit for limit in new.limits if not any(_allows(limit, was) for was in old.limits)]
    return list(dict.fromkeys([*limits, *_looser_options(old, new)]))


def _allows(limit: str, was: str) -> bool:
    """A filter that lists all that it did before is no narrower."""
    now, then = _FILTER.fullmatch(limit), _FILTER.fullmatch(was)
    if now and then and now[1] == then[1]:
        return set(now[2].split(", ")) >= set(then[2].split(", "))
    return limit == was


def _looser_options(old: GateRun, new: GateRun) -> Iterator[str]:
    was, now = old.options, new.options
    fails_on = [options.get("fail-on", "reject") for options in (was, now)]
    if _FAILS_ON.get(fails_on[1], 0) < _FAILS_ON.get(fails_on[0], 0):
        yield f"fail-on: {fails_on[1]}"
    if now.get("profile") not in (was.get("profile"), "strict") and (
        "profile" in now or was["profile"] == "strict"
    ):
        yield f"profile: {now.get('profile', 'default')}"
    for name in _CHOOSE_WHAT_IS_JUDGED:
        if now.get(name) != was.get(name) and (name in now or name == "config"):
            yield f"{name}: {now.get(name, 'default')}"
    people = [set(re.findall(r"[\w./-]+", options.get("reviewers", ""))) for options in (was, now)]
    if people[0] and not (people[1] and people[1] <= people[0]):
        yield f"reviewers: {now.get('reviewers', 'anyone')}"
