"""What the runner asks of a subject."""

from dataclasses import dataclass, field
from itertools import zip_longest
from pathlib import Path
from statistics import fmean
from typing import Protocol

from ..errors import WRONG_RESULT, Failure
from ..process import Finished
from ..text import shortened


@dataclass(frozen=True)
class Reading:
    """What a subject makes of one process. `records.py` explains the numbers."""

    result: bytes
    seconds: float
    curve: list[list[float]] = field(default_factory=list)
    drift: float | None = None
    ran_out_of_warm_up: bool = False


class Subject(Protocol):
    name: str
    words: list[str]  # The user's arguments, which may name files.
    fingerprint: str  # Changes with anything else of the subject's that could change a measurement.
    timed: str  # What its seconds are the time of.
    progress: str  # What its warm-up curve runs along.
    expected: bytes | None  # Its result, if that is known without asking the reference.

    def arguments(self, scratch: Path, brief: bool) -> list[str]:
        """For `java`. A brief run does the job once, and is not timed. `scratch` is an empty folder."""

    def read(self, finished: Finished, scratch: Path, brief: bool) -> Reading:
        """Gets a `finished` whose stdout is the program's alone. Raises Failure."""


def check_result(expected: bytes, actual: bytes) -> None:
    if expected == actual:
        return
    pairs = zip_longest(expected.splitlines(keepends=True), actual.splitlines(keepends=True), fillvalue=b"")
    number, (want, got) = next((number, pair) for number, pair in enumerate(pairs, 1) if pair[0] != pair[1])
    column = next((i for i, (left, right) in enumerate(zip(want, got)) if left != right), min(len(want), len(got)))
    start = max(0, column - 60)
    shown = [repr(shortened(line[start:start + 500].decode(errors="replace"), 120)) for line in (want, got)]
    raise Failure(WRONG_RESULT, f"line {number}: expected {shown[0]}, got {shown[1]}")


def drift_of(times: list[float]) -> float | None:
    half = len(times) // 2
    return fmean(times[-half:]) / fmean(times[:half]) if half and min(times) > 0 else None
