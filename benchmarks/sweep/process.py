"""Runs one process to its end, and measures it."""

import os
import select
import shutil
import signal
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from . import host
from .errors import CRASHED, FAILED, OUT_OF_MEMORY, TIMED_OUT, BadInput, Failure
from .text import shortened

MOST_OUTPUT_MIB = 256
SIGNS_OF_A_FULL_HEAP = ("OutOfMemoryError", "Too small maximum heap", "GC triggered before VM initialization")


@dataclass(frozen=True)
class Finished:
    seconds: float
    peak_mib: float
    stdout: bytes
    stderr: str
    other_load: float  # As in `records.Conditions`.


def run(command: list[str], timeout: float) -> Finished:
    """Raises Failure unless the process exits with 0. Nothing that it started outlives it."""
    # Linux counts a parent's size into its child's peak, so the parent is GNU time, which is tiny.
    gnu_time = shutil.which("time")
    if gnu_time is None:
        raise BadInput("GNU time is missing (Debian: time). It measures peak memory.")
    with tempfile.TemporaryDirectory(prefix="vmkit-run-") as scratch:
        out, err, usage = (Path(scratch, name) for name in ("stdout", "stderr", "usage"))
        others_before = host.others_seconds()
        code, seconds = _supervise([gnu_time, "-f", "%M", "-o", str(usage), *command], out, err, timeout)
        other_load = (host.others_seconds() - others_before) / (seconds * host.processors())
        stdout, stderr = out.read_bytes(), err.read_text("utf-8", "replace")
        account = usage.read_text("utf-8", "replace") if usage.exists() else ""
    if code != 0:
        raise _explained(code, "by signal" in account, stdout[-10_000:].decode(errors="replace"), stderr)
    return Finished(seconds, int(account.split()[-1]) / 1024, stdout, stderr, other_load)


def _supervise(command: list[str], out: Path, err: Path, timeout: float) -> tuple[int, float]:
    with out.open("wb") as stdout, err.open("wb") as stderr:
        start = time.perf_counter()
        child = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=stdout, stderr=stderr, process_group=0)
    try:
        with os.fdopen(os.pidfd_open(child.pid)) as exited:
            while True:
                finished = select.select([exited], [], [], min(timeout, 1))[0]
                seconds = time.perf_counter() - start
                if out.stat().st_size + err.stat().st_size > MOST_OUTPUT_MIB << 20:
                    raise Failure(FAILED, f"printed more than {MOST_OUTPUT_MIB} MiB")
                if finished:
                    break
                if seconds >= timeout:
                    raise Failure(TIMED_OUT, f"still running after {timeout:g} s")
    finally:
        os.killpg(child.pid, signal.SIGKILL)  # Not reaped yet, so the group is still ours.
        child.wait()
    return child.returncode, seconds


def _explained(code: int, by_signal: bool, stdout: str, stderr: str) -> Failure:
    if by_signal:
        return Failure(CRASHED, "\n".join([f"ended by signal {code - 128}", *_excerpt(stdout, stderr)]))
    for line in [*stderr.splitlines(), *stdout.splitlines()]:
        if any(sign in line for sign in SIGNS_OF_A_FULL_HEAP):
            return Failure(OUT_OF_MEMORY, shortened(line.strip(), 300))
    return Failure(FAILED, "\n".join([f"exit code {code}", *_excerpt(stdout, stderr)]))


def _excerpt(stdout: str, stderr: str) -> list[str]:
    lines = [line.strip() for line in stderr.splitlines() if line.strip() and not line.startswith("iteration ")]
    thrown = next((number for number, line in enumerate(lines) if line.startswith("Exception in thread")), 0)
    lines = lines[thrown:thrown + 8] or stdout.strip().splitlines()[:8]
    return [shortened(line, 300) for line in lines]
