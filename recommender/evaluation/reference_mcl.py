"""Runs van Dongen's own program, `mcl`, on one of our graphs."""

import resource
import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from scipy.sparse import csr_array

from recommender.core.tags.markov import INFLATION


def installed() -> bool:
    return bool(shutil.which("mcl") and shutil.which("mcx"))


def clusters_and_seconds(graph: csr_array) -> tuple[np.ndarray, float]:
    """One thread, and CPU time. It reads its binary format, so parsing is not held against it."""
    with TemporaryDirectory() as folder:
        text, binary = Path(folder, "graph.mci"), Path(folder, "graph.mcx")
        text.write_text(_native_format(graph.maximum(graph.T).tocsr()))
        _run("mcx", "convert", text, binary)
        before = _children_seconds()
        output = _run("mcl", binary, "-I", INFLATION, "-te", 1, "-o", "-")
        seconds = _children_seconds() - before
    clusters = np.full(graph.shape[0], -1)
    for line in output.partition("begin")[2].split("$")[:-1]:
        cluster, *members = map(int, line.split())
        clusters[members] = cluster
    return clusters, seconds


def _native_format(graph: csr_array) -> str:
    size = graph.shape[0]
    lines = [f"(mclheader\nmcltype matrix\ndimensions {size}x{size}\n)\n(mclmatrix\nbegin"]
    for node in range(size):
        span = slice(graph.indptr[node], graph.indptr[node + 1])
        links = sorted(zip(graph.indices[span].tolist(), graph.data[span].tolist(), strict=True))
        lines.append(f"{node} {' '.join(f'{other}:{weight:.7g}' for other, weight in links)} $")
    return "\n".join([*lines, ")\n"])


def _run(*command: object) -> str:
    return subprocess.run(list(map(str, command)), check=True, capture_output=True).stdout.decode()


def _children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
