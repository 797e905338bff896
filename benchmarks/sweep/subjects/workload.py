"""The kit's own workloads and kernels. benchmarks/README.md says what their drivers print."""

import copy
import json
import re
import statistics
from codecs import BOM_UTF8
from dataclasses import dataclass, replace
from pathlib import Path

from ..compiling import compiled, joined
from ..digests import content_digest, digest
from ..errors import FAILED, BadInput, Failure, suggestion
from ..process import Finished
from .subject import Reading, drift_of

BENCHMARKS = Path(__file__).resolve().parents[2]
SETS = ("workloads", "kernels")
LISTS = ("jars", "packages", "jvm_args")
LEAST_ITERATIONS, MOST_ITERATIONS = 15, 60
MOST_SPREAD = 1.05


@dataclass(frozen=True)
class Manifest:
    folder: Path
    main: str
    jars: list[str]
    packages: list[str]
    jvm_args: list[str]

    @staticmethod
    def read(path: Path) -> "Manifest":
        try:
            given = json.loads(path.read_bytes())
        except ValueError as error:
            raise BadInput(f"{path} is not JSON: {error}") from error
        if not isinstance(given, dict) or not isinstance(main := given.pop("main", None), str):
            raise BadInput(f'{path} must be an object whose "main" names a class')
        for key, value in given.items():
            if key not in LISTS:
                raise BadInput(f"{path} has the unknown key {key}.{suggestion(key, LISTS)}")
            if not isinstance(value, list) or not all(isinstance(each, str) for each in value):
                raise BadInput(f'{path}: "{key}" must be a list of strings')
        return Manifest(path.parent, main, **{key: given.get(key, []) for key in LISTS})


def manifests(roots: list[Path], names: list[str]) -> list[Manifest]:
    """The named workloads in these folders, or all of them."""
    found = {path.parent.name: path for root in roots for path in sorted(root.glob("*/workload.json"))}
    if not found:
        raise BadInput(f"no workloads in {roots[0]}")
    for name in names:
        if name not in found:
            raise BadInput(f"there is no workload {name}.{suggestion(name, found)}")
    return [Manifest.read(found[name]) for name in names or found]


def stock_manifests(name: str) -> list[Manifest]:
    """One of the kit's workloads or kernels, or a whole set."""
    if name in SETS:
        return manifests([BENCHMARKS / name], [])
    return manifests([BENCHMARKS / folder for folder in SETS], [name])


def _plain_lines(text: bytes) -> bytes:
    """Without what an editor or a checkout may have added to expected.txt."""
    return text.removeprefix(BOM_UTF8).replace(b"\r\n", b"\n")


class Workload:
    """With one iteration the whole process is timed. With more, the median of the last third is.

    If no number of iterations is given, the runner may lengthen it until its times are steady.
    """

    progress = "iteration"

    def __init__(self, manifest: Manifest, iterations: int | None) -> None:
        folder, jars = manifest.folder, [Path(jar) for jar in manifest.jars]
        if missing := [jar for jar in jars if not jar.exists()]:
            raise BadInput(f"{folder.name} needs {missing[0]}: install {' '.join(manifest.packages)}")
        sources = sorted(path for path in folder.iterdir() if path.suffix in (".java", ".kt"))
        shared = [] if any(path.suffix == ".kt" for path in sources) else sorted(folder.parent.glob("*.java"))
        classes = compiled([*sources, *shared], jars)
        self._arguments = [*manifest.jvm_args, "-cp", joined([classes, *jars]), manifest.main]
        self._iterations = iterations or LEAST_ITERATIONS
        self._runs_until_steady = iterations is None
        self.name = folder.name
        self.words: list[str] = []
        # A run that may be lengthened is keyed by its first count, so the same count, if given, needs another key.
        distinction = ["given"] if iterations == LEAST_ITERATIONS else []
        self.fingerprint = digest(classes.name, content_digest(folder), self._iterations, *distinction)
        counts = iterations or f"{LEAST_ITERATIONS} to {MOST_ITERATIONS}"
        self.timed = "the whole process" if iterations == 1 else f"a warm iteration (of {counts})"
        self.expected: bytes | None = _plain_lines((folder / "expected.txt").read_bytes())

    def may_lengthen(self) -> bool:
        return self._runs_until_steady and self._iterations < MOST_ITERATIONS

    def doubled(self) -> "Workload":
        return self.with_iterations(2 * self._iterations)

    def with_iterations(self, iterations: int) -> "Workload":
        changed = copy.copy(self)
        changed._iterations = iterations
        return changed

    def arguments(self, scratch: Path, brief: bool) -> list[str]:
        return [*self._arguments, str(1 if brief else self._iterations)]

    def read(self, finished: Finished, scratch: Path, brief: bool) -> Reading:
        iterations = 1 if brief else self._iterations
        times = [int(ms) / 1000 for ms in re.findall(r"^iteration \d+ (\d+)$", finished.stderr, re.MULTILINE)]
        if len(times) != iterations:
            raise Failure(FAILED, f"reported {len(times)} of {iterations} iterations")
        result = _plain_lines(finished.stdout)
        if iterations == 1:
            return Reading(result, finished.seconds)
        late = times[-max(1, iterations // 3):]
        if min(late) == 0:
            raise Failure(FAILED, "an iteration took under a millisecond, which is too short to time")
        curve = [[number, seconds] for number, seconds in enumerate(times, 1)]
        reading = Reading(result, statistics.median(late), curve, drift_of(times[-max(2, len(late)):]))
        return replace(reading, ran_out_of_warm_up=self._runs_until_steady and not has_settled(reading))


def has_settled(reading: Reading) -> bool:
    """Whether the last third of a workload's iterations were as quick as the third before."""
    times = [seconds for _, seconds in reading.curve]
    third = len(times) // 3
    low, high = sorted([statistics.median(times[-2 * third:-third]), statistics.median(times[-third:])])
    return high <= low * MOST_SPREAD
