"""A row that never settled, or that other load disturbed, gets no verdict."""

import base64
import csv
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path
from unittest import mock

from fixture import SweepTest

from sweep import doubts, host, process
from sweep.records import Conditions, Sample
from sweep.reports.page import as_html


class VerdictsTest(SweepTest):
    def verdicts(self) -> list[str | None]:
        return [row["to_reference_verdict"] for row in self.rows().values()]

    def test_a_row_whose_times_are_changing(self) -> None:
        vms = {"steady": "-Dms=200", "gaining": "-Dms=1000 -Dgain=100", "losing": "-Dgain=-20"}
        self.sweep(vms, iterations=6)
        self.assertEqual(self.verdicts(), ["slower", "unsettled", "unsettled", None])
        self.assertRegex("".join(self.results()["notes"]), r"^No verdict.*: sieve on gaining; sieve on losing\.$")

    def test_a_disturbed_reference_in_every_report(self) -> None:
        self.page.side_effect = as_html
        self.others_seconds.side_effect = lambda: 1000 * self.calls().count("reference 3")
        printed = self.sweep({"a": "-Dms=4000"}, "--workload=sieve", "--repeat=2")

        self.assertEqual([row["doubt"] for row in self.rows().values()], [None, "disturbed"])
        self.assertEqual(self.verdicts(), ["disturbed", None])
        mean = self.results()["means"][0]
        self.assertEqual((mean["to_reference_verdict"], mean["to_reference_adjusted_p"]), ("disturbed", None))
        with (self.output / "results.csv").open(encoding="utf-8", newline="") as file:
            self.assertEqual(next(csv.DictReader(file))["to_reference_verdict"], "disturbed")
        self.assertEqual(len(re.findall("no verdict +disturbed", printed)), 3)

        page = (self.output / "report.html").read_text("utf-8")
        self.assertNotIn('<td class="slower"', page)
        self.assertIn("no verdict <small>disturbed", page)
        self.assertIn(b">disturbed<", base64.b64decode(re.findall('base64,([^"]*)', page)[0]))
        self.tool("plot", str(self.output), "summary", str(self.folder / "summary.svg"))
        self.assertIn("no verdict: disturbed", (self.folder / "summary.svg").read_text("utf-8"))

    def test_a_workload_is_lengthened_until_it_settles_on_every_vm(self) -> None:
        vms = {"late": "-Dms=1000 -Dgain=50 -Dsettles=14", "early": ""}
        for repeat in (2, 4):
            self.sweep(vms, f"--repeat={repeat}", iterations=None)
        self.assertEqual([self.calls().count(f"early {count}") for count in (15, 30, 60)], [1, 1 + 4, 0])
        self.assertEqual(self.verdicts()[0], "slower")

    def test_a_workload_is_lengthened_only_so_far(self) -> None:
        self.sweep({"never": "-Dms=7000 -Dgain=100"}, iterations=None)
        self.assertEqual([self.calls().count(f"never {count}") for count in (15, 30, 60, 120)], [1, 1, 4, 0])
        self.assertEqual(self.verdicts()[0], "unsettled")

    def test_a_slow_and_endless_gain_is_unsettled(self) -> None:
        self.sweep({"creeping": "-Dms=10000 -Dgain=100"}, iterations=None)
        self.assertTrue(self.rows()["creeping"]["samples"][0]["conditions"]["ran_out_of_warm_up"])
        self.assertEqual(self.verdicts()[0], "unsettled")

    def test_a_given_count_shares_no_samples_with_a_lengthened_run(self) -> None:
        vms = {"late": "-Dms=1000 -Dgain=50 -Dsettles=14"}
        self.sweep(vms, "--repeat=2", iterations=15)
        self.sweep(vms, "--repeat=2", iterations=None)
        self.assertEqual(self.calls().count("late 30"), 1 + 2)


def sample(load: float = 0, gave_up: bool = False, drift: float = 1, seconds: float = 1) -> Sample:
    return Sample(0, 1, 1, seconds, 0, None, 1, [], [], drift, Conditions(load, gave_up))


class RulesTest(unittest.TestCase):
    def test_how_much_is_too_much(self) -> None:
        for samples, doubt in (
            ([sample(load=0.08)] * 8, None),
            ([sample(load=0.12)] * 8, "disturbed"),
            ([sample()] * 7 + [sample(load=0.8, seconds=3)], "disturbed"),
            ([sample(load=0.5, seconds=0.01)] * 2, None),
            ([sample()] * 6 + [sample(gave_up=True)] * 2, None),
            ([sample()] * 5 + [sample(gave_up=True)] * 3, "unsettled"),
            ([sample(drift=0.5), sample(drift=2)], "unsettled"),
            ([sample(drift=0.97)] * 8, None),
        ):
            with self.subTest(samples[-1]):
                self.assertEqual(doubts.doubt_about(samples), doubt)


class LoadTest(unittest.TestCase):
    def setUp(self) -> None:
        usable = os.sched_getaffinity(0)
        self.addCleanup(os.sched_setaffinity, 0, usable)
        self.processor = min(usable)
        os.sched_setaffinity(0, {self.processor})

    def test_another_process_is_load(self) -> None:
        with subprocess.Popen(["sh", "-c", "while :; do :; done"]) as other:
            try:
                self.assertGreater(process.run(["sleep", "0.5"], 60).other_load, doubts.MOST_OTHER_LOAD)
            finally:
                other.kill()

    def test_idle_time_other_processors_and_our_own_work_are_not(self) -> None:
        times = Path(self.enterContext(tempfile.TemporaryDirectory()), "stat")
        self.enterContext(mock.patch.object(host, "PROCESSOR_TIMES", times))
        self.enterContext(mock.patch("resource.getrusage", return_value=mock.Mock(ru_utime=1, ru_stime=0.5)))
        times.write_text(
            f"cpu  9 9 9 9 9 9 9 9 9 9\ncpu{self.processor} 100 100 100 900 900 100 100 100 900 900\n"
            f"cpu{self.processor + 1} 9 9 9 9 9 9 9 9 9 9\nctxt 9\n"
        )
        self.assertEqual(host.others_seconds(), 6 - 3)
