"""The rules, and all that the gate needs to know about each. It imports none of them until asked.

A rule's texts and thresholds are in `rules/<code>.yaml`, and its code in `rules/<folder>/` here:

    __init__.py   `screen(comparison)`, optional: a cheap test of whether the rule could apply
    check.py      `check(comparison, rule)`, imported only if the screen passes; and
                  `measure(comparison, findings)` if the rule contributes to evidence
    claims.py     `claims(comparison, rule, findings)` if the rule justifies other rules

A rule that judges the whole change has `check(comparison, rule, findings, evidence)` instead.
"""

from enum import Enum, auto
from importlib import import_module
from types import ModuleType
from typing import NamedTuple

from tiergate.model import Role


class Covers(Enum):
    """What a rule's findings are about, which decides where a waiver may stand."""

    PLACE = auto()
    FUNCTION = auto()  # A waived function is left out of the deltas too.
    IMPORT = auto()  # The waiver may stand at the import or at its use.
    COPY = auto()  # A new waiver may stand at either copy.
    DEPENDENCY = auto()  # The waiver stands in the manifest.
    WHOLE_CHANGE = auto()  # It is judged from the other rules' findings, and cannot be waived.


class Registration(NamedTuple):
    code: str
    folder: str
    reads: tuple[Role, ...] = (Role.SOURCE,)  # It runs only if a file of one of these changes.
    covers: Covers = Covers.PLACE
    load: float = 0  # The points in M3 of each thing that its findings count.
    evidence: str = ""  # The evidence that its `measure` adds to.
    justifies: tuple[str, ...] = ()  # Its improvement justifies these, in place of the usual.
    # What a repair may add without counting as growth: lines for each, and for each thing counted.
    repair_lines: tuple[int, int] = (0, 0)
    is_benefit: bool = True  # If false, its improvements justify nothing and lift no hard stop.

    def module(self, name: str = "") -> ModuleType:
        """Import the rule's package, or a module in it."""
        return import_module(f"tiergate.rules.{self.folder}.{name}".rstrip("."))


_ANY, _CODE = tuple(Role), (Role.SOURCE, Role.TEST)

RULES = (
    Registration("R1", "confirmation", evidence="E5"),
    Registration("R2", "parameter_checks"),
    Registration("R3", "bounded_memory"),
    Registration("R4", "allowlists"),
    Registration("R5", "dependencies", _ANY, Covers.DEPENDENCY, evidence="E2", justifies=("R7",)),
    Registration("R6", "duplication", covers=Covers.COPY, evidence="E6"),
    # The parts of a split function need types and imports.
    Registration("R7", "function_size", covers=Covers.FUNCTION, repair_lines=(30, 1)),
    Registration("R8", "coupling", covers=Covers.IMPORT, load=3, evidence="E6"),
    # A named number needs a definition, a reason and a share of a loader.
    Registration("R9", "thresholds", load=4, repair_lines=(0, 6)),
    Registration("R10", "source_text_tests", _CODE, load=3),
    Registration("HS1", "surface_without_benefit", _CODE, Covers.WHOLE_CHANGE),
    Registration("HS2", "coupling_without_decoupling", covers=Covers.WHOLE_CHANGE),
    Registration("COST", "untested_growth", covers=Covers.WHOLE_CHANGE),
)


def custom_registration(code: str) -> Registration:
    """Register a rule that the config defines. It says itself which roles it reads."""
    return Registration(code, "custom", _ANY)
