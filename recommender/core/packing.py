"""Communities and fitted rankers as bytes, for a database row. Nothing is pickled."""

import io
import json
from collections.abc import Mapping
from dataclasses import fields
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from recommender.core.community import Community
from recommender.core.ranking import Ranker
from recommender.core.vocabulary import Vocabulary


def pack_community(community: Community) -> bytes:
    arrays = {}
    for name in (field.name for field in fields(Community)):
        part = getattr(community, name)
        if isinstance(part, Vocabulary):
            arrays[f"{name}.keys"] = np.frombuffer(json.dumps(part.keys).encode(), np.uint8)
        elif isinstance(part, csr_array):
            arrays[f"{name}.shape"] = np.array(part.shape)
            arrays[f"{name}.indices"], arrays[f"{name}.indptr"] = part.indices, part.indptr
        else:
            arrays[name] = part
    return _pack(arrays)


def unpack_community(packed: bytes) -> Community:
    arrays, parts = _unpack(packed), dict[str, Any]()
    for name in (field.name for field in fields(Community)):
        if f"{name}.keys" in arrays:
            parts[name] = Vocabulary(json.loads(arrays[f"{name}.keys"].tobytes()))
        elif f"{name}.shape" in arrays:
            indices = arrays[f"{name}.indices"]
            cells = np.ones(len(indices), np.float32), indices, arrays[f"{name}.indptr"]
            parts[name] = csr_array(cells, shape=tuple(arrays[f"{name}.shape"]))
        else:
            parts[name] = arrays[name]
    return Community(**parts)


def pack_ranker(ranker: Ranker) -> bytes:
    shipped = {"signals": np.array(list(ranker.weights)), "weights": [*ranker.weights.values()]}
    return _pack({**shipped, **ranker.learnt})


def unpack_ranker(packed: bytes, shipped: Ranker) -> Ranker:
    """What was learnt on other signals or weights, before an upgrade, is left aside."""
    learnt = _unpack(packed)
    weights = zip(learnt.pop("signals").tolist(), learnt.pop("weights").tolist(), strict=True)
    return Ranker(shipped.weights, learnt) if [*weights] == [*shipped.weights.items()] else shipped


def _pack(arrays: Mapping[str, Any]) -> bytes:
    file = io.BytesIO()
    np.savez(file, **arrays)
    return file.getvalue()


def _unpack(packed: bytes) -> dict[str, np.ndarray]:
    return dict(np.load(io.BytesIO(packed)))
