"""The experiments behind `tagtrail evaluate`."""

# Each module has `run(dataset: Dataset, run: Run) -> Report`, and is imported only when chosen.
EXPERIMENTS = {
    "friends": "recommender.evaluation.friends",
    "pages": "recommender.evaluation.pages",
    "tags": "recommender.evaluation.tags",
    "clusters": "recommender.evaluation.clusters",
}
