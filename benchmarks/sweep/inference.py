"""Means, ratios and their confidence intervals. Each value is one process's; all the work is on logarithms."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean, variance

from scipy.stats import t as student

CONFIDENCE = 0.95
SIGNIFICANCE = 0.05

Values = Sequence[float]


@dataclass(frozen=True)
class Estimate:
    """A single process gives only a value."""

    value: float
    low: float | None = None
    high: float | None = None
    p: float | None = None  # Two-sided, against a true value of 1.


def geometric_mean(values: Values) -> Estimate:
    """With Student's interval."""
    mean = _weighted([(1, values)])
    return Estimate(mean.value, mean.low, mean.high)


def ratio(pairs: Sequence[tuple[Values, Values]]) -> Estimate:
    """The geometric mean, over the pairs, of the ratio of a pair's geometric means. The interval is Welch's."""
    weight = 1 / len(pairs)
    return _weighted([term for over, under in pairs for term in ((weight, over), (-weight, under))])


def holm(p_values: Values) -> list[float]:
    """Adjusted so that the chance of any false finding among them all is at most the level that they are held to."""
    adjusted = [1.0] * len(p_values)
    highest = 0.0
    for rank, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        highest = max(highest, (len(p_values) - rank) * p_values[index])
        adjusted[index] = min(1.0, highest)
    return adjusted


def _weighted(terms: Sequence[tuple[float, Values]]) -> Estimate:
    """A weighted sum of the mean logarithms of independent samples, with Satterthwaite's degrees of freedom."""
    logs = [(weight, [math.log(value) for value in values]) for weight, values in terms]
    centre = sum(weight * fmean(sample) for weight, sample in logs)
    if any(len(sample) < 2 for _, sample in logs):
        return Estimate(math.exp(centre))
    shares = [(weight**2 * variance(sample) / len(sample), len(sample) - 1) for weight, sample in logs]
    error = math.sqrt(sum(share for share, _ in shares))
    if error == 0:
        return Estimate(math.exp(centre), math.exp(centre), math.exp(centre), float(abs(centre) < 1e-12))
    freedom = error**4 / sum(share**2 / degrees for share, degrees in shares)
    margin = float(student.ppf((1 + CONFIDENCE) / 2, freedom)) * error
    p = 2 * float(student.sf(abs(centre) / error, freedom))
    return Estimate(math.exp(centre), math.exp(centre - margin), math.exp(centre + margin), p)
