"""The flags of the commands that judge changes, and the exit status that follows from them."""

import argparse
from collections.abc import Callable, Iterable
from typing import get_args

from tiergate.config.model import CONFIG_FILE, Profile
from tiergate.model import Decision, Verdict

_FAILING = {
    "reject": (Decision.REJECT,),
    "review": (Decision.REJECT, Decision.REVIEW),
    "never": (),
}


def add_config_arguments(add: Callable[..., object]) -> None:
    add("--profile", choices=get_args(Profile), help="override the config's profile")
    add("--config", metavar="FILE", help=f"use FILE in place of {CONFIG_FILE}")


def add_judging_arguments(add: Callable[..., object], *, fail_on: str) -> None:
    add_config_arguments(add)
    add(
        "--fail-on",
        choices=tuple(_FAILING),
        default=fail_on,
        help=f"the mildest decision that exits 1 (default: {fail_on})",
    )


def exit_status(arguments: argparse.Namespace, verdicts: Iterable[Verdict]) -> int:
    return int(any(verdict.decision in _FAILING[arguments.fail_on] for verdict in verdicts))
