"""Runs the tool in this process, in a folder with a space and an accent in its name."""

import contextlib
import io
import json
import os
import shlex
import shutil
import tempfile
import unittest
from pathlib import Path
from typing import Any
from unittest import mock

from sweep import commands, host
from sweep.reports import page


class SweepTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="vmkit café ")))
        self.output = self.folder / "out"
        self.journal = self.output / "journal.jsonl"
        self.java = Path(shutil.copy(Path(__file__).with_name("mock_java"), self.folder / "java"))
        self._calls = self.folder / "calls"
        self._calls.touch()
        self.enterContext(mock.patch.dict(os.environ, MOCK_CALLS=str(self._calls), MOCK_RUNNER=str(os.getpid())))
        self.page = self.enterContext(mock.patch.object(page, "as_html", return_value=""))  # Drawing takes seconds.
        self.others_seconds = self.enterContext(mock.patch.object(host, "others_seconds", return_value=0))  # Idle.

    def tool(self, *arguments: str, code: int = 0) -> str:
        """All that it prints."""
        printed = io.StringIO()
        with contextlib.redirect_stdout(printed), contextlib.redirect_stderr(printed):
            actual = commands.main(list(arguments))
        self.assertEqual(actual, code, printed.getvalue())
        return printed.getvalue()

    def sweep(self, vms: dict[str, str], *options: str, code: int = 0, iterations: int | None = 3) -> str:
        """Of mock VMs, each given by its name and its flags."""
        java = shlex.quote(str(self.java))
        arguments = ["run", "--workload=sieve", "--repeat=4", f"--output={self.output}"]
        arguments += [f"--iterations={iterations}"] if iterations else []
        for name, flags in vms.items():
            arguments += [f"--name={name}", f"--vm={java} {shlex.quote(f'-Dname={name}')} {flags}"]
        return self.tool(*arguments, f"--reference={java} -Dname=reference", *options, code=code)

    def calls(self) -> list[str]:
        """The name and the iterations of each mock process so far."""
        return self._calls.read_text().splitlines()

    def results(self) -> Any:
        return json.loads((self.output / "results.json").read_text())

    def rows(self) -> dict[str, Any]:
        return {row["vm"]: row for row in self.results()["rows"]}
