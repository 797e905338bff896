"""The plots with a line for each VM: time, where it goes, memory and pauses."""

from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from ..inference import Estimate
from ..results import FASTER, NO_DIFFERENCE, SLOWER, Group, Results, Row
from ..text import figure, time_unit
from .canvas import GREEN, GREY, INK, ORANGE, PALE, SKY, SLATE, Axes, Sheet, Style, plain_log_ticks, remark

VERDICT_STYLES: dict[str, Style] = {
    "baseline": {"facecolor": SLATE},
    FASTER: {"facecolor": SKY},
    SLOWER: {"facecolor": ORANGE, "hatch": "////", "edgecolor": "white", "linewidth": 0},
    NO_DIFFERENCE: {"facecolor": PALE},
}
NO_VERDICT: Style = {"facecolor": "white", "edgecolor": GREY}


def time(results: Results) -> Figure:
    sheet = _sheet(results, results.groups)
    for panel, group in zip(sheet.panels, results.groups):
        unit, length = time_unit(max((row.time.value for row in group.rows.values() if row.time), default=1))
        for line, row in enumerate(group.rows.values()):
            if not row.time:
                continue
            comparison = row.ratios.to_baseline
            verdict = "baseline" if row.trial.vm == results.baseline else comparison.verdict if comparison else ""
            style = VERDICT_STYLES.get(verdict, NO_VERDICT)
            text = (comparison.doubt or f"{figure(comparison.ratio.value)}×") if comparison else row.doubt or ""
            bar_with_error(panel, line, row.time, length, text, style)
            if verdict == "baseline":
                panel.axvline(row.time.value / length, color=GREY, linewidth=0.7, zorder=0.8)
        _finish(panel, unit)
    sheet.legend({name: Patch(**style) for name, style in VERDICT_STYLES.items()})
    return sheet.figure


def memory(results: Results) -> Figure:
    sheet = _sheet(results, results.groups)
    for panel, group in zip(sheet.panels, results.groups):
        for line, row in enumerate(group.rows.values()):
            if row.peak:
                colour = SLATE if row.trial.vm == results.plan.reference else SKY
                bar_with_error(panel, line, row.peak, 1, figure(row.peak.value), {"facecolor": colour})
        _finish(panel, "MiB")
    return sheet.figure


def split(results: Results) -> Figure:
    sheet = _sheet(results, results.groups)
    for panel, group in zip(sheet.panels, results.groups):
        parts = [(line, row.split) for line, row in enumerate(group.rows.values()) if row.split]
        for line, part in parts:
            panel.barh([line - 0.1] * 2, [part.program, part.collector], 0.5, [0, part.program], color=[SKY, INK])
            if part.compiler:
                panel.barh(line + 0.28, part.compiler, 0.2, color=ORANGE)
        panel.set_xlim(left=0)
        panel.set_xlabel("s")
    names = {"program": SKY, "collector": INK, "compiler (the thin bar: it overlaps)": ORANGE}
    sheet.legend({name: Patch(color=colour) for name, colour in names.items()})
    return sheet.figure


def pauses(results: Results) -> Figure | None:
    groups = [group for group in results.groups if any(row.pauses for row in group.rows.values())]
    if not groups:
        return None
    sheet = _sheet(results, groups)
    for panel, group in zip(sheet.panels, groups):
        panel.set_xscale("log")
        for line, row in enumerate(group.rows.values()):
            if row.pauses:
                _box(panel, line, row)
            elif not row.problem:
                remark(panel, line, "no pauses")
        panel.use_sticky_edges = False
        panel.autoscale_view(scaley=False)
        plain_log_ticks(panel.xaxis)
        panel.set_xlabel("ms")
    sheet.legend({
        "shortest to longest": Line2D([], [], color=GREY, linewidth=1),
        "middle half": Patch(color=GREEN, alpha=0.6),
        "median": Line2D([], [], color=INK, marker="|", markersize=10, linestyle=""),
        "99th percentile": Line2D([], [], color=INK, marker="d", markersize=4, linestyle=""),
    })
    return sheet.figure


def bar_with_error(panel: Axes, line: float, estimate: Estimate, unit: float, text: str, style: Style) -> None:
    panel.barh(line, estimate.value / unit, 0.7, **style)
    low, high = (estimate.low or estimate.value) / unit, (estimate.high or estimate.value) / unit
    if estimate.low:
        panel.plot([low, high], [line, line], color=INK, linewidth=0.9, marker="|", markersize=4)
    backing = {"facecolor": "white", "edgecolor": "none", "pad": 0.5}
    panel.annotate(text, (high, line), (4, 0), textcoords="offset points", va="center", fontsize=8, bbox=backing)


def _box(panel: Axes, line: int, row: Row) -> None:
    # The logs count in microseconds, and a logarithmic axis has no 0.
    least, lower, middle, upper, p99, most = (max(row.pause_ms(q) or 0, 0.001) for q in (0, 0.25, 0.5, 0.75, 0.99, 1))
    panel.plot([least, most], [line, line], color=GREY, linewidth=1)
    panel.barh(line, upper - lower, 0.6, lower, color=GREEN, alpha=0.6)
    panel.plot(middle, line, color=INK, marker="|", markersize=10)
    panel.plot(p99, line, color=INK, marker="d", markersize=4)


def _sheet(results: Results, groups: list[Group]) -> Sheet:
    sheet = Sheet([group.title for group in groups], list(results.plan.vms))
    for panel, group in zip(sheet.panels, groups):
        for line, row in enumerate(group.rows.values()):
            if row.problem:
                remark(panel, line, row.problem.status)
    return sheet


def _finish(panel: Axes, unit: str) -> None:
    """Leaves room for the text after the longest bar."""
    panel.set_xlim(0, 1.16 * panel.get_xlim()[1])
    panel.set_xlabel(unit)
