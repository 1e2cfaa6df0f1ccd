"""Hands the public data and fitted weights from one step of a rebuild to the next."""

from recommender.models import Artifact, Generation


def store(generation: Generation, name: str, data: bytes) -> None:
    Artifact.objects.bulk_create(
        [Artifact(generation=generation, name=name, data=data)],
        update_conflicts=True,
        unique_fields=["generation", "name"],
        update_fields=["data"],
    )


def load(generation: Generation, name: str) -> bytes:
    return bytes(Artifact.objects.get(generation=generation, name=name).data)
