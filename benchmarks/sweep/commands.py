"""The tool's verbs."""

import importlib.util
import shlex
import signal
import sys
from argparse import Namespace
from datetime import datetime, timezone
from typing import TYPE_CHECKING

from . import host, journal
from .errors import BadInput
from .options import parser
from .preparing import check_baseline, prepared, timing_of
from .progress import Progress
from .records import Plan, Trial
from .runner import Runner

if TYPE_CHECKING:
    from .results import Results

LIBRARIES = ("jinja2", "matplotlib", "scipy")
NO_RESULT, REFUSED, INTERRUPTED = 1, 2, 130


def main(arguments: list[str]) -> int:
    options = parser().parse_args(arguments)
    progress = Progress()
    for ending in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(ending, signal.default_int_handler)  # Unwind, so that the running VM ends too.
    try:
        _require_libraries()
        return {"run": _run, "report": _report, "plot": _plot}[options.verb](options, progress)
    except (BadInput, OSError) as error:
        progress.say(f"vmkit-sweep: {error}")
        return REFUSED
    except KeyboardInterrupt:
        progress.say(f"Interrupted. {_how_to_resume(options)}".strip())
        return INTERRUPTED


def _how_to_resume(options: Namespace) -> str:
    if options.verb != "run":
        return ""
    if not options.fresh:
        return "The same command goes on from here."
    return f"The target {options.target} goes on from here." if options.target else "To go on, leave out --fresh."


def _require_libraries() -> None:
    """They are imported only when there is something to report, since that takes a while."""
    if missing := [name for name in LIBRARIES if importlib.util.find_spec(name) is None]:
        packages = " ".join(f"python3-{name}" for name in missing)
        raise BadInput(f"{sys.executable} lacks {', '.join(missing)} (Debian: {packages})")


def _run(options: Namespace, progress: Progress) -> int:
    with journal.opened(options.output) as book:
        jobs, vms = prepared(options, progress)
        book.begin_run(options.fresh)
        runner = Runner(jobs, vms, book, progress, options.repeat, options.timeout, options.seed)
        trials = runner.trials(options.heap)
        progress.say(_opening(book, trials, options.repeat))
        book.add_plan(_plan(options, runner, trials))
        try:
            runner.measure(trials)
        finally:
            results = _publish(book, options, progress)
    return 0 if any(row.time and row.trial.vm != results.plan.reference for row in results.rows()) else NO_RESULT


def _report(options: Namespace, progress: Progress) -> int:
    _publish(_history(options), options, progress)
    return 0


def _plot(options: Namespace, progress: Progress) -> int:
    from .reports import figures
    from .results import analysed

    figures.save(analysed(_history(options), options.baseline), options.figure, options.file)
    return 0


def _history(options: Namespace) -> journal.History:
    history = journal.History(options.output / journal.FILE_NAME, options.run)
    if options.run and options.run > history.runs:
        raise BadInput(f"the last run in {options.output} is number {history.runs}")
    check_baseline(options.baseline, list(history.plan.vms) if history.plan else [])
    return history


def _publish(history: journal.History, options: Namespace, progress: Progress) -> "Results":
    from .reports import data, page, terminal
    from .results import analysed

    results = analysed(history, options.baseline)
    progress.clear()
    print(terminal.table(results), end="\n\n", flush=True)
    progress.status("drawing the plots")
    files = {"results.csv": data.as_csv, "results.json": data.as_json, "report.html": page.as_html}
    for name, written in files.items():
        (options.output / name).write_text(written(results), "utf-8", "backslashreplace")
    progress.say(f"Wrote {', '.join(files)} in {options.output}")
    return results


def _opening(book: journal.Journal, trials: list[Trial], repeat: int) -> str:
    text = f"Measuring {len(trials)} rows, {repeat} processes each"
    if reused := sum(len(book.samples(trial.key, repeat)) for trial in trials):
        text += f"\n{reused} processes are in the journal already."
    if outdated := book.keys() - {trial.key for trial in trials}:
        text += f"\n{len(outdated)} rows of other VMs, subjects or settings stay in the journal, unused."
    return text


def _plan(options: Namespace, runner: Runner, trials: list[Trial]) -> Plan:
    limit = timing_of(options).warm_up_limit
    calls = f"{options.warm_up:g} to {limit:g} s of warm-up, until times are steady; {options.measure:g} s timed"
    settings = {
        "Policies of every cell": options.shared_policies,
        "C++ compiler": options.compiler,
        "Build type": options.config,
        "Flags": shlex.join(next(iter(runner.jobs.values())).flags),
        "Class path": shlex.join(map(str, options.class_path)),
        "Processes for each row": str(options.repeat),
        "Calls in each process": calls if options.method else "",
        "Results": "not compared" if options.unchecked else "compared with the reference's",
        "Time limit": f"{options.timeout:g} s",
        "Seed": str(options.seed),
    }
    return Plan(
        title=options.title,
        started=f"{datetime.now(timezone.utc):%Y-%m-%d %H:%M} UTC",
        machine=host.description(),
        settings={name: value for name, value in settings.items() if value},
        subjects={
            name: {"timed": job.subject.timed, "progress": job.subject.progress} for name, job in runner.jobs.items()
        },
        vms={name: {"command": shlex.join(vm.command), "version": vm.version} for name, vm in runner.vms.items()},
        reference=list(runner.vms)[-1],
        baseline=options.baseline,
        repeat=options.repeat,
        timeout=options.timeout,
        trials=trials,
    )
