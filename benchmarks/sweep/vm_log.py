"""Reads what vmkit and HotSpot say about their collectors and compilers, on the program's own stdout."""

import re
from dataclasses import dataclass

FLAGS = ["-Xlog:gc", "-XX:+CITime"]

# A line of the log is one write, which may land in the middle of one of the program's lines.
LOG_LINE = re.compile(rb"\[\d+[.,]\d+s\]\[(?:info *\]\[gc|warning *\]\[)[\w, ]*\] .*\n")
PAUSE = re.compile(rb"GC\(\d+\) Pause (\w+).* (\d+[.,]\d+)ms$", re.MULTILINE)

# How each VM's account of its compilers begins, the total in it, and that total's unit in seconds.
COMPILER_ACCOUNTS = [
    (b"\nIndividual compiler times (for", re.compile(rb"Total compilation time *: *(\d+[.,]\d+) s"), 1.0),
    (b"        ms      runs  pass\n", re.compile(rb"All compilers took (\d+) ms"), 1e-3),
]


@dataclass(frozen=True)
class Pause:
    kind: str
    milliseconds: float


@dataclass(frozen=True)
class Log:
    program_output: bytes
    pauses: list[Pause]
    compiler_seconds: float | None  # None from a VM with no compiler.


def pauses_in(log: bytes) -> list[Pause]:
    return [Pause(kind.decode(), _number(length)) for kind, length in PAUSE.findall(log)]


def separated(stdout: bytes) -> Log:
    pauses = pauses_in(b"".join(LOG_LINE.findall(stdout)))
    output = LOG_LINE.sub(b"", stdout)
    for heading, total, unit in COMPILER_ACCOUNTS:
        before, found, account = output.rpartition(heading)
        if found and (match := total.search(account)):
            return Log(before, pauses, _number(match[1]) * unit)
    return Log(output, pauses, None)


def _number(digits: bytes) -> float:
    return float(digits.replace(b",", b"."))  # HotSpot writes the locale's decimal mark.
