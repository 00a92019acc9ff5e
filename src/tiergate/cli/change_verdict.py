"""What `tiergate check` does with one change: the gate, history's advice and the record."""

import argparse

from tiergate.cli.output import progress_bar
from tiergate.config.load import config_for
from tiergate.gate.judge import cached_config_for, judge
from tiergate.git.change import Change
from tiergate.history.hook import advise
from tiergate.model import Supplied, Verdict


def judge_change(change: Change, supplied: Supplied, arguments: argparse.Namespace) -> Verdict:
    if arguments.config is not None or arguments.no_cache:
        config, notes = config_for(change, path=arguments.config, profile=arguments.profile)
    else:
        config, notes = cached_config_for(change, arguments.profile)
    progress = progress_bar("Indexing")
    verdict = judge(change, config, supplied, use_cache=not arguments.no_cache, progress=progress)
    verdict = verdict._replace(notes=(*notes, *verdict.notes))
    verdict = advise(change, config, verdict, scope=tuple(arguments.scope))
    if change.kind in ("staged", "worktree") and not arguments.no_record:
        from tiergate.iterations.auto import record

        verdict = record(change, config, verdict, agent=arguments.agent)
    return verdict
