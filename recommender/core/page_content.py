"""What pages are about: their tags, title words and hosts."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, hstack

from recommender.core.community import Community
from recommender.core.members import Members
from recommender.core.products import cross_products
from recommender.core.profiles import Space
from recommender.core.sparse import binary, counts, top_per_row, unit_rows

MOST_LABELS = 25  # Of a page that thousands have tagged.
RECENT_POSTS = 100


class Resemblance(NamedTuple):
    """Members by slots: how a candidate compares with the member's recent posts."""

    nearest: np.ndarray  # The own post most like it, or -1.
    cosine: np.ndarray
    overall: np.ndarray


class PageContent:
    def __init__(self, public: Community) -> None:
        self.tag_uses = top_per_row(public.page_tags, MOST_LABELS)
        self.tags = Space(self.tag_uses)
        self.words = Space(binary(top_per_row(public.page_posts @ public.post_words, MOST_LABELS)))
        self.hosts = Space(binary(public.page_posts @ public.post_hosts))
        self.vectors = _joined(self.tags.vectors, self.words.vectors, self.hosts.vectors)

    def resemblance(self, members: Members, pages: np.ndarray) -> Resemblance:
        recent = top_per_row(members.posts, RECENT_POSTS)
        each = counts(np.arange(recent.nnz), recent.indices, (recent.nnz, recent.shape[1]))
        as_saved = _joined(
            self.tags.embed(members.tags_of(each)),
            self.words.embed(members.words_of(each)),
            self.hosts.embed(members.hosts_of(each)),
        )
        posts = unit_rows(0.5 * as_saved + members.pages_of(each) @ self.vectors)
        found = Resemblance(np.full(pages.shape, -1), *np.zeros((2, *pages.shape), np.float32))
        for row, cosines in enumerate(cross_products(self.vectors, pages, posts, recent.indptr)):
            if cosines.size:
                span = slice(recent.indptr[row], recent.indptr[row + 1])
                best = (cosines * recent.data[span]).argmax(axis=1)
                found.nearest[row] = recent.indices[span][best]
                found.cosine[row] = cosines[np.arange(len(best)), best]
                found.overall[row] = np.sqrt(cosines**2 @ recent.data[span])
        return found


def _joined(tags: csr_array, words: csr_array, hosts: csr_array) -> csr_array:
    return unit_rows(hstack([tags, 0.5 * words, 0.3 * hosts], format="csr"))
