"""What all the plots share: their style, their colours, and a grid of panels."""

import math
import textwrap
from typing import Any

from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, LogLocator, NullFormatter

from ..text import printable, shortened

Axes = Any  # matplotlib has no annotations.
Style = dict[str, Any]

# Okabe and Ito's colours, which stay apart for the colour-blind. Nothing is told by colour alone.
BLUE, ORANGE, GREEN, VERMILION, SKY, PURPLE = "#0072b2", "#e69f00", "#009e73", "#d55e00", "#56b4e9", "#cc79a7"
INK, GREY, SLATE, PALE = "#222222", "#666666", "#858c93", "#d5d9dd"

STYLE = {
    "text.parse_math": False,  # A $ in a name is a $.
    "svg.fonttype": "none",
    "svg.hashsalt": "vmkit",
    "pdf.fonttype": 42,
    "font.size": 9,
    "font.sans-serif": ["DejaVu Sans", "Verdana"],
    "axes.titlesize": 9.5,
    "axes.titleweight": "bold",
    "axes.titlelocation": "left",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": GREY,
    "axes.axisbelow": True,
    "figure.constrained_layout.wspace": 0.05,
    "figure.constrained_layout.hspace": 0.04,
    "grid.color": "#e6e8ea",
    "legend.frameon": False,
}
WIDTH = 12.0
INCHES_PER_LETTER = 0.072


def label(text: str, width: int) -> str:
    """On at most two lines."""
    return "\n".join(textwrap.wrap(shortened(printable(text), 2 * width - 8), width))


class Sheet:
    """A figure of titled panels, with a legend above. With `names`, each panel has a line for each name."""

    def __init__(self, titles: list[str], names: list[str] | None = None) -> None:
        labels = [label(name, 48) for name in names or []]
        margin = INCHES_PER_LETTER * max((len(line) for text in labels for line in text.splitlines()), default=0)
        rows = math.ceil(len(titles) / (4 if names and margin < 1.5 else 3))
        columns = math.ceil(len(titles) / rows)
        line_height = 0.36 if any("\n" in text for text in labels) else 0.235
        height = 0.95 + line_height * len(labels) if names else 3.6 if columns == 1 else 2.7
        width = WIDTH if columns > 1 else 0.75 * WIDTH
        self.figure = Figure(figsize=(width, rows * height), layout="constrained")
        self.panels: list[Axes] = [self.figure.add_subplot(rows, columns, i + 1) for i in range(len(titles))]
        for number, (panel, title) in enumerate(zip(self.panels, titles)):
            panel.set_title(label(title, int((width - margin) / columns / 0.095)))
            panel.grid(axis="x" if names else "both")
            if names:
                panel.set_ylim(len(labels) - 0.4, -0.6)
                panel.set_yticks(*((range(len(labels)), labels) if number % columns == 0 else ([],)))
                panel.tick_params(axis="y", length=0)

    def legend(self, entries: dict[str, Any]) -> None:
        labels = [label(name, 60) for name in entries]
        widest = INCHES_PER_LETTER * max(len(line) for text in labels for line in text.splitlines()) + 0.8
        columns = max(1, min(len(labels), int(self.figure.get_figwidth() / widest)))
        legend = self.figure.legend(
            entries.values(), ["-"] * len(labels), loc="lower left", bbox_to_anchor=(0, 1), ncol=columns, handlelength=3
        )
        for text, name in zip(legend.get_texts(), labels):  # Given at once, a name that starts with _ is dropped.
            text.set_text(name)


def line_style(number: int, is_reference: bool) -> Style:
    if is_reference:
        return {"color": INK, "linestyle": (0, (1, 1)), "marker": "x", "markersize": 5, "linewidth": 1.5}
    colours, dashes, markers = [BLUE, ORANGE, GREEN, VERMILION, SKY, PURPLE], ["-", "--", "-."], "os^Dv<>P*hp"
    return {
        "color": colours[number % len(colours)],
        "linestyle": dashes[number // len(colours) % len(dashes)],
        "marker": markers[number % len(markers)],
        "markersize": 4,
        "linewidth": 1.2,
    }


def plain_log_ticks(axis: Any) -> None:
    """matplotlib's own labels for a logarithmic axis are mathtext."""
    low, high = axis.get_view_interval()
    steps = (1,) if high > 60 * low else (1, 2, 5) if high > 4 * low else (1, 1.2, 1.5, 2, 3, 4, 5, 6, 8)
    axis.set_major_locator(LogLocator(subs=steps, numticks=12))
    axis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}"))
    axis.set_minor_formatter(NullFormatter())


def remark(panel: Axes, line: int, text: str) -> None:
    """In place of a bar."""
    panel.text(0.02, line, text, transform=panel.get_yaxis_transform(), va="center", color=GREY, style="italic")
