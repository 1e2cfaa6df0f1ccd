"""What an experiment is given and what it hands back."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from statistics import fmean, pstdev

from recommender.core.community import Community, Post

Cell = str | int | float | None

OURS = "Tagtrail"
INSTALL_EXTRAS = "in Tagtrail's checkout, run `pip install '.[evaluate]'`."


class Unsuitable(Exception):
    """The data cannot carry the experiment. The message tells the user why."""


@dataclass(frozen=True)
class Dataset:
    name: str
    posts: Sequence[Post]
    friendships: Sequence[tuple[int, int]] = ()
    urls: Mapping[int, str] = field(default_factory=dict)  # By page.
    titles: Mapping[int, str] = field(default_factory=dict)
    descriptions: Mapping[int, str] = field(default_factory=dict)

    @cached_property
    def community(self) -> Community:
        """Its post rows are in the order of `posts`."""
        return Community.of(self.posts, self.friendships)


@dataclass(frozen=True)
class Run:
    seeds: Sequence[int] = (0,)
    progress: Callable[[str], None] = lambda message: None


@dataclass(frozen=True)
class Table:
    name: str  # The key in the JSON file.
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    note: str = ""


@dataclass(frozen=True)
class Plot:
    name: str  # Ends the file's name.
    title: str
    x_label: str
    y_label: str
    lines: Mapping[str, Sequence[tuple[float, float]]]


@dataclass(frozen=True)
class Report:
    tables: Sequence[Table]
    plots: Sequence[Plot] = ()


def comparison(name: str, title: str, metric: str, scores: Mapping[str, Sequence[float]]) -> Table:
    """Each method's mean over the seeds, and how many times better ours is."""
    means = {method: fmean(values) for method, values in scores.items()}
    rows = [
        (method, mean, pstdev(scores[method]), means[OURS] / mean if mean else None)
        for method, mean in means.items()
    ]
    return Table(name, title, ("Method", metric, "SD over seeds", f"{OURS} ÷ method"), rows)
