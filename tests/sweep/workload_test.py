"""A workload of the user's own, as its files are really saved."""

import tempfile
import unittest
from pathlib import Path

from sweep.errors import BadInput, Failure
from sweep.job import Job
from sweep.subjects.workload import Manifest, Workload, manifests

SOURCE = """public class Two {
    public static void main(String[] arguments) {
        System.out.print("one\\ntwo\\r\\n");
        System.err.println("iteration 1 5");
    }
}
"""


class WorkloadTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="vmkit café "))) / "two"
        self.folder.mkdir()

    def manifest(self, text: str) -> Manifest:
        (self.folder / "workload.json").write_bytes(text.encode())
        return manifests([self.folder.parent], [])[0]

    def check(self, expected: str) -> None:
        (self.folder / "Two.java").write_text(SOURCE)
        (self.folder / "expected.txt").write_bytes(expected.encode())
        subject = Workload(self.manifest('{"main": "Two"}'), 1)
        Job(subject, [], subject.expected).run(["java"], 60)

    def test_only_the_main_class_is_needed(self) -> None:
        self.assertEqual(self.manifest('\ufeff{"main": "Two"}\r\n'), Manifest(self.folder, "Two", [], [], []))

    def test_a_bad_manifest_is_named_with_its_fault(self) -> None:
        for text, fault in {
            '{"main": "Two",}': "is not JSON: .*line 1",
            "[]": '"main" names a class',
            '{"main": null}': '"main" names a class',
            '{"main": "Two", "jar": []}': "unknown key jar. Did you mean jars",
            '{"main": "Two", "jvm_args": "-ea"}': '"jvm_args" must be a list of strings',
        }.items():
            with self.subTest(text), self.assertRaisesRegex(BadInput, f"two/workload.json.*{fault}"):
                self.manifest(text)

    def test_line_ends_alone_make_no_wrong_result(self) -> None:
        self.check("\ufeffone\r\ntwo\n")
        with self.assertRaisesRegex(Failure, "line 2"):
            self.check("one\r\nthree\r\n")
