"""Compiles Java and Kotlin sources into a cache under the system's temporary directory."""

import os
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path

from .digests import content_digest, digest
from .errors import BadInput

JAVAC = ["javac", "--release", "17", "-encoding", "UTF-8", "-proc:none", "-sourcepath", ""]


def compiled(sources: Sequence[Path], class_path: Sequence[Path] = ()) -> Path:
    """The folder of the sources' classes."""
    cache = Path(tempfile.gettempdir(), f"vmkit-workloads-{os.getuid()}")
    cache.mkdir(mode=0o700, exist_ok=True)
    if cache.lstat().st_uid != os.getuid():
        raise BadInput(f"{cache} belongs to another user")
    compiler = ["kotlinc"] if sources[0].suffix == ".kt" else JAVAC
    classes = cache / digest(compiler, named_digests([*sources, *class_path]))
    if classes.exists():
        return classes
    with tempfile.TemporaryDirectory(dir=cache) as scratch:
        out = Path(scratch, "classes")
        out.mkdir()
        command = [*compiler, "-cp", joined([*class_path, out]), "-d", str(out), *map(str, sources)]
        done = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
        if done.returncode != 0:
            raise BadInput(f"{compiler[0]} failed:\n{done.stderr}")
        try:
            out.rename(classes)
        except OSError:
            if not classes.exists():  # Otherwise another runner finished first.
                raise
    return classes


def named_digests(paths: Sequence[Path]) -> list[tuple[str, str]]:
    return [(path.name, content_digest(path)) for path in paths]


def joined(class_path: Sequence[Path]) -> str:
    return ":".join(map(str, class_path))
