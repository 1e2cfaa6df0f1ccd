"""RATC against ATC on a simulation of the thesis's study, and our clustering against `mcl`."""

import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from importlib.util import find_spec
from statistics import median

import numpy as np
from scipy.sparse import csr_array

from recommender.core.tags.atc import atc_clusters
from recommender.core.tags.graph import cosine_graph
from recommender.core.tags.markov import markov_clusters
from recommender.core.tags.public_tags import Clustering
from recommender.core.tags.simulation import Quality, Study, quality, topic_of
from recommender.evaluation import reference_mcl
from recommender.evaluation.experiment import (
    INSTALL_EXTRAS,
    Cell,
    Dataset,
    Plot,
    Report,
    Run,
    Table,
)

MEASURES = [field.replace("_", " ").capitalize() for field in Quality._fields]
# Every cosine between more tags than this may not fit in memory.
MOST_TAGS_UNPRUNED = 20_000


def run(dataset: Dataset, run: Run) -> Report:
    tables, plots = [], []
    for name, noisy in (("clean", False), ("noisy", True)):
        title = f"Simulation {'with' if noisy else 'without'} noisy tags"
        results = defaultdict(list)
        for seed in run.seeds:
            run.progress(f"{title}: seed {seed}")
            for method, snapshot, measured in _simulate(Study(seed, noisy=noisy)):
                results[method, snapshot].append(measured)
        means = {key: np.mean(values, axis=0).tolist() for key, values in sorted(results.items())}
        rows: list[Sequence[Cell]] = [(*key, *values) for key, values in means.items()]
        tables.append(Table(name, title, ("Method", "Snapshot", *MEASURES, "Clusters"), rows))
        for position, (field, measure) in enumerate(zip(Quality._fields, MEASURES, strict=True)):
            lines: dict[str, list[tuple[float, float]]] = defaultdict(list)
            for (method, snapshot), values in means.items():
                lines[method].append((snapshot, values[position]))
            plots.append(Plot(f"{name}-{field}", title, "Snapshot", measure, dict(lines)))
    return Report([*tables, _against_reference(dataset, run)], plots)


def _simulate(study: Study) -> Iterator[tuple[str, int, tuple[float, ...]]]:
    plain = Clustering(study.public)
    topics = np.array([topic_of(name) for name in plain.names])
    assigned = plain.assignments.counts()
    # ATC ignores clicks. Its paper's cut-off is for large counts, so both sensible ones are run.
    atc = {f"ATC, cut-off {cut}": atc_clusters(assigned, cut) for cut in (0, 1)}
    for snapshot, clicks in enumerate(study.snapshots(), 1):
        served = Clustering(study.public, clicks)
        published = markov_clusters(cosine_graph(assigned + served.clicks.counts()))
        methods = atc | {"RATC as published": published, "RATC as served": served.clusters}
        for method, clusters in methods.items():
            yield method, snapshot, (*quality(clusters, topics), len(set(clusters)))


def _against_reference(dataset: Dataset, run: Run) -> Table:
    title = f"Markov clustering of the tags of {dataset.name}, on one thread"
    columns = ("Graph", "Tags", "Links", "Our CPU s", "mcl CPU s", "mcl ÷ ours", "Adjusted Rand")
    served = Clustering(dataset.community)
    graphs = {"As served": served.graph.trusted}
    if len(served.names) <= MOST_TAGS_UNPRUNED:
        graphs["Every cosine"] = cosine_graph(served.assignments.counts())
    rows = [(name, *_race(graph, name, run)) for name, graph in graphs.items() if graph.nnz]
    note = ""
    if not reference_mcl.installed():
        note = "Install the program mcl to compare with it."
    elif not find_spec("sklearn"):
        note = f"The Rand index needs scikit-learn: {INSTALL_EXTRAS}"
    return Table("mcl", title, columns, rows, note)


def _race(graph: csr_array, name: str, run: Run) -> tuple[Cell, ...]:
    ours, theirs = [], []
    for _ in run.seeds:
        run.progress(f"Timing Markov clustering: {name.lower()}")
        started = time.process_time()
        clusters = markov_clusters(graph)
        ours.append(time.process_time() - started)
        if reference_mcl.installed():
            reference, seconds = reference_mcl.clusters_and_seconds(graph)
            theirs.append(seconds)
    measured = graph.shape[0], graph.maximum(graph.T).nnz // 2, median(ours)
    if not theirs:
        return *measured, None, None, None
    return *measured, median(theirs), median(theirs) / median(ours), _agreement(reference, clusters)


def _agreement(reference: np.ndarray, clusters: np.ndarray) -> float | None:
    if not find_spec("sklearn"):
        return None
    from sklearn.metrics import adjusted_rand_score  # An optional extra.

    return adjusted_rand_score(reference, clusters)
