"""Names and numbers as people read them."""

import math


def printable(text: str) -> str:
    """The text on one line, with escapes for whatever a terminal or an XML parser would not take as text."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)


def shortened(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[:limit - 1] + "…"


def figure(value: float) -> str:
    """At least three significant digits, with no exponent."""
    decimals = max(0, 2 - math.floor(math.log10(float(f"{value:.3g}")))) if value > 0 else 0
    return f"{value:.{decimals}f}"


def factor(value: float) -> str:
    """A ratio, with digits enough to show a difference of a few thousandths from 1."""
    return f"{value:.3f}" if 0.1 <= value < 10 else figure(value)


def time_unit(seconds: float) -> tuple[str, float]:
    """The unit that suits a time, and its length in seconds."""
    units = [("s", 1.0), ("ms", 1e-3), ("µs", 1e-6)]
    return next((unit for unit in units if seconds >= unit[1] or seconds == 0), ("ns", 1e-9))


def duration(seconds: float | None) -> str:
    if seconds is None:
        return "–"
    name, length = time_unit(seconds)
    return f"{figure(seconds / length)} {name}"
