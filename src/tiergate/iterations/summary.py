"""The report: figures and advice for each agent, and for all of them together."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from tiergate.iterations.advice import advise
from tiergate.iterations.metrics import Figures, grouped, measure
from tiergate.iterations.model import Session

SCHEMA_VERSION = 1


@dataclass(frozen=True)
class IterationReport:
    agents: dict[str, Figures]
    summary: Figures
    filters: Mapping[str, str | float]

    def as_dict(self) -> dict[str, Any]:
        """Return what `--format json` prints."""
        return {
            "schema_version": SCHEMA_VERSION,
            "filters": dict(self.filters),
            "agents": [{"agent_id": name, **_plain(each)} for name, each in self.agents.items()],
            "summary": {"total_agents": len(self.agents), **_plain(self.summary)},
        }


def summarise(sessions: Sequence[Session], filters: Mapping[str, str | float]) -> IterationReport:
    by_agent = grouped(sessions, lambda session: session.agent)
    agents = {name: measure(own) for name, own in by_agent.items()}
    return IterationReport(agents, measure(sessions), filters)


def _plain(figures: Figures) -> dict[str, Any]:
    plain = asdict(figures) | {"advice": [asdict(advice) for advice in advise(figures)]}
    if figures.iteration_metrics is None:
        del plain["iteration_metrics"]
    return plain
