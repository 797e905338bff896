"""Short names for contents, which tell whether something has changed since it was compiled or measured."""

import hashlib
import json
import os
from pathlib import Path

MARKS_OF_OUTPUT = ("CMakeCache.txt", "journal.jsonl")


def digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:24]


def files_under(folder: Path) -> list[Path]:
    """Leaves out hidden folders, builds and sweeps' results, which a class path of `.` would take in."""
    found: list[Path] = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [
            name for name in folders
            if not name.startswith(".") and not any(Path(parent, name, mark).exists() for mark in MARKS_OF_OUTPUT)
        ]
        found += [path for name in names if (path := Path(parent, name)).is_file()]
    return sorted(found)


def content_digest(path: Path) -> str:
    if path.is_dir():
        return digest([(str(file.relative_to(path)), content_digest(file)) for file in files_under(path)])
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
