"""Writes a report as Markdown tables, JSON and plots."""

import json
from collections.abc import Mapping
from pathlib import Path

from recommender.evaluation.experiment import Cell, Plot, Report, Table

COLOURS = 10  # Before matplotlib repeats them.


def markdown(report: Report) -> str:
    return "\n".join(_markdown_table(table) for table in report.tables)


def write_tables(report: Report, stem: Path, about: Mapping[str, object]) -> None:
    tables = {
        table.name: [dict(zip(table.columns, row, strict=True)) for row in table.rows]
        for table in report.tables
    }
    plots = {plot.name: plot.lines for plot in report.plots}
    document = {**about, "tables": tables, "plots": plots}
    text = json.dumps(document, indent=1, ensure_ascii=False, default=lambda number: number.item())
    stem.with_suffix(".json").write_text(text + "\n", encoding="utf-8")
    stem.with_suffix(".md").write_text(markdown(report), encoding="utf-8")


def write_plot(plot: Plot, stem: Path) -> None:
    from matplotlib.figure import Figure  # An optional extra.

    figure = Figure(figsize=(7.5, 4.5), layout="constrained")
    axes = figure.subplots()
    for number, (label, points) in enumerate(plot.lines.items()):
        style = "o-" if number < COLOURS else "ko--"
        if points:
            axes.plot(*zip(*points, strict=True), style, markersize=3, label=label)
    axes.set(title=plot.title, xlabel=plot.x_label, ylabel=plot.y_label)
    axes.grid(alpha=0.3)
    if axes.lines:
        figure.legend(loc="outside right center", fontsize="small")
    figure.savefig(f"{stem}-{plot.name}.png", dpi=130)


def _markdown_table(table: Table) -> str:
    cells = [list(table.columns), *([_text(cell) for cell in row] for row in table.rows)]
    widths = [max(3, *map(len, column)) for column in zip(*cells, strict=True)]
    cells.insert(1, ["-" * width for width in widths])
    lines = ["| " + " | ".join(map(str.ljust, row, widths)) + " |" for row in cells]
    note = ["", table.note] if table.note else []
    return "\n".join([f"## {table.title}", "", *lines, *note, ""])


def _text(cell: Cell) -> str:
    if cell is None:
        return "–"
    return str(cell) if isinstance(cell, str) or hasattr(cell, "__index__") else f"{cell:.3f}"
