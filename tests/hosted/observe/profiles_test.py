"""The CPU and allocation profiles of real runs. Arguments: a `java` with both observers, Profiled's classes."""

import pathlib
import re
import subprocess
import sys
import tempfile
import unittest

JAVA, CLASSES = (pathlib.Path(each).absolute() for each in sys.argv[1:3])
SOURCE = (pathlib.Path(__file__).parent / "Profiled.java").read_text().splitlines()


def line_of(text: str) -> int:
    (number,) = (number for number, line in enumerate(SOURCE, 1) if text in line)
    return number


class ProfilesTest(unittest.TestCase):
    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory(prefix="profilé ")
        self.addCleanup(scratch.cleanup)
        self.folder = pathlib.Path(scratch.name)

    def java(self, *arguments: str) -> subprocess.CompletedProcess[str]:
        command = (str(JAVA), "-cp", str(CLASSES), *arguments)
        return subprocess.run(command, cwd=self.folder, capture_output=True, encoding="utf-8", timeout=120)

    def profile(self, kind: str, *arguments: str) -> dict[str, int]:
        path = self.folder / "a profile"
        ended = self.java(f"-Dvmkit.{kind}_profile.file={path}", *arguments)
        self.assertEqual((ended.returncode, ended.stderr), (0, ""))
        lines = path.read_text(encoding="utf-8").splitlines()
        for line in lines:
            self.assertRegex(line, r"^[^\s;]+(;[^\s;]+)* \d+$")
        return {stack: int(weight) for stack, weight in map(str.split, lines)}

    def assert_weight(self, profile: dict[str, int], pattern: str, expected: int, margin: int) -> None:
        weight = sum(weight for stack, weight in profile.items() if re.search(pattern, stack))
        self.assertAlmostEqual(weight, expected, delta=margin, msg=pattern)

    def test_each_line_is_charged_what_it_allocates_in_every_tier(self) -> None:
        sites = (("small", "int", 50_000 * 22 * 24), ("medium", "long", 50_000 * 496),
                 ("large", "java.lang.String", 250 * 100_016))
        for tier in ("-Xint", "-XX:TieredStopAtLevel=1", "-Xbatch"):
            with self.subTest(tier):
                profile = self.profile("allocation", tier, "-Xmn4m", "-XX:+VerifyHeap", "-Dvmkit.sampling.bytes=8192",
                                       "-Dvmkit.allocation_profile.lines=true", "Profiled", "allocate")
                for method, element, size in sites:
                    call, site = line_of(f"sink = {method}()"), line_of(f"Object {method}()") + 1
                    stack = rf"^Profiled::main:\d+;Profiled::allocate:{call};Profiled::{method}:{site};{element}\[\]$"
                    # There are 3,000 samples of each, so a tenth is more than five standard deviations.
                    self.assert_weight(profile, stack, size, size // 10)

    def test_a_deep_stack_keeps_its_newest_frames(self) -> None:
        profile = self.profile("allocation", "-Dvmkit.sampling.bytes=8192", "Profiled", "deep")
        self.assert_weight(profile, r"^\[truncated\];(Profiled::descend;){1024}byte\[\]$", (1 << 20) + 16, 8)

    def test_cpu_time_goes_to_java_and_native_code_and_not_to_blocked_threads(self) -> None:
        profile = self.profile("cpu", "-Xbatch", "-Dvmkit.sampling.milliseconds=1", "Profiled", "compute")
        self.assert_weight(profile, r"^Profiled::main;.*;Profiled::inJava;Profiled::mix$", 600_000, 200_000)
        self.assert_weight(profile, r";Profiled::inNativeCode;.*::deflateBytesBytes$", 300_000, 100_000)
        self.assert_weight(profile, r"Thread::sleep$|::read0$", 0, 30_000)

    def test_the_files_are_named_after_the_process(self) -> None:
        self.assertEqual(self.java("Profiled", "deep").returncode, 0)
        names = " ".join(sorted(path.name for path in self.folder.iterdir()))
        self.assertRegex(names, r"^vmkit-allocation-(\d+)\.collapsed vmkit-cpu-\1\.collapsed$")

    def test_a_bad_setting_ends_the_start(self) -> None:
        for setting, message in (("sampling.bytes=0", "-Dvmkit.sampling.bytes must be from 1 to"),
                                 ("sampling.milliseconds=-1", 'must be a whole number, not "-1"'),
                                 ("cpu_profile.file=nowhere/cpu", 'Could not write "nowhere/cpu"')):
            ended = self.java(f"-Dvmkit.{setting}", "Profiled", "deep")
            self.assertEqual(ended.returncode, 1)
            self.assertIn(message, ended.stdout + ended.stderr)


unittest.main(argv=sys.argv[:1])
