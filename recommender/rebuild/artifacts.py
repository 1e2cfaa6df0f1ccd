"""Hands the public data and fitted weights from one step of a rebuild to the next."""

from django.db import transaction

from recommender.models import Artifact, Generation

PART_BYTES = 4 * 2**20  # Databases limit a value's size, and drivers copy it several times.


@transaction.atomic
def store(generation: Generation, name: str, data: bytes) -> None:
    Artifact.objects.filter(generation=generation, name=name).delete()
    for part, start in enumerate(range(0, len(data), PART_BYTES)):
        piece = data[start : start + PART_BYTES]
        Artifact.objects.create(generation=generation, name=name, part=part, data=piece)


def load(generation: Generation, name: str) -> bytes:
    parts = Artifact.objects.filter(generation=generation, name=name).order_by("part")
    if not (data := b"".join(parts.values_list("data", flat=True))):
        raise Artifact.DoesNotExist(name)
    return data
