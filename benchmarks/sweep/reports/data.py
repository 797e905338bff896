"""The results for other programs: CSV and JSON, with the same names for the same things."""

import csv
import io
import json
from dataclasses import asdict

from ..inference import Estimate
from ..results import Comparison, Ratios, Results, Row
from ..text import printable
from . import wording

Fields = dict[str, str | float | None]


def as_csv(results: Results) -> str:
    rows = [_fields(row, results) for row in results.rows()]
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]))
    writer.writeheader()
    writer.writerows({name: _inert(value) for name, value in row.items()} for row in rows)
    return text.getvalue()


def as_json(results: Results) -> str:
    plan = asdict(results.plan)
    document = {
        "format": "vmkit-sweep-results",
        "version": 1,
        **{name: plan[name] for name in ("title", "started", "machine", "settings", "subjects", "vms", "reference")},
        "baseline": results.baseline,
        "method": wording.method(results),
        "notes": results.notes,
        "rows": [dict(_fields(row, results), samples=list(map(asdict, row.samples))) for row in results.rows()],
        "means": [
            {"vm": vm, "heap_multiple": mean.heap_multiple, **_ratio_fields(ratios)}
            for mean in results.means for vm, ratios in mean.ratios.items()
        ],
    }
    return json.dumps(document, indent=1, allow_nan=False) + "\n"


def _inert(value: str | float | None) -> str | float | None:
    """An apostrophe keeps a spreadsheet from taking text for a formula."""
    if not isinstance(value, str):
        return value
    text = printable(value)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def _fields(row: Row, results: Results) -> Fields:
    return {
        "subject": row.trial.subject,
        "vm": row.trial.vm,
        "baseline": results.baseline,
        "heap_multiple": row.trial.heap_multiple,
        "heap_mib": row.trial.heap_mib,
        "smallest_heap_mib": row.trial.smallest_heap_mib,
        "status": row.problem.status if row.problem else "ok",
        "reason": row.problem.reason if row.problem else None,
        "processes": len(row.samples),
        **_estimate_fields("seconds", row.time),
        **_estimate_fields("peak_mib", row.peak),
        **_ratio_fields(row.ratios),
        "program_seconds": row.split.program if row.split else None,
        "collector_seconds": row.split.collector if row.split else None,
        "compiler_seconds": row.split.compiler if row.split else None,
        "pauses_per_process": row.pauses.total() / len(row.samples) if row.samples else None,
        "median_pause_ms": row.pause_ms(0.5),
        "p99_pause_ms": row.pause_ms(0.99),
        "longest_pause_ms": row.pause_ms(1),
        "doubt": row.doubt,
        "other_load": row.other_load,
    }


def _ratio_fields(ratios: Ratios) -> Fields:
    return {
        **_comparison_fields("to_baseline", ratios.to_baseline),
        **_comparison_fields("to_reference", ratios.to_reference),
        **_estimate_fields("memory_to_reference", ratios.memory),
    }


def _comparison_fields(name: str, comparison: Comparison | None) -> Fields:
    return {
        **_estimate_fields(name, comparison.ratio if comparison else None),
        f"{name}_adjusted_p": comparison.adjusted_p if comparison else None,
        f"{name}_verdict": comparison.verdict if comparison else None,
    }


def _estimate_fields(name: str, estimate: Estimate | None) -> Fields:
    values = (estimate.value, estimate.low, estimate.high) if estimate else (None, None, None)
    return dict(zip((name, f"{name}_low", f"{name}_high"), values))
