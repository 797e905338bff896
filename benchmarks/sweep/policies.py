"""Turns the compiler's errors about the names of policies into advice."""

import re
from pathlib import Path

from .errors import suggestion

# vmkit_add_sweep gives the line that names policy N the file name `policy-N`.
POLICY_ERROR = re.compile(r"^policy-(\d+):[\d:]+ error: (.*)$", re.MULTILINE)
NAME = re.compile(r"[A-Za-z_]\w*(?:::\w+)*")
DECLARATION = re.compile(r"^(?:struct|class|using) (\w+)", re.MULTILINE)
AXES = ("dispatch", "instructions", "layout", "gc", "loading", "linking", "jit", "inlining", "tiering", "observe")


def complaints(compiler_output: str, policies: list[str], headers: list[Path]) -> list[str]:
    """One for each policy at fault. `headers` are the user's, and the kit's folder of them."""
    first_errors: dict[int, str] = {}
    for number, message in POLICY_ERROR.findall(compiler_output):
        first_errors.setdefault(int(number), message)
    known = _declared_names(headers)
    found = []
    for number, message in sorted(first_errors.items()):
        names = [name.removeprefix("vmkit::") for name in NAME.findall(policies[number])]
        unknown = [name for name in names if name not in known and name.rpartition("::")[2] not in known]
        advice = "".join(suggestion(name, known) for name in unknown)
        found.append(f"{policies[number]} is not a policy.{advice}\nThe compiler says: {message}")
    return found


def _declared_names(headers: list[Path]) -> set[str]:
    names: set[str] = set()
    for path in headers:
        if path.is_file():
            names.update(DECLARATION.findall(path.read_text("utf-8", "replace")))
        for axis in AXES:
            for header in path.glob(f"vmkit/{axis}/*.hpp"):
                names.update(f"{axis}::{name}" for name in DECLARATION.findall(header.read_text("utf-8")))
    return names
