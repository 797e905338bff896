"""The statistics, on seeded synthetic samples."""

import math
import random
import unittest

from scipy import stats

from sweep import inference


class InferenceTest(unittest.TestCase):
    def setUp(self) -> None:
        self.chance = random.Random(7)

    def times(self, centre: float, noise: float = 0.03, count: int = 10) -> list[float]:
        return [centre * self.chance.lognormvariate(0, noise) for _ in range(count)]

    def test_one_pair_is_welchs_test(self) -> None:
        over, under = self.times(1.05, 0.08, 6), self.times(1, 0.02, 11)
        welch = stats.ttest_ind(list(map(math.log, over)), list(map(math.log, under)), equal_var=False)
        self.assertAlmostEqual(inference.ratio([(over, under)]).p or 0, welch.pvalue)

    def test_an_interval_worked_by_hand(self) -> None:
        mean = inference.geometric_mean([1, math.e, math.e**2])
        self.assertAlmostEqual(mean.value, math.e)
        self.assertAlmostEqual(math.log(mean.high or 0), 1 + 4.303 / math.sqrt(3), places=3)

    def test_intervals_cover_the_truth_95_times_in_100(self) -> None:
        for truths in ([1.1], [0.5, 2, 8]):
            truth = math.prod(truths) ** (1 / len(truths))
            covered = 0
            for _ in range(600):
                ratio = inference.ratio([(self.times(each, 0.1, 5), self.times(1, 0.03, 8)) for each in truths])
                covered += (ratio.low or 0) <= truth <= (ratio.high or 0)
            self.assertAlmostEqual(covered / 600, 0.95, delta=0.025)

    def test_holm_worked_by_hand(self) -> None:
        adjusted = inference.holm([0.04, 0.01, 0.03, 0.5])
        self.assertEqual([round(p, 9) for p in adjusted], [0.09, 0.04, 0.09, 0.5])

    def test_among_nine_cells_only_the_slow_one_is_found(self) -> None:
        found = false_alarms = 0
        for _ in range(100):
            baseline = self.times(1)
            ratios = [inference.ratio([(self.times(centre), baseline)]) for centre in [1.1] + [1] * 8]
            slow, *identical = inference.holm([ratio.p or 0 for ratio in ratios])
            found += slow < inference.SIGNIFICANCE
            false_alarms += min(identical) < inference.SIGNIFICANCE
        self.assertGreaterEqual(found, 98)
        self.assertLessEqual(false_alarms, 8)

    def test_one_process_gives_no_interval(self) -> None:
        self.assertEqual(inference.ratio([([2], [1, 1])]), inference.Estimate(2))

    def test_samples_with_no_spread(self) -> None:
        self.assertEqual(inference.ratio([([3, 3], [3, 3])]).p, 1)
        self.assertEqual(inference.ratio([([4, 4], [3, 3])]).p, 0)
