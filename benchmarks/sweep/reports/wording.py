"""Phrases that the terminal and the page share."""

from ..inference import CONFIDENCE, SIGNIFICANCE, Estimate
from ..results import Results
from ..text import duration, factor


def interval(estimate: Estimate) -> str:
    if estimate.low is None or estimate.high is None:
        return ""
    return f"[{factor(estimate.low)}, {factor(estimate.high)}]"


def time_with_margin(time: Estimate) -> str:
    """The margin is the interval's upper half, which is the wider."""
    return duration(time.value) + ("" if time.high is None else f" ±{100 * (time.high / time.value - 1):.1f}%")


def method(results: Results) -> str:
    return (
        f"Times are geometric means over fresh processes, {results.plan.repeat} to a row; lower is better. Brackets "
        f"and ± are {CONFIDENCE:.0%} confidence intervals, from Welch's t on the logarithms. A VM is called faster "
        f"or slower only if p < {SIGNIFICANCE} after Holm's correction for all {results.comparisons} comparisons."
    )


SPLIT = (
    "Program and collector add up to the whole process, start-up and warm-up included. Compiler threads run beside "
    "the program, so their time overlaps it."
)
