"""From the command line to the jobs and the VMs. Every quick check comes before the first slow step."""

import os
import shlex
from argparse import Namespace
from pathlib import Path

from . import vms
from .building import Build
from .errors import BadInput, suggestion
from .job import Job, rehearsed
from .progress import Progress
from .subjects.class_path import ClassPath
from .subjects.method import Method, Timing
from .subjects.program import executable_jar, main_class
from .subjects.subject import Subject
from .subjects.workload import Workload, stock_manifests
from .vms import Vm


def prepared(options: Namespace, progress: Progress) -> tuple[dict[str, Job], dict[str, Vm]]:
    """Both by name. The last VM is the reference."""
    os.environ.pop("JDK_ALTERNATE_VM", None)  # It would make every launcher start the same VM.
    if options.java_home:
        if not (options.java_home / "bin/javac").exists():
            raise BadInput(f"{options.java_home} is not a JDK")
        os.environ["PATH"] = f"{options.java_home.resolve() / 'bin'}:{os.environ['PATH']}"
    cells = [cell.split("=", 1) for cell in options.cell]
    commands = [vms.words_of(command) for command in options.vm]
    if not cells and not commands:
        raise BadInput("there is no VM to measure: give --vm")
    if len(options.name) > len(commands):
        raise BadInput("there are more of --name than of --vm")

    reference = _reference(vms.words_of(options.reference))
    wanted = [*options.name, *map(vms.default_name, commands[len(options.name):]), *(name for _, name in cells)]
    names = vms.distinct([reference.name, *wanted])[1:]
    check_baseline(options.baseline, [*names, reference.name])
    ready = [vms.examined(name, command) for name, command in zip(names, commands)]

    progress.say("Checking the subjects")
    subjects = _subjects(options, progress)
    build = _checked_build(options, progress) if cells else None
    jobs = {}
    for name, subject in zip(vms.distinct([subject.name for subject in subjects]), subjects):
        progress.status(f"trying {name} on {reference.name}")
        subject.name = name
        jobs[name] = rehearsed(subject, options.flag, reference, options.timeout, not options.unchecked)
    if build:
        ready += _built(build, dict(zip(names[len(commands):], (target for target, _ in cells))))
    return jobs, {vm.name: vm for vm in [*ready, reference]}


def timing_of(options: Namespace) -> Timing:
    if options.max_warm_up and options.max_warm_up < options.warm_up:
        raise BadInput(f"the most warm-up, {options.max_warm_up:g} s, is less than the least, {options.warm_up:g} s")
    return Timing(options.warm_up, options.measure, options.max_warm_up, options.timeout)


def check_baseline(baseline: str | None, names: list[str]) -> None:
    if baseline is not None and baseline not in names:
        raise BadInput(f"the baseline {baseline} is not one of the VMs.{suggestion(baseline, names)}")


def _reference(command: list[str]) -> Vm:
    name = " ".join(["HotSpot", *command[1:]]) if command[0] == "java" else vms.default_name(command)
    reference = vms.examined(name, command)
    if reference.problem:
        raise BadInput(f"the reference, {shlex.join(command)}, fails {reference.problem.reason}")
    return reference


def _subjects(options: Namespace, progress: Progress) -> list[Subject]:
    manifests = [manifest for name in options.workload for manifest in stock_manifests(name)]
    classes = ClassPath(options.class_path)
    subjects: list[Subject] = []
    for words in map(vms.words_of, options.method):
        subjects.append(Method(words, classes, timing_of(options), not options.unchecked))
    for name, *arguments in map(vms.words_of, options.main):
        subjects.append(main_class(name, arguments, classes))
    for name, *arguments in map(vms.words_of, options.jar):
        subjects.append(executable_jar(Path(name), arguments))
    for manifest in manifests:
        progress.status(f"compiling {manifest.folder.name}")
        subjects.append(Workload(manifest, options.iterations))
    if not subjects:
        raise BadInput("there is nothing to run: give --method, --main, --jar or --workload")
    return subjects


def _checked_build(options: Namespace, progress: Progress) -> Build:
    log = options.output / "build.log"
    tree = Path(options.build_tree)
    build = Build(options.cmake, tree, options.config, options.generator, options.target, log, progress)
    build.check_policies(options.policy, [Path(header) for header in options.header])
    return build


def _built(build: Build, targets: dict[str, str]) -> list[Vm]:
    problems = build.cells(list(targets.values()))
    found = []
    for name, target in targets.items():
        command = [str(build.java_of(target))]
        if problem := problems.get(target):
            build.progress.say(f"{name}: {problem.status}")
            found.append(Vm(name, command, problem=problem))
        else:
            found.append(vms.examined(name, command))
    return found
