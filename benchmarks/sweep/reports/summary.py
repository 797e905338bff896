"""The one small plot for a front page: the first VM's time and memory over the reference's, on each subject."""

from matplotlib.figure import Figure

from ..results import Results
from .bars import bar_with_error
from .canvas import BLUE, GREY, INK, SKY, label, remark


def summary(results: Results) -> Figure:
    vm, reference = next(iter(results.plan.vms)), results.plan.reference
    lines = [(group.title, group.rows[vm].ratios, SKY) for group in results.groups]
    lines += [(mean.title, mean.ratios[vm], BLUE) for mean in results.means]
    figure = Figure(figsize=(8, 0.85 + 0.21 * len(lines)), layout="constrained")
    time, memory = figure.subplots(1, 2, sharey=True)
    for line, (_, ratios, colour) in enumerate(lines):
        timing = ratios.to_reference
        for panel, ratio in ((time, timing and timing.ratio), (memory, ratios.memory)):
            if panel is time and timing and timing.doubt:
                remark(panel, line, f"no verdict: {timing.doubt}")
            elif ratio:
                bar_with_error(panel, line, ratio, 1, f"{ratio.value:.2f}", {"facecolor": colour})
            else:
                remark(panel, line, "no result")
    timed = {subject["timed"] for subject in results.plan.subjects.values()}
    for panel, title in ((time, f"Time of {timed.pop()}" if len(timed) == 1 else "Time"), (memory, "Peak memory")):
        panel.axvline(1, color=INK, linewidth=0.9, linestyle="--")
        panel.set(title=title, xlim=(0, 1.1 * panel.get_xlim()[1]))
        panel.tick_params(axis="y", length=0)
    time.set_yticks(range(len(lines)), [label(title, 48) for title, _, _ in lines])
    time.set_ylim(len(lines) - 0.4, -0.6)
    figure.supxlabel(label(f"{vm} relative to {reference}; lower is better", 100), color=GREY, fontsize=9)
    return figure
