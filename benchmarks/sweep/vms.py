"""The virtual machines that a sweep compares."""

import os
import re
import shlex
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

from . import process
from .digests import digest
from .errors import BadInput, Failure
from .inputs import Inputs
from .records import Problem

SECONDS_TO_START = 120


@dataclass(frozen=True)
class Vm:
    name: str
    command: list[str]
    version: str = ""
    fingerprint: str = ""
    problem: Problem | None = None  # Why there is nothing to run.


def words_of(command: str) -> list[str]:
    try:
        words = shlex.split(command)
    except ValueError as error:
        raise BadInput(f"cannot split {command} into words: {error}") from error
    if not words:
        raise BadInput("a command or a subject is empty")
    return words


def default_name(command: list[str]) -> str:
    """The folder that tells this `java` from others, and the flags."""
    program = Path(command[0])
    folder = program.parent.parent if program.parent.name == "bin" else program.parent
    return " ".join([(program.name == "java" and folder.name) or program.name, *command[1:]])


def distinct(names: list[str]) -> list[str]:
    """The names, with a number after each that repeats an earlier one."""
    taken: list[str] = []
    for name in names:
        candidates = [name, *(f"{name} #{number}" for number in range(2, len(names) + 1))]
        taken.append(next(candidate for candidate in candidates if candidate not in taken))
    return taken


def examined(name: str, command: list[str]) -> Vm:
    if shutil.which(command[0]) is None:
        raise BadInput(f"{command[0]} is not a program. In a command, put quotes around a path with spaces.")
    inputs = Inputs(_parts(command))
    try:
        version = process.run([*command, "-version"], SECONDS_TO_START).stderr.strip()
    except Failure as failure:
        return Vm(name, command, problem=Problem(failure.status, f"on -version: {failure}"))
    return Vm(name, command, version, digest(name, command, version, inputs.fingerprint()))


def _parts(command: list[str]) -> list[str]:
    """The words of a command, the programs among them, their libjvm.so, and what that links to."""
    programs = [os.path.realpath(found) for word in command if (found := shutil.which(word))]
    folders = [word.removeprefix("-XXaltjvm=") for word in command if word.startswith("-XXaltjvm=")]
    folders += [os.path.join(os.path.dirname(program), to) for program in programs for to in (".", "../lib/server")]
    libraries = [path for folder in folders if os.path.isfile(path := os.path.join(folder, "libjvm.so"))]
    return [*command, *programs, *libraries, *(path for library in libraries for path in _linked_to(library))]


def _linked_to(library: str) -> list[str]:
    """A user's policy may lie in a shared library, and change while libjvm.so stays the same."""
    listing = subprocess.run(["ldd", library], capture_output=True, check=False).stdout
    return re.findall(r"=> (.*) \(0x", os.fsdecode(listing))
