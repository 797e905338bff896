"""The plots with a curve for each VM: time against heap size, and warm-up."""

from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from ..results import Results
from ..text import time_unit
from .canvas import Sheet, Style, line_style, plain_log_ticks


def heap(results: Results) -> Figure | None:
    rows = [(row.trial, row.time) for row in results.rows() if row.time and row.trial.heap_mib]
    doubted = {row.trial for row in results.rows() if row.doubt}
    subjects = list(dict.fromkeys(trial.subject for trial, _ in rows))
    if not subjects:
        return None
    sheet, styles = _sheet(results, subjects, {trial.vm for trial, _ in rows})
    for panel, subject in zip(sheet.panels, subjects):
        unit, length = time_unit(max(time.value for trial, time in rows if trial.subject == subject))
        for vm, style in styles.items():
            points = [(trial.heap_mib, time) for trial, time in rows if (trial.subject, trial.vm) == (subject, vm)]
            sizes = [size for size, _ in points]
            panel.plot(sizes, [time.value / length for _, time in points], **style)
            lows = [(time.low or time.value) / length for _, time in points]
            highs = [(time.high or time.value) / length for _, time in points]
            panel.vlines(sizes, lows, highs, color=style["color"], linewidth=0.9)
            for trial, time in rows:
                if (trial.subject, trial.vm) == (subject, vm) and trial in doubted:
                    panel.annotate("?", (trial.heap_mib, time.value / length), (4, 4), textcoords="offset points")
        groups = [group for group in results.groups if group.subject == subject]
        panel.set_xscale("log")
        panel.minorticks_off()
        panel.set_xticks(
            [group.heap_mib for group in groups], [f"{group.heap_multiple:g}×\n{group.heap_mib}" for group in groups]
        )
        panel.set(xlabel="heap: times the smallest, and MiB", ylabel=unit)
        panel.set_ylim(bottom=0)
    return sheet.figure


def warm_up(results: Results) -> Figure | None:
    """Of each row, the process with the median time."""
    groups = [
        (group, curves) for group in results.groups
        if (curves := {
            vm: sorted(row.samples, key=lambda sample: sample.seconds)[len(row.samples) // 2].curve
            for vm, row in group.rows.items() if row.samples and row.samples[0].curve
        })
    ]
    if not groups:
        return None
    sheet, styles = _sheet(results, [group.title for group, _ in groups], {vm for _, each in groups for vm in each})
    for panel, (group, curves) in zip(sheet.panels, groups):
        unit, length = time_unit(min(curve[-1][1] for curve in curves.values()))
        for vm, curve in curves.items():
            times = [seconds / length for _, seconds in curve]
            panel.plot([progress for progress, _ in curve], times, markevery=max(1, len(curve) // 7), **styles[vm])
        panel.set(yscale="log", xlabel=results.plan.subjects[group.subject]["progress"], ylabel=unit)
        panel.locator_params(axis="x", nbins=6, integer=True)
        plain_log_ticks(panel.yaxis)
    return sheet.figure


def _sheet(results: Results, titles: list[str], shown: set[str]) -> tuple[Sheet, dict[str, Style]]:
    vms = enumerate(results.plan.vms)
    styles = {vm: line_style(number, vm == results.plan.reference) for number, vm in vms if vm in shown}
    sheet = Sheet(titles)
    sheet.legend({vm: Line2D([], [], **style) for vm, style in styles.items()})
    return sheet, styles
