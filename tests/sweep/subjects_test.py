"""The user's methods and programs, on HotSpot."""

import tempfile
import unittest
import zipfile
from pathlib import Path

from sweep import vm_log
from sweep.compiling import compiled
from sweep.errors import WRONG_RESULT, BadInput, Failure
from sweep.job import Job, rehearsed
from sweep.subjects.class_path import ClassPath
from sweep.subjects.method import Method, Timing
from sweep.subjects.program import executable_jar, main_class
from sweep.subjects.subject import Reading
from sweep.vms import Vm

HOTSPOT = Vm("HotSpot", ["java"])
SOURCE = """package shop;
public class Till {
    static int calls;
    static int[] pair(int n, String text) { return new int[] {n, text.length() + Integer.getInteger("bias", 0)}; }
    static int[] pair(String first, String second) { return null; }
    public static int count() { return ++calls; }
    public static void nothing() {}
    private static int hidden() { return 1; }
    public int own() { return 1; }
    public static long copy(String folder, String file) throws Exception {
        String text = java.nio.file.Files.readString(java.nio.file.Path.of(folder, "prices"));
        return java.nio.file.Files.writeString(java.nio.file.Path.of(file), text + System.nanoTime()).getNameCount();
    }
    /** Each call takes half as long as the one before, but at least `last` milliseconds. */
    static int nap(int first, int last) throws Exception {
        Thread.sleep(Math.max(last, first >> calls++));
        return 0;
    }
    public static class Drawer {}
    public static void main(String[] words) { System.out.print(words[0]); System.gc(); System.out.print('!'); }
}
""".replace("\n", "\r\n")


class SubjectsTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="vmkit café ")))
        self.source = self.folder / "Till.java"
        self.source.write_text(SOURCE)

    def method(self, *words: str) -> Method:
        return Method(list(words), ClassPath([self.source]), Timing(0.01, 0.01, 0.05), checked=True)

    def test_a_methods_result_is_compared(self) -> None:
        job = rehearsed(self.method("shop.Till::pair", "-7", 'é "'), [], HOTSPOT, 60, checked=True)
        self.assertEqual(job.expected, b"[-7, 3]")
        self.assertGreaterEqual(len(job.run(["java"], 60).reading.curve), 2)
        with self.assertRaisesRegex(Failure, r"expected '\[-7, 3\]', got '\[-7, 4\]'") as caught:
            job.run(["java", "-Dbias=1"], 60)
        self.assertEqual(caught.exception.status, WRONG_RESULT)

    def test_warm_up_outlasts_its_least_until_times_are_steady_or_the_limit(self) -> None:
        def reading(most_warm_up: float) -> Reading:
            timing = Timing(0.01, 0.01, most_warm_up)
            nap = Method(["shop.Till.nap", "320", "40"], ClassPath([self.source]), timing, checked=True)
            return Job(nap, [], None).run(["java"], 300).reading

        patient = reading(200)
        self.assertFalse(patient.ran_out_of_warm_up)
        self.assertGreater(len(patient.curve), 3)
        self.assertTrue(reading(0.4).ran_out_of_warm_up)

    def test_a_folder_that_is_read_is_an_input_and_a_file_that_is_written_is_not(self) -> None:
        def fingerprint() -> str:
            copy = self.method("shop.Till.copy", str(self.folder), str(self.folder / "receipt"))
            return rehearsed(copy, [], HOTSPOT, 60, checked=False).fingerprint()

        (self.folder / "prices").write_text("1")
        first = fingerprint()
        self.assertEqual(fingerprint(), first)
        (self.folder / "prices").write_text("20")
        self.assertNotEqual(fingerprint(), first)

    def test_mistakes_are_named(self) -> None:
        for words, message in {
            "shop.Til.count": r"no class shop.Til .* Did you mean shop.Till\b",
            "Till.count": "Did you mean shop.Till",
            "shop.Till.cuont": "Did you mean count",
            "shop.Till.count 3": r"takes \(\), and is given \(3\)",
            "shop.Till.nothing": "returns nothing",
            "shop.Till.hidden": "is private",
            "shop.Till.own": "is not static",
            "count": "write Class.method",
            "shop.Till.count": "does not repeat its result.* 1, then 2",
        }.items():
            with self.subTest(words), self.assertRaisesRegex(BadInput, message):
                rehearsed(self.method(*words.split()), [], HOTSPOT, 60, checked=True)
        with self.assertRaisesRegex(BadInput, "has no public static void main"):
            main_class("shop.Till.Drawer", [], ClassPath([self.source]))
        with self.assertRaisesRegex(BadInput, "Did you mean Till.java"):
            ClassPath([self.folder / "Til.java"])

    def test_a_jar_and_the_jar_that_it_links(self) -> None:
        app, library = self.folder / "my app.jar", self.folder / "library.jar"
        with zipfile.ZipFile(app, "w") as jar:
            jar.writestr("META-INF/MANIFEST.MF", "Main-Class: shop.T\r\n ill\r\nClass-Path: library.jar\r\n\r\n")
        with zipfile.ZipFile(library, "w") as jar:
            jar.write(compiled([self.source]) / "shop/Till.class", "shop/Till.class")
        program = executable_jar(app, ["no line break"])
        outcome = Job(program, vm_log.FLAGS, b"no line break!").run(["java"], 60)
        self.assertEqual([pause.kind for pause in outcome.log.pauses], ["Full"])
        self.assertIsNotNone(outcome.log.compiler_seconds)

        with zipfile.ZipFile(library, "a") as jar:
            jar.writestr("prices.txt", "1")
        self.assertNotEqual(executable_jar(app, ["no line break"]).fingerprint, program.fingerprint)
        with self.assertRaisesRegex(BadInput, "names no Main-Class"):
            executable_jar(library, [])
