"""What a person agrees to by accepting a REVIEW, so that two commits can be compared."""

import posixpath
import re
from collections.abc import Hashable, Mapping

from tiergate.config.model import CONFIG_FILE
from tiergate.git.change import Change
from tiergate.model import Effect, Verdict

_ABOUT_A_WHOLE_FILE = ("CONFIG", "UNPARSED")
_NOTES_THAT_ASK = ("COST", "WAIVER", *_ABOUT_A_WHOLE_FILE)
_SETTINGS_FILES = (CONFIG_FILE, ".gitattributes")

Concerns = Mapping[Hashable, int]  # each with its size


def concerns_of(change: Change, verdict: Verdict) -> Concerns:
    """List all that could ask for a person, not only what decided: a graver finding hides some."""
    concerns: dict[Hashable, int] = {}
    for found in verdict.findings:
        if found.effect in (Effect.VIOLATED, Effect.WAIVED):
            concerns[found.fingerprint, found.effect] = found.amount
        elif found.effect is Effect.NOTE and found.code in _NOTES_THAT_ASK:
            wording = re.sub(r"[\d,]+", "", found.message) if found.amount else found.message
            concerns[found.code, found.path, found.symbol, wording] = found.amount
    # No rule says what is in these files, so any edit of one is new to the person.
    unread = {file.path for file in verdict.skipped}
    unread.update(found.path for found in verdict.findings if found.code in _ABOUT_A_WHOLE_FILE)
    for file in change.files:
        if file.path in unread or posixpath.basename(file.path) in _SETTINGS_FILES:
            concerns[file.path, file.new_blob] = 0
    explained = {found.code for found in verdict.findings}
    concerns.update({each.code: 0 for each in verdict.reviews if each.code not in explained})
    if "HISTORY" in verdict.reason_codes:
        concerns.update({(note.detector, note.sha): 0 for note in verdict.history})
    return concerns


def are_covered(concerns: Concerns, accepted: Concerns) -> bool:
    return all(key in accepted and size <= accepted[key] for key, size in concerns.items())
