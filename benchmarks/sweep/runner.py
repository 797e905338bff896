"""Decides which process runs next, and enters each in the journal."""

import math
import random
from dataclasses import dataclass, replace

from . import host
from .digests import digest
from .errors import CRASHED, OUT_OF_MEMORY, Failure
from .job import Job, Outcome
from .journal import Journal
from .progress import Countdown, Progress
from .records import Problem, Trial
from .smallest_heap import smallest_heap
from .subjects.workload import Workload, has_settled
from .vms import Vm


@dataclass(frozen=True)
class Runner:
    jobs: dict[str, Job]
    vms: dict[str, Vm]
    journal: Journal
    progress: Progress
    repeat: int
    timeout: float
    seed: int

    def trials(self, heap_multiples: list[float]) -> list[Trial]:
        machine = host.description()
        trials: list[Trial] = []
        for subject, job in self.jobs.items():
            common = digest(machine, job.fingerprint())
            plain = [
                Trial(subject, vm.name, digest(common, vm.fingerprint), problem=vm.problem) for vm in self.vms.values()
            ]
            trials += _at_heap_sizes(list(map(self._sized, plain)), heap_multiples) if heap_multiples else plain
        return trials

    def measure(self, trials: list[Trial]) -> None:
        """An untimed process for each trial, and then rounds, in each of which every trial has one process."""
        unfinished = [trial for trial in trials if self._missing_rounds(trial)]
        for number, trial in enumerate(unfinished, 1):
            self.progress.status(f"[{number}/{len(unfinished)}] warming up: {_title(trial)}")
            self._attempt(trial, brief=True)
        jobs: dict[Trial, Job] = {}
        for group in _grouped(trials):
            jobs |= dict.fromkeys(group, self._job_for(group))
        countdown = Countdown()
        remaining = {trial: self._missing_rounds(trial) for trial in unfinished}
        for round_number in range(self.repeat):
            for trial in shuffled(trials, self.seed, round_number):
                if round_number not in remaining.get(trial, ()):
                    continue
                step = countdown.step(sum(map(len, remaining.values())))
                self.progress.status(f"{step} round {round_number + 1} of {self.repeat}: {_title(trial)}")
                if outcome := self._attempt(trial, brief=False, job=jobs[trial]):
                    self.journal.add_sample(trial.key, outcome.sample(round_number, self.journal.runs))
                remaining[trial] = self._missing_rounds(trial)

    def _job_for(self, group: list[Trial]) -> Job:
        """Doubles a workload's iterations until its times settle on every VM. All get as many, to do the same work."""
        job = self.jobs[group[0].subject]
        workload = job.subject
        if not isinstance(workload, Workload):
            return job
        if earlier := [sample for trial in group for sample in self.journal.samples(trial.key, self.repeat)]:
            return replace(job, subject=workload.with_iterations(len(earlier[0].curve) or 1))
        while workload.may_lengthen():
            self.progress.status(f"finding how long {workload.name} takes to settle")
            attempts = [self._attempt(trial, brief=False, job=job) for trial in group if not self._problem(trial)]
            outcomes = [outcome for outcome in attempts if outcome]
            is_slow = any(4 * outcome.finished.seconds > self.timeout for outcome in outcomes)
            if is_slow or all(has_settled(outcome.reading) for outcome in outcomes):
                break
            workload = workload.doubled()
            job = replace(job, subject=workload)
        return job

    def _problem(self, trial: Trial) -> Problem | None:
        return trial.problem or self.journal.problem(trial.key, self.timeout)

    def _missing_rounds(self, trial: Trial) -> set[int]:
        if self._problem(trial):
            return set()
        return set(range(self.repeat)) - {sample.round for sample in self.journal.samples(trial.key, self.repeat)}

    def _attempt(self, trial: Trial, brief: bool, job: Job | None = None) -> Outcome | None:
        job = job or self.jobs[trial.subject]
        try:
            return job.run(self.vms[trial.vm].command, self.timeout, trial.heap_mib, brief)
        except Failure as failure:
            self._enter(trial, failure)
            return None

    def _enter(self, trial: Trial, failure: Failure) -> None:
        self.journal.add_failure(trial.key, Problem(failure.status, str(failure)), self.timeout)
        self.progress.say(f"{_title(trial)}: {failure.status}")

    def _sized(self, trial: Trial) -> Trial:
        """The trial with its smallest heap, or with the reason why it has none."""
        search = replace(trial, key=digest(trial.key, "smallest heap"))
        if not self._problem(search) and search.key not in self.journal.smallest_heaps:
            self.progress.status(f"finding the smallest heap: {_title(trial)}")
            if unconstrained := self._attempt(search, brief=True):
                patience = min(self.timeout, 10 + 20 * unconstrained.finished.seconds)
                try:
                    self.journal.add_smallest_heap(search.key, self._search(search, patience))
                except Failure as failure:
                    self._enter(search, failure)
        smallest = self.journal.smallest_heaps.get(search.key)
        return replace(trial, smallest_heap_mib=smallest, problem=self._problem(search))

    def _search(self, trial: Trial, patience: float) -> int:
        """Raises Failure."""

        def fits(mib: int) -> bool:
            self.progress.status(f"finding the smallest heap: {_title(trial)}, {mib} MiB")
            try:
                self.jobs[trial.subject].run(self.vms[trial.vm].command, patience, mib, brief=True)
            except Failure as failure:
                if failure.status == CRASHED:  # A full heap is no excuse, and is where collectors' faults show.
                    raise Failure(CRASHED, f"in a heap of {mib} MiB: {failure}") from failure
                return False  # A program may catch its OutOfMemoryError, and then fail in any way.
            return True

        most = host.memory_mib() // 2
        if smallest := smallest_heap(fits, most):
            return _even(smallest)
        raise Failure(OUT_OF_MEMORY, f"no heap up to {most} MiB works")


def shuffled(trials: list[Trial], seed: int, round_number: int) -> list[Trial]:
    """In a random order that keeps together those that are compared, so that a busy spell hits them alike."""
    chance = random.Random(f"{seed}/{round_number}")
    groups = _grouped(trials)
    return [trial for group in chance.sample(groups, len(groups)) for trial in chance.sample(group, len(group))]


def _grouped(trials: list[Trial]) -> list[list[Trial]]:
    """Those that are compared with one another."""
    groups: dict[tuple[str, float | None], list[Trial]] = {}
    for trial in trials:
        groups.setdefault((trial.subject, trial.heap_multiple), []).append(trial)
    return list(groups.values())


def _at_heap_sizes(trials: list[Trial], multiples: list[float]) -> list[Trial]:
    """Every VM gets the same sizes: multiples of the smallest heap in which any of them ran."""
    base = min((trial.smallest_heap_mib for trial in trials if trial.smallest_heap_mib), default=None)
    sized = []
    for multiple in sorted(set(multiples)):
        mib = _even(multiple * base) if base else None
        for trial in trials:
            problem = trial.problem
            if mib and trial.smallest_heap_mib and mib < trial.smallest_heap_mib:
                problem = Problem(OUT_OF_MEMORY, f"needs {trial.smallest_heap_mib} MiB")
            key = digest(trial.key, multiple, mib)
            sized.append(replace(trial, key=key, heap_multiple=multiple, heap_mib=mib, problem=problem))
    return sized


def _even(mib: float) -> int:
    """HotSpot rounds a heap up to 2 MiB, so an odd size would give it more than the others."""
    return 2 * math.ceil(round(mib / 2, 6))


def _title(trial: Trial) -> str:
    return f"{trial.subject} on {trial.vm}" + (f" in {trial.heap_mib} MiB" if trial.heap_mib else "")
