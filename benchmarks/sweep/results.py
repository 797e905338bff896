"""What a journal's samples say: the one analysis that every report shows."""

from collections import Counter
from dataclasses import dataclass, field
from statistics import fmean

from . import inference
from .doubts import DISTURBED, MOST_OTHER_LOAD, UNSETTLED, doubt_about, other_load
from .errors import BadInput
from .inference import Estimate
from .journal import History
from .records import Plan, Problem, Sample, Trial

FASTER, SLOWER, NO_DIFFERENCE, UNTESTED = "faster", "slower", "no significant difference", "too few processes"
UNMEASURED = Problem("not measured", "the sweep has not reached it")
DOUBTS = {
    DISTURBED: f"other work took over {MOST_OTHER_LOAD:.0%} of the processors, so sweep afresh on an idle machine",
    UNSETTLED: "times were still changing, so raise MAX_WARM_UP, MEASURE or ITERATIONS",
}


@dataclass
class Comparison:
    """Of times. The adjusted p-value is known only once all the comparisons of a sweep are."""

    ratio: Estimate
    doubt: str | None = None  # About any of its rows. It takes the place of a verdict.
    adjusted_p: float | None = None

    @property
    def verdict(self) -> str:
        if self.adjusted_p is None:
            return self.doubt or UNTESTED
        if self.adjusted_p >= inference.SIGNIFICANCE:
            return NO_DIFFERENCE
        return FASTER if self.ratio.value < 1 else SLOWER


@dataclass
class Ratios:
    to_baseline: Comparison | None = None
    to_reference: Comparison | None = None
    memory: Estimate | None = None  # To the reference.


@dataclass(frozen=True)
class Split:
    """Mean seconds of a whole process. Program and collector add up to it; the compilers overlap the program."""

    program: float
    collector: float
    compiler: float | None


class Row:
    """A trial with a problem has no figures, even if some of its processes succeeded."""

    def __init__(self, trial: Trial, samples: list[Sample], problem: Problem | None) -> None:
        self.trial = trial
        self.problem = problem or (None if samples else UNMEASURED)
        self.samples = [] if problem else samples
        self.times = [sample.seconds for sample in self.samples]
        self.peaks = [sample.peak_mib for sample in self.samples]
        self.time = inference.geometric_mean(self.times) if self.samples else None
        self.peak = inference.geometric_mean(self.peaks) if self.samples else None
        self.split = _split(self.samples) if self.samples else None
        self.other_load = other_load(self.samples)
        self.doubt = doubt_about(self.samples)
        self.ratios = Ratios()
        self.pauses: Counter[float] = Counter()
        for sample in self.samples:
            self.pauses.update({length: int(count) for length, count in sample.pauses})

    def pause_ms(self, share: float) -> float | None:
        """The shortest pause that this share of the pauses of all its processes do not exceed."""
        remaining = share * self.pauses.total()
        for length, count in sorted(self.pauses.items()):
            remaining -= count
            if remaining <= 0:
                return length
        return None


@dataclass
class Group:
    """The rows that are compared with one another: one subject at one heap size."""

    subject: str
    heap_multiple: float | None
    heap_mib: int | None
    rows: dict[str, Row] = field(default_factory=dict)

    @property
    def title(self) -> str:
        return self.subject + (f", heap {self.heap_multiple:g}× = {self.heap_mib} MiB" if self.heap_mib else "")


@dataclass(frozen=True)
class Mean:
    """Geometric means over all the subjects. A VM that lacks any subject has none: the rest would flatter it."""

    heap_multiple: float | None
    ratios: dict[str, Ratios]

    @property
    def title(self) -> str:
        return "Geometric mean" + (f", heap {self.heap_multiple:g}×" if self.heap_multiple else "")


@dataclass(frozen=True)
class Results:
    plan: Plan
    baseline: str
    groups: list[Group]
    means: list[Mean]
    comparisons: int
    notes: list[str]

    def rows(self) -> list[Row]:
        return [row for group in self.groups for row in group.rows.values()]


def analysed(history: History, baseline: str | None = None) -> Results:
    plan = history.plan
    if plan is None:
        raise BadInput("the journal has no measurements yet")
    by_place: dict[tuple[str, float | None], Group] = {}
    for trial in plan.trials:
        place = (trial.subject, trial.heap_multiple)
        problem = trial.problem or history.problem(trial.key, plan.timeout)
        group = by_place.setdefault(place, Group(*place, trial.heap_mib))
        group.rows[trial.vm] = Row(trial, history.samples(trial.key, plan.repeat), problem)
    groups = list(by_place.values())
    baseline = baseline or plan.baseline or _default_baseline(plan, groups)

    for group in groups:
        for vm, row in group.rows.items():
            row.ratios = _ratios([group], vm, baseline, plan.reference)
    means = []
    for multiple in dict.fromkeys(group.heap_multiple for group in groups) if len(plan.subjects) > 1 else ():
        alike = [group for group in groups if group.heap_multiple == multiple]
        means.append(Mean(multiple, {vm: _ratios(alike, vm, baseline, plan.reference) for vm in plan.vms}))
    every = [row.ratios for group in groups for row in group.rows.values()]
    comparisons = _adjust(every + [ratios for mean in means for ratios in mean.ratios.values()])
    return Results(plan, baseline, groups, means, comparisons, _notes(plan, groups, history))


def _split(samples: list[Sample]) -> Split:
    collector = fmean(sample.collector_seconds for sample in samples)
    compiler = [sample.compiler_seconds for sample in samples if sample.compiler_seconds is not None]
    program = max(0, fmean(sample.process_seconds for sample in samples) - collector)
    return Split(program, collector, fmean(compiler) if compiler else None)


def _default_baseline(plan: Plan, groups: list[Group]) -> str:
    """The first VM of those that fail least. A lone VM is compared with the reference."""
    worked = {vm: sum(bool(group.rows[vm].samples) for group in groups) for vm in plan.vms if vm != plan.reference}
    return max(worked, key=worked.__getitem__) if sum(map(bool, worked.values())) > 1 else plan.reference


def _ratios(groups: list[Group], vm: str, baseline: str, reference: str) -> Ratios:
    def pairs(other: str) -> list[tuple[Row, Row]]:
        found = [(group.rows[vm], group.rows[other]) for group in groups]
        return found if vm != other and all(over.samples and under.samples for over, under in found) else []

    def compared(other: str) -> Comparison | None:
        times = [(over.times, under.times) for over, under in pairs(other)]
        doubts = [row.doubt for pair in pairs(other) for row in pair if row.doubt]
        return Comparison(inference.ratio(times), doubts[0] if doubts else None) if times else None

    peaks = [(over.peaks, under.peaks) for over, under in pairs(reference)]
    to_reference = compared(reference)
    to_baseline = to_reference if baseline == reference else compared(baseline)
    return Ratios(to_baseline, to_reference, inference.ratio(peaks) if peaks else None)


def _adjust(every: list[Ratios]) -> int:
    """Makes one family of all the comparisons of times that are not in doubt, and counts them."""
    distinct = {id(each): each for ratios in every for each in (ratios.to_baseline, ratios.to_reference) if each}
    tested = [(each, each.ratio.p) for each in distinct.values() if each.ratio.p is not None and not each.doubt]
    for (comparison, _), adjusted in zip(tested, inference.holm([p for _, p in tested])):
        comparison.adjusted_p = adjusted
    return len(tested)


def _notes(plan: Plan, groups: list[Group], history: History) -> list[str]:
    """Reasons to doubt the figures."""
    rows = [row for group in groups for row in group.rows.values()]
    notes = []
    if any(row.problem in (None, UNMEASURED) and len(row.samples) < plan.repeat for row in rows):
        notes.append(f"The sweep is unfinished: some rows have fewer than {plan.repeat} processes.")
    if any(map(_was_measured_apart, groups)):
        notes.append(
            "Some rows were measured in another run than those beside them, so a change in the machine's load could "
            "pass for a difference. A fresh sweep interleaves them all."
        )
    for doubt, reason in DOUBTS.items():
        if names := [f"{row.trial.subject} on {row.trial.vm}" for row in rows if row.doubt == doubt]:
            more = f"; and {len(names) - 3} more" if len(names) > 3 else ""
            notes.append(f"No verdict on rows that are {doubt} ({reason}): {'; '.join(names[:3])}{more}.")
    if plan.settings.get("Build type") == "Debug":
        notes.append("The cells are Debug builds, whose speed says little.")
    if history.unreadable_lines:
        notes.append(f"Lines of the journal that are torn, and were skipped: {history.unreadable_lines}.")
    return notes


def _was_measured_apart(group: Group) -> bool:
    """An interruption splits only one round between two runs. A rebuilt cell splits them all."""
    runs: dict[int, set[int]] = {}
    for row in group.rows.values():
        for sample in row.samples:
            runs.setdefault(sample.round, set()).add(sample.run)
    return 2 * sum(len(each) > 1 for each in runs.values()) > len(runs)
