"""What the journal stores. A change to any of these, but for `Conditions`, is a new version of its format."""

from dataclasses import dataclass, replace
from typing import Any


@dataclass(frozen=True)
class Conditions:
    """Under which a process was measured. The journal has them beside the sample, and may lack them."""

    other_load: float  # The share of the usable processors that other work took. Rounding may take it below 0.
    ran_out_of_warm_up: bool  # Its times were not yet steady when its timing began.


@dataclass(frozen=True)
class Sample:
    """One process."""

    round: int
    run: int  # Which run of the tool took it, counted from 1.
    seconds: float  # What is compared. Its subject says of what.
    process_seconds: float
    collector_seconds: float
    compiler_seconds: float | None
    peak_mib: float
    pauses: list[list[float]]  # Pairs of a length in milliseconds, to three digits, and how many had it.
    curve: list[list[float]]  # Pairs of progress and seconds, from the first call or iteration on.
    drift: float | None  # The time in the second half of the timed part, over that in the first.
    conditions: Conditions | None = None


@dataclass(frozen=True)
class Problem:
    status: str
    reason: str


@dataclass(frozen=True)
class Trial:
    """One VM on one subject at one heap size: a row of the results."""

    subject: str
    vm: str
    key: str  # A digest of everything on which its measurements depend.
    heap_multiple: float | None = None
    heap_mib: int | None = None
    smallest_heap_mib: int | None = None
    problem: Problem | None = None  # Known before any run.

    @staticmethod
    def parsed(fields: dict[str, Any]) -> "Trial":
        return replace(Trial(**fields), problem=Problem(**fields["problem"]) if fields["problem"] else None)


@dataclass(frozen=True)
class Plan:
    """What one run of the tool set out to measure."""

    title: str
    started: str
    machine: dict[str, str]
    settings: dict[str, str]
    subjects: dict[str, dict[str, str]]  # By name: `timed` and `progress`.
    vms: dict[str, dict[str, str]]  # By name: `command` and `version`.
    reference: str
    baseline: str | None
    repeat: int
    timeout: float
    trials: list[Trial]

    @staticmethod
    def parsed(fields: dict[str, Any]) -> "Plan":
        trials = [Trial.parsed(trial) for trial in fields["trials"]]
        return replace(Plan(**fields), trials=trials)
