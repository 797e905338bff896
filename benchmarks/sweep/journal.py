"""The append-only file of everything that was measured in one folder. docs/policies/sweeps.md describes its format."""

import fcntl
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any, BinaryIO

from .errors import TIMED_OUT, BadInput
from .records import Conditions, Plan, Problem, Sample

FILE_NAME = "journal.jsonl"
FORMAT = "vmkit-sweep-journal"
VERSION = 1
HEADER = json.dumps({"format": FORMAT, "version": VERSION}).encode() + b"\n"


class History:
    """What a journal's records add up to, at the end of run `last_run` or of the file."""

    def __init__(self, path: Path, last_run: int | None = None) -> None:
        self.runs = 0
        self.unreadable_lines = 0
        self.plan: Plan | None = None
        self.smallest_heaps: dict[str, int] = {}
        self._samples: dict[str, dict[int, Sample]] = {}
        self._failures: dict[str, tuple[Problem, float]] = {}
        with path.open("rb") as file:
            _check_header(path, file.readline())
            for line in file:
                try:
                    record = json.loads(line)
                    if record["kind"] == "run" and self.runs == last_run:
                        break
                    self._apply(record)
                except (ValueError, KeyError, TypeError):  # Torn by a crash. What it held is measured again.
                    self.unreadable_lines += 1

    def samples(self, key: str, repeat: int) -> list[Sample]:
        return [sample for number, sample in sorted(self._samples.get(key, {}).items()) if number < repeat]

    def problem(self, key: str, timeout: float) -> Problem | None:
        """A failure stands, so that running again does not hide a rare crash. A longer limit lifts a time-out."""
        problem, limit = self._failures.get(key, (None, 0))
        return None if problem and problem.status == TIMED_OUT and timeout > limit else problem

    def keys(self) -> set[str]:
        return set(self._samples)

    def _apply(self, record: dict[str, Any]) -> None:
        match record["kind"]:
            case "run":
                self.runs += 1
                if record["fresh"]:
                    self.plan, self.smallest_heaps, self._samples, self._failures = None, {}, {}, {}
            case "plan":
                self.plan = Plan.parsed(record["plan"])
            case "sample":
                conditions = Conditions(**record["conditions"]) if record.get("conditions") else None
                sample = Sample(**record["sample"], conditions=conditions)
                self._samples.setdefault(record["key"], {})[sample.round] = sample
            case "failure":
                self._failures[record["key"]] = (Problem(**record["problem"]), record["timeout"])
            case "smallest_heap":
                self.smallest_heaps[record["key"]] = record["mib"]
            case unknown:
                raise KeyError(unknown)


class Journal(History):
    """A history that grows. Each record is on the disk before the next process starts."""

    def __init__(self, path: Path, file: BinaryIO) -> None:
        super().__init__(path)
        self._file = file
        content = path.read_bytes()
        if HEADER.startswith(content):
            file.write(HEADER[len(content):])
        elif not content.endswith(b"\n"):
            file.write(b"\n")

    def begin_run(self, fresh: bool) -> None:
        self._append(kind="run", fresh=fresh)

    def add_plan(self, plan: Plan) -> None:
        self._append(kind="plan", plan=asdict(plan))

    def add_sample(self, key: str, sample: Sample) -> None:
        fields = asdict(sample)
        conditions = fields.pop("conditions")
        self._append(kind="sample", key=key, sample=fields, conditions=conditions)

    def add_failure(self, key: str, problem: Problem, timeout: float) -> None:
        self._append(kind="failure", key=key, problem=asdict(problem), timeout=timeout)

    def add_smallest_heap(self, key: str, mib: int) -> None:
        self._append(kind="smallest_heap", key=key, mib=mib)

    def _append(self, **record: object) -> None:
        self._file.write(json.dumps(record, separators=(",", ":")).encode() + b"\n")
        self._file.flush()
        os.fsync(self._file.fileno())
        self._apply(record)


@contextmanager
def opened(folder: Path) -> Iterator[Journal]:
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / FILE_NAME
    with path.open("ab") as file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError as error:
            raise BadInput(f"another sweep is writing to {folder}") from error
        yield Journal(path, file)


def _check_header(path: Path, line: bytes) -> None:
    if HEADER.startswith(line):  # Whole, or torn before anything was measured.
        return
    try:
        header = json.loads(line)
        version = header["version"] if header["format"] == FORMAT else None
    except (ValueError, KeyError, TypeError):
        version = None
    if version is None:
        raise BadInput(f"{path} is not the journal of a sweep. Choose another folder.")
    if version != VERSION:
        raise BadInput(f"{path} has format version {version}, and this vmkit reads version {VERSION}.")
