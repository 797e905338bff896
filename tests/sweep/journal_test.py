"""What survives from one run of the tool to the next."""

import re
import shutil
import subprocess
from pathlib import Path

from fixture import SweepTest

from sweep import journal

VMS = {"a": "", "b": ""}


class JournalTest(SweepTest):
    def timed_calls(self) -> int:
        return sum(call.endswith(" 3") for call in self.calls())

    def test_an_interrupted_sweep_reports_and_resumes(self) -> None:
        vms, reference = dict.fromkeys("ab", "-Dinterrupts=11"), f"--reference='{self.java}' -Dinterrupts=11"
        self.assertIn("unfinished", self.sweep(vms, reference, code=130))
        self.assertEqual(sum(row["processes"] for row in self.rows().values()), 7)
        self.sweep(vms, reference)
        self.assertEqual([row["processes"] for row in self.rows().values()], [4, 4, 4])
        self.assertEqual((self.timed_calls(), self.results()["notes"]), (12 + 1, []))

    def test_an_interrupted_fresh_sweep_says_how_to_resume(self) -> None:
        self.assertIn("leave out --fresh", self.sweep({"a": "-Dinterrupts=1"}, "--fresh", code=130))

    def test_only_a_torn_line_is_measured_again(self) -> None:
        self.sweep(VMS)
        torn = self.journal.read_bytes()[:-40]
        self.journal.write_bytes(torn)
        for _ in range(2):
            self.assertIn("torn", self.sweep(VMS))
            self.assertEqual(self.timed_calls(), 12 + 1)
        self.assertTrue(self.journal.read_bytes().startswith(torn))

    def test_a_torn_header(self) -> None:
        self.output.mkdir()
        self.journal.write_bytes(journal.HEADER[:9])
        self.sweep(VMS)
        self.tool("report", str(self.output))

    def test_a_change_is_measured_and_nothing_is_lost(self) -> None:
        self.sweep(VMS)
        first = self.rows()
        self.assertIn("another run", self.sweep({"a": "", "b": "-Dms=200"}))
        self.assertEqual(self.timed_calls(), 12 + 4)
        self.sweep(VMS, "--flag=-Xss4m")
        self.assertEqual(self.timed_calls(), 16 + 12)
        self.sweep(VMS)
        self.assertEqual((self.timed_calls(), self.rows()), (28, first))
        (self.folder / "libjvm.so").write_text("rebuilt")
        self.sweep(VMS)
        self.sweep(VMS, "--fresh")
        self.assertEqual(self.timed_calls(), 28 + 12 + 12)
        self.tool("report", str(self.output), "--run=1")
        self.assertEqual(self.rows(), first)

    def test_a_file_that_a_flag_names_is_an_input(self) -> None:
        agent = self.folder / "agent.jar"
        for content, calls in (("old", 12), ("old", 12), ("new", 24)):
            agent.write_text(content)
            self.sweep(VMS, f"--flag=-javaagent:{agent}=quiet")
            self.assertEqual(self.timed_calls(), calls)

    def test_a_library_that_the_vm_links_to_is_an_input(self) -> None:
        def link(name: str, source: str, *flags: str) -> None:
            command = ["c++", "-shared", "-o", str(self.folder / name), "-xc++", "-", *flags]
            subprocess.run(command, input=source.encode(), check=True)

        link("libpolicy.so", "int limit = 1;")
        link("libjvm.so", "", f"-L{self.folder}", "-Wl,-rpath,$ORIGIN,--no-as-needed", "-lpolicy")
        self.sweep(VMS)
        link("libpolicy.so", "int limit = 2;")
        self.sweep(VMS)
        self.assertEqual(self.timed_calls(), 12 + 12)

    def test_a_failure_is_not_forgotten(self) -> None:
        for _ in range(2):
            self.sweep({"a": "", "b": "-Ddoes=crash"})
            self.assertEqual((self.rows()["b"]["status"], self.calls().count("b 1")), ("failed", 1))

    def test_other_files_are_refused_and_left_alone(self) -> None:
        self.output.mkdir()
        for content, message in (
            (b"my notes", "not the journal of a sweep"),
            (b'{"format": "vmkit-sweep-journal", "version": 2}\n', "format version 2"),
        ):
            self.journal.write_bytes(content)
            self.assertIn(message, self.sweep(VMS, code=2))
            self.assertEqual(self.journal.read_bytes(), content)

    def test_one_sweep_at_a_time(self) -> None:
        with journal.opened(self.output):
            self.assertIn("another sweep", self.sweep(VMS, code=2))

    def test_a_journal_with_no_conditions_resumes(self) -> None:
        self.sweep(VMS, "--repeat=2", iterations=None)
        calls_before = self.calls().count("a 15")
        self.journal.write_text(re.sub(r',"conditions":\{.*?\}', "", self.journal.read_text()))
        first = self.rows()["a"]["samples"]
        self.sweep(VMS, iterations=None)
        self.assertEqual(self.calls().count("a 15"), calls_before + 2)
        self.assertEqual(self.rows()["a"]["samples"][:2], [dict(sample, conditions=None) for sample in first])

    def test_version_1_opens(self) -> None:
        self.output.mkdir()
        shutil.copy(Path(__file__).with_name("journal-1.jsonl"), self.journal)
        self.tool("report", str(self.output))
        rows = self.rows()
        self.assertEqual([row["status"] for row in rows.values()], ["ok", "out of memory", "wrong result", "ok"])
        self.assertEqual((rows["a"]["heap_mib"], rows["a"]["processes"], self.results()["notes"]), (10, 2, []))
        self.assertAlmostEqual(rows["a"]["to_reference"], 2, delta=0.05)
