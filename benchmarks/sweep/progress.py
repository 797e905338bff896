"""Says what a sweep is doing: on one changing line of a terminal, or now and then in a log."""

import shutil
import sys
import time

from .text import printable, shortened

SECONDS_BETWEEN_LOG_LINES = 5


class Progress:
    def __init__(self) -> None:
        self._is_live = sys.stderr.isatty()
        self._last_logged = time.monotonic()

    def status(self, text: str) -> None:
        """Replaces the status before it."""
        if self._is_live:
            self.clear()
            line = shortened(printable(text), shutil.get_terminal_size().columns - 1)
            print(line, end="", file=sys.stderr, flush=True)
        elif time.monotonic() - self._last_logged >= SECONDS_BETWEEN_LOG_LINES:
            self.say(text)

    def say(self, text: str) -> None:
        """Stays on the screen."""
        self.clear()
        print("\n    ".join(map(printable, text.splitlines())), file=sys.stderr, flush=True)
        self._last_logged = time.monotonic()

    def clear(self) -> None:
        if self._is_live:
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)


class Countdown:
    """Counts steps, and guesses from those so far how long the rest will take."""

    def __init__(self) -> None:
        self._start = time.monotonic()
        self._done = 0

    def step(self, remaining: int) -> str:
        text = f"[{self._done + 1}/{self._done + remaining}"
        if self._done:
            minutes, seconds = divmod(round((time.monotonic() - self._start) / self._done * remaining), 60)
            text += f", {minutes}:{seconds:02} left"
        self._done += 1
        return text + "]"
