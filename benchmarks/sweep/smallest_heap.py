"""Finds the smallest heap in which a job runs."""

from collections.abc import Callable

LEAST_MIB = 2
FIRST_GUESS_MIB = 16


def smallest_heap(fits: Callable[[int], bool], most_mib: int) -> int | None:
    """In MiB, to within 1 MiB or 1%. None if even `most_mib` is too small."""
    too_small, enough = LEAST_MIB - 1, min(FIRST_GUESS_MIB, most_mib)
    while not fits(enough):
        if enough == most_mib:
            return None
        too_small, enough = enough, min(2 * enough, most_mib)
    while enough - too_small > max(1, enough // 100):
        middle = (too_small + enough) // 2
        if fits(middle):
            enough = middle
        else:
            too_small = middle
    return enough
