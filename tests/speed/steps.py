"""What the command does with each installation, and the table of the results."""

import os

import django
import numpy as np

WARM_UP = 5  # requests of each row that are not counted; the first is reported apart
SIMPLE, RETRIEVAL = "Simple question", "Plain RAG's retrieval alone"


def build(environment, size):
    _enter(environment)
    from insuregraph.operations.installation import prepare_database
    from tests.speed.catalogue import grow_catalogue

    prepare_database()
    grow_catalogue(size)


def measure(environment, requests, crowd):
    _enter(environment)
    from tests.speed import measuring

    return measuring.measure(requests, crowd)


def _enter(environment):
    os.environ.update(environment, DJANGO_SETTINGS_MODULE="insuregraph.settings")
    django.setup()


def table(results):
    """In Markdown. `results` holds, by size, what `measure` returned."""
    times, figures = zip(*(results[size] for size in sorted(results)), strict=True)
    sizes = [f"{size} editions" for size in sorted(results)]
    lines = [["ms: median / p95 (first)", *sizes, "p95, largest ÷ smallest"], ["---"] * (len(sizes) + 2)]
    for title in times[0]:
        spans = [np.percentile(each[title][WARM_UP:], [50, 95]) * 1000 for each in times]
        cells = (
            f"{median:,.0f} / {p95:,.0f} ({each[title][0] * 1000:,.0f})"
            for (median, p95), each in zip(spans, times, strict=True)
        )
        lines.append([title, *cells, f"{spans[-1][1] / spans[0][1]:.2f}"])
    ratios = (np.median(each[SIMPLE][WARM_UP:]) / np.median(each[RETRIEVAL][WARM_UP:]) for each in times)
    lines.append(["Simple question ÷ retrieval, medians", *(f"{ratio:.1f}" for ratio in ratios), ""])
    lines += [[title, *(each.get(title, "") for each in figures), ""] for title in figures[-1]]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)
