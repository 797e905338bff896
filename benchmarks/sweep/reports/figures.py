"""Draws a plot by its name."""

import io
import warnings
from collections.abc import Callable
from pathlib import Path

import matplotlib
from matplotlib.figure import Figure

from ..errors import BadInput
from ..results import Results
from . import bars, canvas, curves
from .summary import summary

PLOTS: dict[str, Callable[[Results], Figure | None]] = {
    "summary": summary,
    "time": bars.time,
    "split": bars.split,
    "memory": bars.memory,
    "heap": curves.heap,
    "warm-up": curves.warm_up,
    "pauses": bars.pauses,
}
UNDATED: dict[str, dict[str, None]] = {"svg": {"Date": None}, "pdf": {"CreationDate": None}, "png": {}}


def drawn(results: Results, name: str, file_format: str = "svg") -> bytes | None:
    """None if the sweep has nothing for this plot."""
    with matplotlib.rc_context(canvas.STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # In SVG it is text, for the reader's own fonts.
        figure = PLOTS[name](results)
        if figure is None:
            return None
        image = io.BytesIO()
        figure.savefig(image, format=file_format, dpi=200, bbox_inches="tight", metadata=UNDATED[file_format])
        return image.getvalue()


def save(results: Results, name: str, file: Path) -> None:
    if file.suffix[1:] not in UNDATED:
        raise BadInput(f"{file} must end in .svg, .pdf or .png")
    image = drawn(results, name, file.suffix[1:])
    if image is None:
        raise BadInput(f"this sweep has nothing for the plot `{name}`")
    file.write_bytes(image)
