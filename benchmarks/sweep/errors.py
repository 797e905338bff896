"""The two ways in which things go wrong: a whole sweep is refused, or one run fails."""

import difflib
from collections.abc import Iterable

NOT_COMPOSED = "does not compose"
NOT_BUILT = "does not build"
FAILED = "failed"
CRASHED = "crashed"
WRONG_RESULT = "wrong result"
TIMED_OUT = "timed out"
OUT_OF_MEMORY = "out of memory"


class BadInput(Exception):
    """Nothing can be measured until the user changes something."""


class Failure(Exception):
    """One VM could not do one job. Its `status` is one of the constants above."""

    def __init__(self, status: str, reason: str) -> None:
        super().__init__(reason)
        self.status = status


def suggestion(name: str, known: Iterable[str]) -> str:
    """A sentence, with a leading space, that offers the names nearest to a misspelt one."""
    names = sorted(set(known))
    qualified = [other for other in names if other.endswith((f".{name}", f"::{name}"))]
    best = max((difflib.SequenceMatcher(None, other, name).ratio() for other in names), default=0)
    if near := qualified[:3] or difflib.get_close_matches(name, names, cutoff=max(0.6, best - 0.05)):
        return f" Did you mean {' or '.join(near)}?"
    return f" There are: {', '.join(names)}." if 0 < len(names) <= 30 else ""
