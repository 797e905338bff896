"""The command line."""

import argparse
import math
from pathlib import Path

FIGURES = ("summary", "time", "split", "memory", "heap", "warm-up", "pauses")


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def seconds(text: str) -> float:
    if not 0 < float(text) <= 1e6:
        raise argparse.ArgumentTypeError("must be above 0, and at most 1000000")
    return float(text)


def multiple(text: str) -> float:
    if not 1 <= float(text) < math.inf:
        raise argparse.ArgumentTypeError("must be at least 1")
    return float(text)


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(
        prog="vmkit-sweep",
        description="Compare Java virtual machines. @FILE stands for the arguments in FILE, one to a line.",
        fromfile_prefix_chars="@",
    )
    verbs = top.add_subparsers(dest="verb", required=True)
    run = verbs.add_parser("run", help="measure what the journal lacks, and report")
    _add_vms(run)
    _add_subjects(run)
    _add_settings(run)
    _add_build(run)

    report = verbs.add_parser("report", help="write the reports again, from the journal alone")
    plot = verbs.add_parser("plot", help="write one plot to a file")
    for verb in (report, plot):
        verb.add_argument("output", type=Path, metavar="FOLDER", help="of a sweep")
        verb.add_argument("--baseline", metavar="NAME", help="the VM to compare the others with")
        verb.add_argument("--run", type=positive, metavar="N", help="as it stood after the Nth run; default: the last")
    plot.add_argument("figure", choices=FIGURES)
    plot.add_argument("file", type=Path, metavar="FILE", help="ending in .svg, .pdf or .png")
    return top


def _add_vms(run: argparse.ArgumentParser) -> None:
    add = run.add_argument_group("virtual machines").add_argument
    add("--vm", action="append", default=[], metavar="COMMAND", help="to use in place of java; repeatable")
    add("--name", action="append", default=[], help="for the first --vm, then the second, and so on")
    add("--reference", default="java", metavar="COMMAND", help="whose results are right; default: java")
    add("--baseline", metavar="NAME", help="the VM to compare the others with; default: the first")
    add("--flag", action="append", default=[], help="for every VM, as in --flag=-Xss4m; repeatable")
    add("--java-home", type=Path, metavar="FOLDER", help="whose java and javac to use; default: those on the PATH")


def _add_subjects(run: argparse.ArgumentParser) -> None:
    add = run.add_argument_group("subjects, each repeatable").add_argument
    add("--method", action="append", default=[], metavar="'CLASS.METHOD ARGUMENT...'")
    add("--main", action="append", default=[], metavar="'CLASS ARGUMENT...'")
    add("--jar", action="append", default=[], metavar="'FILE ARGUMENT...'")
    add("--workload", action="append", default=[], metavar="NAME", help="or all the `workloads` or `kernels`")
    add("--class-path", action="append", default=[], type=Path, metavar="PATH", help="a jar, a folder or a .java file")


def _add_settings(run: argparse.ArgumentParser) -> None:
    add = run.add_argument_group("settings").add_argument
    add("--repeat", type=positive, default=10, metavar="N", help="timed processes for each row; default: 10")
    add("--warm-up", type=seconds, default=0.5, metavar="S", help="least seconds of untimed calls; default: 0.5")
    add("--max-warm-up", type=seconds, metavar="S", help="most seconds to wait for steady times; default: 10")
    add("--measure", type=seconds, default=0.3, metavar="S", help="seconds of timed calls of a method; default: 0.3")
    add("--iterations", type=positive, metavar="N", help="of a workload; default: 15 to 60, until times are steady")
    add("--heap", action="append", default=[], type=multiple, metavar="X", help="times the smallest heap; repeatable")
    add("--timeout", type=seconds, default=600, metavar="S", help="seconds for each process; default: 600")
    add("--seed", type=int, default=1, metavar="N", help="of the order of processes; default: 1")
    add("--unchecked", action="store_true", help="compare no results")
    add("--fresh", action="store_true", help="measure everything anew; the journal keeps the old measurements")
    add("--title", default="Sweep")
    add("--output", type=Path, default=Path("sweep-results"), metavar="FOLDER", help="default: sweep-results")


def _add_build(run: argparse.ArgumentParser) -> None:
    """What vmkit_add_sweep tells the tool about the build tree."""
    for name in ("cmake", "build-tree", "config", "generator", "target", "compiler", "shared-policies"):
        run.add_argument(f"--{name}", default="", help=argparse.SUPPRESS)
    for name in ("cell", "policy", "header"):
        run.add_argument(f"--{name}", action="append", default=[], help=argparse.SUPPRESS)
