"""Whole sweeps of mock VMs."""

from unittest import mock

from fixture import SweepTest

from sweep.smallest_heap import smallest_heap


class RunnerTest(SweepTest):
    def test_identical_and_slower_vms(self) -> None:
        self.sweep({"first": "", "same": "", "slow": "-Dms=110", "quick": "-Dms=50"}, "--repeat=8")
        rows = self.rows()
        verdicts = [rows[name]["to_baseline_verdict"] for name in ("first", "same", "slow", "quick")]
        self.assertEqual(verdicts, [None, "no significant difference", "slower", "faster"])
        self.assertAlmostEqual(rows["slow"]["to_baseline"], 1.1, delta=0.02)
        self.assertAlmostEqual(rows["quick"]["to_reference"], 0.5, delta=0.02)
        self.assertEqual((rows["same"]["collector_seconds"], rows["same"]["compiler_seconds"]), (0.00025, 0.006))

    def test_peak_memory_is_not_the_runners(self) -> None:
        self.sweep({"a": ""}, "--repeat=1")
        self.assertLess(self.rows()["a"]["peak_mib"], 15)

    def test_warm_up_and_then_rounds_in_a_seeded_order(self) -> None:
        orders = []
        for seed in (1, 1, 2):
            self.sweep({"a": "", "b": ""}, f"--seed={seed}", "--fresh")
            orders.append(self.calls()[-15:])
        self.assertEqual(orders[0][:3], ["a 1", "b 1", "reference 1"])
        rounds = [tuple(orders[0][start:start + 3]) for start in range(3, 15, 3)]
        self.assertEqual({tuple(sorted(each)) for each in rounds}, {("a 3", "b 3", "reference 3")})
        self.assertGreater(len(set(rounds)), 1)
        self.assertEqual(orders[0], orders[1])
        self.assertNotEqual(orders[0], orders[2])

    def test_each_failure_is_a_row(self) -> None:
        self.sweep({"crash": "-Ddoes=crash", "lie": "-Ddoes=lie", "full": "-Dneeds=9 -Xmx8m", "a": "", "b": ""})
        rows = self.rows()
        statuses = [row["status"] for row in rows.values()]
        self.assertEqual(statuses, ["failed", "wrong result", "out of memory", "ok", "ok", "ok"])
        self.assertIn("exit code 3", rows["crash"]["reason"])
        self.assertEqual(rows["lie"]["reason"], r"line 1: expected '205305718032\n', got '9205305718032\n'")
        self.assertIsNone(rows["lie"]["seconds"])
        self.assertEqual((rows["b"]["baseline"], rows["b"]["processes"]), ("a", 4))

    def test_a_time_out_is_tried_again_only_with_a_longer_limit(self) -> None:
        for limit, is_tried in (("0.1", True), ("0.1", False), ("0.2", True)):
            printed = self.sweep({"a": "-Ddoes=hang"}, f"--timeout={limit}", "--repeat=1", code=1)
            self.assertEqual(self.rows()["a"]["reason"], f"still running after {limit} s")
            self.assertEqual("on a: timed out" in printed, is_tried)

    def test_unchecked_results_may_differ(self) -> None:
        self.sweep({"lie": "-Ddoes=lie"}, "--unchecked")
        self.assertEqual(self.rows()["lie"]["status"], "ok")

    def test_heaps_are_multiples_of_the_smallest_of_all(self) -> None:
        java = f"--reference='{self.java}' -Dneeds=30"
        self.sweep({"a": "-Dneeds=21", "b": "-Dneeds=40"}, "--heap=1.5", "--heap=2", "--repeat=2", java)
        found = [(row["heap_mib"], row["smallest_heap_mib"], row["status"]) for row in self.results()["rows"]]
        self.assertEqual(found[:3], [(34, 22, "ok"), (34, 40, "out of memory"), (34, 30, "ok")])
        self.assertEqual(found[3:], [(44, 22, "ok"), (44, 40, "ok"), (44, 30, "ok")])

    def test_a_crash_in_a_small_heap_is_not_taken_for_a_full_heap(self) -> None:
        self.sweep({"a": "-Dneeds=5", "b": "-Dneeds=5 -Ddoes=abort_when_full"}, "--heap=4", "--repeat=1")
        self.assertEqual(self.rows()["b"]["status"], "crashed")
        self.assertRegex(self.rows()["b"]["reason"], "^in a heap of 4 MiB: ended by signal 6")

    def test_the_search_for_the_smallest_heap(self) -> None:
        for needed in range(1, 200):
            self.assertEqual(smallest_heap(needed.__le__, 199), max(2, needed))
        self.assertIsNone(smallest_heap(lambda mib: False, 199))

    def test_bad_input_is_named_before_any_run(self) -> None:
        for option, message in {
            "--workload=seive": "Did you mean sieve",
            "--baseline=frist": "Did you mean first",
            "--vm=no-such-java": "no-such-java is not a program",
        }.items():
            self.assertIn(message, self.sweep({"first": ""}, option, code=2))
        with mock.patch("importlib.util.find_spec", lambda name: None if name == "scipy" else name):
            self.assertIn("python3-scipy", self.sweep({"first": ""}, code=2))
        self.assertEqual(self.calls(), [])
