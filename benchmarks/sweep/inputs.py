"""The files on which a command may depend, as far as its words tell."""

import os
import re
from contextlib import suppress
from pathlib import Path

from .digests import content_digest, digest, files_under

FLAGS_THAT_NAME_OUTPUT = ("-Xlog", "-Dvmkit.")

Stamps = dict[str, tuple[int, int]]


class Inputs:
    """Make it before the command's first run, and ask afterwards: a file that the run has written is no input."""

    def __init__(self, words: list[str]) -> None:
        paths = _named_by(words)
        self._named = _stamps([path for path in paths if path.is_file()])
        self._in_folders = _stamps([file for path in paths if path.is_dir() for file in files_under(path)])

    def fingerprint(self) -> str:
        """A folder may hold far more than the command reads, so sizes and dates stand for the contents there."""
        return digest([content_digest(Path(name)) for name in _unchanged(self._named)], _unchanged(self._in_folders))


def _named_by(words: list[str]) -> list[Path]:
    """As in `data.txt`, `--in=data`, `-javaagent:agent.jar=quiet` and `@flags`. A lone `/` is taken for text."""
    kept = [word for word in words if not word.startswith(FLAGS_THAT_NAME_OUTPUT)]
    names = [name for word in kept for name in (word, word.partition("=")[2], *re.split("[=:,@]", word))]
    return [Path(name) for name in dict.fromkeys(names) if name.strip("/") and os.path.exists(name)]


def _stamps(files: list[Path]) -> Stamps:
    stamps = {}
    for file in files:
        with suppress(FileNotFoundError):
            status = file.stat()
            stamps[str(file)] = (status.st_size, status.st_mtime_ns)
    return stamps


def _unchanged(before: Stamps) -> Stamps:
    return {name: stamp for name, stamp in _stamps(list(map(Path, before))).items() if stamp == before[name]}
