"""Builds the cells that vmkit_add_sweep declared, in the build tree that declared them."""

import os
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

from . import host
from .errors import NOT_BUILT, NOT_COMPOSED, BadInput
from .policies import complaints
from .progress import Progress
from .records import Problem
from .text import shortened

STEP = re.compile(r"\[ *\d+(/\d+|%)\] ")
COLOUR = re.compile(r"\x1b\[[\d;]*[mK]")
BROKEN_RULE = re.compile(r"error: static.assert.*?vmkit: (.*?)\"?$", re.MULTILINE)
ERROR = re.compile(r"^.*(?:error:|undefined reference).*$", re.MULTILINE)
OUTER_MAKE = ("MAKEFLAGS", "MFLAGS", "MAKELEVEL")


@dataclass(frozen=True)
class Build:
    cmake: str
    tree: Path
    config: str
    generator: str
    name: str
    log: Path
    progress: Progress

    def java_of(self, target: str) -> Path:
        return self.tree / "jvms" / target / "java"

    def check_policies(self, policies: list[str], headers: list[Path]) -> None:
        """Has the compiler look up each name, which takes seconds where the cells take minutes."""
        self.progress.say("Checking the policies")
        self.log.write_text("")
        if output := self._errors_of(f"{self.name}_policies"):
            raise BadInput("\n".join(complaints(output, policies, headers)) or self._first_errors(output))

    def cells(self, targets: list[str]) -> dict[str, Problem]:
        """Builds all that can be built, and says why the others cannot."""
        self.progress.say(f"Building {len(targets)} VMs")
        if not self._errors_of(f"{self.name}_cells"):
            return {}
        if output := self._errors_of("vmkit_units"):
            raise BadInput(self._first_errors(output))
        # One by one, so that each error has an owner and a library left by an earlier build cannot pass for new.
        outputs = {target: self._errors_of(target) for target in targets}
        return {target: diagnosis(output) for target, output in outputs.items() if output}

    def _errors_of(self, target: str) -> str | None:
        """The build's output, if it fails."""
        jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL") or str(host.processors())
        command = [self.cmake, "--build", str(self.tree), "--target", target, "--parallel", jobs]
        command += ["--config", self.config] if self.config else []
        command += ["--", "-k", "0"] if "Ninja" in self.generator else ["--", "-k"]
        environment = {name: value for name, value in os.environ.items() if name not in OUTER_MAKE}
        lines = []
        with subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, env=environment, text=True, errors="replace"
        ) as child:
            for line in child.stdout or ():
                lines.append(COLOUR.sub("", line))
                if STEP.match(lines[-1]):
                    self.progress.status(lines[-1].strip())
        with self.log.open("a", encoding="utf-8") as log:
            log.writelines(lines)
        return None if child.returncode == 0 else "".join(lines) or f"cmake ended with {child.returncode}"

    def _first_errors(self, output: str) -> str:
        lines = ERROR.findall(output)[:5] or output.splitlines()[-5:]
        return "\n".join([f"the build failed. All of its output is in {self.log}", *lines])


def diagnosis(output: str) -> Problem:
    if rule := BROKEN_RULE.search(output):
        return Problem(NOT_COMPOSED, rule[1])
    error = ERROR.search(output)
    return Problem(NOT_BUILT, shortened(error[0] if error else output.strip().splitlines()[-1], 400))
