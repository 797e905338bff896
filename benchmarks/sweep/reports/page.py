"""The results as one HTML file, which has no script and fetches nothing."""

import base64
from pathlib import Path

import jinja2

from .. import text
from ..results import FASTER, SLOWER, Results
from . import figures, wording


def as_html(results: Results) -> str:
    def plot(name: str) -> str | None:
        image = figures.drawn(results, name)
        return f"data:image/svg+xml;base64,{base64.b64encode(image).decode()}" if image else None

    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(duration=text.duration, factor=text.factor, figure=text.figure)
    environment.filters.update(interval=wording.interval, with_margin=wording.time_with_margin)
    return environment.get_template("page.html.in").render(
        results=results,
        plan=results.plan,
        plots={name: plot(name) for name in figures.PLOTS if name != "summary"},
        marks={FASTER: "▼", SLOWER: "▲"},
        method=wording.method(results),
        split=wording.SPLIT,
    )
