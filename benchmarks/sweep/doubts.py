"""Why the times of a row support no verdict."""

from . import inference
from .records import Sample

DISTURBED, UNSETTLED = "disturbed", "unsettled"
MOST_OTHER_LOAD = 0.1
MOST_DRIFT = 0.05  # Of a row's processes together.
MOST_DRIFT_OF_ONE = 0.25
MOST_UNSETTLED = 0.25  # The share of a row's processes.
CLOCK_SLACK_SECONDS = 0.03  # Linux counts a processor's busy time in hundredths of a second.


def doubt_about(samples: list[Sample]) -> str | None:
    """Load comes first, since it also keeps times from settling."""
    if _was_disturbed(samples):
        return DISTURBED
    unsettled = sum(map(_is_unsettled, samples))
    return UNSETTLED if unsettled > MOST_UNSETTLED * len(samples) or _drifts(samples) else None


def other_load(samples: list[Sample]) -> float | None:
    """The share of the usable processors that other work took while these processes ran."""
    known = [(sample.conditions.other_load, sample.process_seconds) for sample in samples if sample.conditions]
    if not known:
        return None
    return max(0, sum(load * seconds for load, seconds in known) / sum(seconds for _, seconds in known))


def _was_disturbed(samples: list[Sample]) -> bool:
    load = other_load(samples)
    seconds = sum(sample.process_seconds for sample in samples if sample.conditions)
    return load is not None and load > MOST_OTHER_LOAD + CLOCK_SLACK_SECONDS / seconds


def _is_unsettled(sample: Sample) -> bool:
    gave_up = sample.conditions is not None and sample.conditions.ran_out_of_warm_up
    return gave_up or (sample.drift is not None and not _is_near_one(sample.drift, MOST_DRIFT_OF_ONE))


def _drifts(samples: list[Sample]) -> bool:
    drifts = [sample.drift for sample in samples if sample.drift]
    trend = inference.geometric_mean(drifts) if drifts else None
    if not (trend and trend.low and trend.high):
        return False
    return not trend.low <= 1 <= trend.high and not _is_near_one(trend.value, MOST_DRIFT)


def _is_near_one(ratio: float, tolerance: float) -> bool:
    return min(ratio, 1 / ratio) >= 1 - tolerance
