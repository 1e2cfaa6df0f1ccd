"""Users as tf-idf vectors of their pages, tags, hosts and title words."""

from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from recommender.core.community import Community
from recommender.core.overlap import Overlap
from recommender.core.products import DotProducts
from recommender.core.sparse import column_sizes, unit_rows, with_data


class Space:
    """Rows as unit vectors in which a label counts for more the rarer it is."""

    def __init__(self, uses: csr_array) -> None:
        self.idf = np.log((uses.shape[0] + 1) / (column_sizes(uses) + 0.5)).astype(np.float32)
        self.vectors = self.embed(uses)

    def embed(self, uses: csr_array) -> csr_array:
        return unit_rows(with_data(uses, np.log1p(uses.data) * self.idf[uses.indices]))

    def cosines(self, uses: csr_array) -> np.ndarray:
        """Of each given row with each row of the space."""
        return self.products(self.embed(uses))

    @cached_property
    def products(self) -> DotProducts:
        return DotProducts(self.vectors)

    @cached_property
    def overlap(self) -> Overlap:
        return Overlap(self.vectors)


class Profiles:
    def __init__(self, public: Community) -> None:
        self.public = public
        self.pages = Space(public.user_pages)
        self.tags = Space(public.user_tags)
        self.hosts = Space(public.user_posts @ public.post_hosts)
        self.words = Space(public.user_posts @ public.post_words)
