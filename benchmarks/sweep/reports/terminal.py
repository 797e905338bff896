"""The results as plain text."""

import textwrap

from ..results import NO_DIFFERENCE, Comparison, Ratios, Results, Row
from ..text import duration, factor, figure, printable, shortened
from . import wording


def table(results: Results) -> str:
    reference = results.plan.reference
    against = ["Time / baseline", ""] if results.baseline != reference else []
    ratio_heads = [*against, f"Time / {reference}", ""]
    lines = []
    for group in results.groups:
        heads = ["", "Time", *ratio_heads, "Program", "Collector", "Compiler", "Peak MiB"]
        lines += ["", printable(f"{group.title}: the time of {results.plan.subjects[group.subject]['timed']}")]
        lines += _aligned([heads, *([vm, *_cells(row, results)] for vm, row in group.rows.items())])
    for mean in results.means:
        rows = [
            [vm, *_ratio_cells(vm, ratios, results), factor(ratios.memory.value) if ratios.memory else ""]
            if ratios.to_baseline or ratios.to_reference else [vm, "no mean: a subject has no result"]
            for vm, ratios in mean.ratios.items() if vm != reference
        ]
        lines += ["", mean.title, *_aligned([["", *ratio_heads, f"Memory / {reference}"], *rows])]
    closing = [f"{wording.method(results)} ~ marks {NO_DIFFERENCE}. {wording.SPLIT}", *results.notes]
    return "\n".join([*lines, *("\n" + textwrap.fill(printable(text), 120) for text in closing)])


def _cells(row: Row, results: Results) -> list[str]:
    if not (row.time and row.split and row.peak):
        assert row.problem
        return [shortened(f"{row.problem.status}: {' | '.join(row.problem.reason.splitlines())}", 200)]
    split = [duration(seconds) for seconds in (row.split.program, row.split.collector, row.split.compiler)]
    ratios = _ratio_cells(row.trial.vm, row.ratios, results)
    return [wording.time_with_margin(row.time), *ratios, *split, figure(row.peak.value)]


def _ratio_cells(vm: str, ratios: Ratios, results: Results) -> list[str]:
    if results.baseline == results.plan.reference:
        return _compared(ratios.to_reference)
    to_baseline = ["baseline", ""] if vm == results.baseline else _compared(ratios.to_baseline)
    return to_baseline + _compared(ratios.to_reference)


def _compared(comparison: Comparison | None) -> list[str]:
    if comparison is None:
        return ["", ""]
    if comparison.doubt:
        return ["no verdict", comparison.doubt]
    verdict = "" if comparison.adjusted_p is None else comparison.verdict.replace(NO_DIFFERENCE, "~")
    return [f"{factor(comparison.ratio.value)} {wording.interval(comparison.ratio)}".strip(), verdict]


def _aligned(rows: list[list[str]]) -> list[str]:
    """A row of two cells is a name and a remark, which runs across the columns. Verdicts have no heading."""
    rows = [[printable(cell) for cell in row] for row in rows]
    heads = rows[0]
    widths = [max(len(row[i]) for row in rows if i == 0 or len(row) > 2) for i in range(len(heads))]
    lines = []
    for row in rows:
        cells = [
            cell.rjust(width) if head and len(row) > 2 else cell.ljust(width)
            for cell, width, head in zip(row, widths, heads)
        ]
        lines.append(("  " + "  ".join(cells)).rstrip())
    return lines
