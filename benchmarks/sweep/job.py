"""Runs a subject once on a VM, and checks its result."""

import tempfile
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path

from . import process, vm_log
from .digests import digest
from .errors import OUT_OF_MEMORY, WRONG_RESULT, BadInput, Failure
from .inputs import Inputs
from .records import Conditions, Sample
from .subjects.subject import Reading, Subject, check_result
from .vms import Vm


@dataclass(frozen=True)
class Outcome:
    finished: process.Finished
    log: vm_log.Log
    reading: Reading

    def sample(self, round_number: int, run: int) -> Sample:
        lengths = [pause.milliseconds for pause in self.log.pauses]
        counts = Counter(float(f"{length:.3g}") for length in lengths)
        return Sample(
            round=round_number,
            run=run,
            seconds=self.reading.seconds,
            process_seconds=self.finished.seconds,
            collector_seconds=sum(lengths) / 1000,
            compiler_seconds=self.log.compiler_seconds,
            peak_mib=self.finished.peak_mib,
            pauses=[[length, count] for length, count in sorted(counts.items())],
            curve=[[float(f"{value:.5g}") for value in point] for point in self.reading.curve],
            drift=self.reading.drift,
            conditions=Conditions(round(self.finished.other_load, 3), self.reading.ran_out_of_warm_up),
        )


@dataclass(frozen=True)
class Job:
    subject: Subject
    flags: list[str]
    expected: bytes | None  # None if any result will do.
    inputs: str = ""  # The fingerprint of the files that its flags and arguments name.

    def fingerprint(self) -> str:
        expected = None if self.expected is None else self.expected.decode("latin-1")
        return digest(self.subject.name, self.subject.fingerprint, self.flags, self.inputs, expected)

    def run(self, command: list[str], timeout: float, heap_mib: int | None = None, brief: bool = False) -> Outcome:
        """Raises Failure."""
        heap = [f"-Xms{heap_mib}m", f"-Xmx{heap_mib}m"] if heap_mib else []
        with tempfile.TemporaryDirectory(prefix="vmkit-job-") as folder:
            scratch = Path(folder)
            flags = [*self.flags, *heap, f"-Djava.io.tmpdir={scratch}"]
            finished = process.run([*command, *flags, *self.subject.arguments(scratch, brief)], timeout)
            log = vm_log.separated(finished.stdout)
            try:
                reading = self.subject.read(replace(finished, stdout=log.program_output), scratch, brief)
                if self.expected is not None:
                    check_result(self.expected, reading.result)
            except Failure as failure:
                if "OutOfMemoryError" in finished.stderr:  # In a thread whose death left the exit code at 0.
                    raise Failure(OUT_OF_MEMORY, f"after an OutOfMemoryError: {failure}") from failure
                raise
        return Outcome(finished, log, reading)


def rehearsed(subject: Subject, flags: list[str], reference: Vm, timeout: float, checked: bool) -> Job:
    """The job of giving the reference's result. Refuses a subject that fails there, or whose result varies."""
    inputs = Inputs([*flags, *subject.words])
    job = Job(subject, [*vm_log.FLAGS, *flags], subject.expected if checked else None)
    if subject.expected is None:
        job = _tried_on(reference, job, timeout, checked)
    return replace(job, inputs=inputs.fingerprint())


def _tried_on(reference: Vm, job: Job, timeout: float, checked: bool) -> Job:
    subject = job.subject
    try:
        result = job.run(reference.command, timeout, brief=True).reading.result
        if checked:
            job = replace(job, expected=result)
            job.run(reference.command, timeout, brief=True)
    except Failure as failure:
        if failure.status == WRONG_RESULT:
            raise BadInput(
                f"{subject.name} does not repeat its result on {reference.name}: {failure}\n"
                "Make it repeatable, or compare no results: UNCHECKED in CMake, or --unchecked."
            ) from failure
        raise BadInput(f"{subject.name} does not run on {reference.name} ({failure.status}): {failure}") from failure
    return job
