"""The stock observers and the class log under the JDK's launcher. Arguments: the build folder, Subject's classes."""

import collections
import decimal
import json
import pathlib
import re
import subprocess
import sys
import tempfile
import unittest
from typing import Any

BUILD, CLASSES = (pathlib.Path(each).resolve() for each in sys.argv[1:3])
RIVAL = 'rival "é🙂"\n\\'


class LauncherTest(unittest.TestCase):
    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory(prefix="observé ")
        self.addCleanup(scratch.cleanup)
        self.folder = pathlib.Path(scratch.name)

    def run_program(self, *command: str | pathlib.Path) -> subprocess.CompletedProcess[str]:
        return subprocess.run(command, cwd=self.folder, capture_output=True, encoding="utf-8", timeout=120)

    def java(self, jvm: str, *arguments: str | pathlib.Path) -> subprocess.CompletedProcess[str]:
        return self.run_program(BUILD / "jvms" / jvm / "java", "-cp", CLASSES, *arguments)

    def read_trace(self, path: pathlib.Path) -> Any:
        """Checks the file against the Trace Event Format."""
        entries = json.loads(path.read_text(encoding="utf-8"), parse_float=decimal.Decimal)
        slices = collections.defaultdict(list)
        for entry in entries:
            self.assertIn(entry["ph"], "MXiC")
            self.assertEqual([type(entry[key]) for key in ("name", "pid", "tid", "args")], [str, int, int, dict])
            self.assertGreaterEqual(entry["ts"], 0)
            if entry["ph"] == "C":
                self.assertEqual({type(number) for number in entry["args"].values()}, {int})
            if entry["ph"] == "X":
                self.assertGreaterEqual(entry["dur"], 0)
                slices[entry["tid"]].append((entry["ts"], entry["ts"] + entry["dur"]))
        for track in slices.values():
            open_until = []
            for start, end in sorted(track, key=lambda each: (each[0], -each[1])):
                while open_until and open_until[-1] <= start:
                    open_until.pop()
                self.assertTrue(not open_until or end <= open_until[-1], "slices overlap")
                open_until.append(end)
        self.assertEqual(entries[-1]["name"], "end")
        return entries

    def test_a_trace_has_every_kind_of_entry_after_system_exit(self) -> None:
        path = self.folder / "a trace é.json"
        ended = self.java("traced", f"-Dvmkit.trace.file={path}", "-Xmn2m", "-Xbatch", "Subject", "everything", "5")
        self.assertEqual((ended.returncode, ended.stderr), (5, ""))
        entries = self.read_trace(path)
        names = {entry["name"] for entry in entries}
        for name in ("load Subject", "verify Subject", "prepare Subject", "initialize Subject",
                     "unload Subject$Passing", "young collection", "full collection", "safepoint", "heap",
                     "deoptimize Subject::spin", "compile Subject::spin [baseline, counting]",
                     "blocked on Subject$Prize", f"end {RIVAL}"):
            self.assertIn(name, names)
        tracks = {entry["tid"]: entry["args"]["name"] for entry in entries if entry["name"] == "thread_name"}
        self.assertLessEqual({"main", "vmkit compiler", RIVAL}, set(tracks.values()))
        blocked = next(entry for entry in entries if entry["name"] == "blocked on Subject$Prize")
        self.assertEqual(tracks[blocked["tid"]], RIVAL)

    def test_code_that_does_not_fit_is_in_the_trace(self) -> None:
        flags = ("-Xcomp", "-XX:TieredStopAtLevel=1", "-XX:ReservedCodeCacheSize=1m")
        self.java("traced", *flags, "-m", "jdk.compiler/com.sun.tools.javac.Main", "--help")
        reasons = {entry["args"].get("reason") for entry in self.read_trace(*self.folder.iterdir())}
        self.assertIn("it does not fit in the code cache", reasons)

    def test_a_trace_is_named_after_its_process(self) -> None:
        self.assertEqual(self.java("traced", "Subject", "threads").returncode, 0)
        (path,) = self.folder.iterdir()
        self.assertEqual(path.name, f"vmkit-trace-{self.read_trace(path)[0]['pid']}.json")

    def test_a_trace_is_whole_after_an_exit_for_lack_of_memory(self) -> None:
        self.assertEqual(self.java("traced", "-Xmx8m", "-XX:+ExitOnOutOfMemoryError", "Subject", "fill").returncode, 3)
        self.read_trace(*self.folder.iterdir())

    def test_a_trace_that_cannot_be_opened_ends_the_start(self) -> None:
        ended = self.java("traced", "-Dvmkit.trace.file=nowhere/trace.json", "Subject", "threads")
        self.assertEqual(ended.returncode, 1)
        self.assertIn('Could not write "nowhere/trace.json" (-Dvmkit.trace.file): ', ended.stdout + ended.stderr)

    def test_a_full_disk_is_reported_once_and_the_program_goes_on(self) -> None:
        ended = self.java("traced", "-Dvmkit.trace.file=/dev/full", "Subject", "threads")
        self.assertEqual(ended.returncode, 0)
        self.assertEqual(ended.stderr.count('Could not write "/dev/full"'), 1)

    def test_instruction_counts_are_reported_at_the_end(self) -> None:
        pair = r"\nPairs\n(.+\n)* +20000 +\d+\.\d\d%  remainder<double> remainder<double>\n"
        ended = self.java("counted", "-Dvmkit.instruction_counts.ranks=500", "Subject", "instructions")
        self.assertRegex(ended.stderr, pair)
        ended = self.java("counted", "-Dvmkit.instruction_counts.file=counts", "Subject", "threads")
        self.assertEqual(ended.stderr, "")
        self.assertEqual((self.folder / "counts").read_text().count("%"), 3 * 30)

    def test_the_class_log_tells_what_the_example_does(self) -> None:
        told = self.run_program(BUILD / "bin" / "class_trace").stdout.splitlines()
        jar = BUILD / "examples" / "examples.jar"
        log = self.java("default", "-cp", jar, "-Xlog:class+load,class+init", "Greeter").stdout
        logged = re.findall(r"^\[\d+\.\d{3}s\]\[info\]\[class,(?:load|init)\] (Greeter .*)$", log, re.MULTILINE)
        told = [line.replace("loaded by 'app' from", "source:") for line in told if line != "Hello"]
        self.assertEqual(logged, told)
        phases = ["requested"] * 3 + ["source:", "verified", "prepared", "initializing"]
        phases += ["resolved"] * 3 + ["initialized"]
        self.assertEqual([line.split()[1] for line in told[:len(phases)]], phases)


unittest.main(argv=sys.argv[:1])
