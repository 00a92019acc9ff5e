"""Proposes a scope from the work at hand."""

import posixpath

from tiergate.config.model import Config
from tiergate.git.change import Change
from tiergate.history.detection import open_context
from tiergate.history.log import read_log, without_bots
from tiergate.history.scope import Scope
from tiergate.history.sessions import sessions_of


def propose_scope(staged: Change, config: Config) -> list[str]:
    """Name the folders of what is staged, and of the working set of the last commit's session."""
    settings = config.history
    log = (
        read_log(staged.repository, config, staged.base, count=settings.recent_commits)
        if staged.base
        else ()
    )
    sessions = sessions_of(without_bots(log, settings), settings.session_gap_minutes)
    latest = max(sessions, key=lambda session: session[-1].time, default=())
    # A root commit holds the whole project, which is no scope.
    opening = [commit for commit in latest if commit.parents][: settings.working_set_commits]
    with open_context(config, staged.after, opening, scope=Scope(())) as context:
        paths = [file.path for commit in opening for file in context.own_work(commit)]
        paths += [file.path for file in staged.files if not context.is_bookkeeping(file.path)]
    places = {posixpath.dirname(path) or path for path in paths}
    return sorted(p for p in places if not any(p.startswith(f"{other}/") for other in places))
