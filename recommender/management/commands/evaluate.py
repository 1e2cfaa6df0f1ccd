import time
from argparse import ArgumentParser
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from common.commands import SiteCommand
from common.errors import Refused
from recommender.evaluation import EXPERIMENTS, output
from recommender.evaluation.datasets import read_dataset
from recommender.evaluation.experiment import INSTALL_EXTRAS, Report, Run, Unsuitable

MOST_SEEDS = 100


class Command(SiteCommand):
    help = "Measure one kind of suggestion against its peers."
    needs_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("experiment", choices=list(EXPERIMENTS))
        parser.add_argument("path", type=Path, help="a HetRec folder, or an exported library")
        parser.add_argument("--seeds", type=int, default=3, help="how many random splits (3)")
        parser.add_argument("--first-seed", type=int, default=0, help="where the seeds start (0)")
        parser.add_argument(
            "--out", type=Path, default=Path("evaluation"), help="the folder for files (evaluation)"
        )

    def handle(
        self, *, experiment: str, path: Path, seeds: int, first_seed: int, out: Path, **options: Any
    ) -> None:
        if not 1 <= seeds <= MOST_SEEDS or first_seed < 0:
            raise Refused(f"Give from 1 to {MOST_SEEDS} seeds, starting at 0 or above.")
        self.started = time.monotonic()
        run = Run(range(first_seed, first_seed + seeds), self.say)
        try:
            self.say(f"Reading {path}")
            dataset = read_dataset(path)
            out.mkdir(parents=True, exist_ok=True)
            report = import_module(EXPERIMENTS[experiment]).run(dataset, run)
        except Unsuitable as error:
            raise Refused(str(error)) from error
        about = {"experiment": experiment, "data": dataset.name, "seeds": list(run.seeds)}
        output.write_tables(report, out / experiment, about)
        self.draw(report, out / experiment)
        self.stdout.write(output.markdown(report))
        self.say(f"The files are in {out}")

    def draw(self, report: Report, stem: Path) -> None:
        if not find_spec("matplotlib"):
            self.say(f"No plots were drawn, as matplotlib is missing: {INSTALL_EXTRAS}")
            return
        for plot in report.plots:
            output.write_plot(plot, stem)

    def say(self, message: str) -> None:
        self.stderr.write(f"[{time.monotonic() - self.started:4.0f} s] {message}")
