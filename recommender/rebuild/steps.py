"""What a rebuild computes, by dotted path, so that web processes need not load the mathematics.

A step may run twice, so it replaces its own rows.
"""

# `step(generation, public)`, each a job of its own. `public` is the Community of public data.
SITE_STEPS = {
    "fit friends": "recommender.rebuild.suggesting.fit_friend_rankers",
    "fit pages": "recommender.rebuild.suggesting.fit_page_ranker",
    "cluster tags": "recommender.tags.rebuild.cluster_tags",
    "fit tags": "recommender.tags.rebuild.fit_tag_ranker",
}

# `step(generation, public, own, user_ids)`, after the site steps, for a block of members. `own`
# is the Community of those members' posts, private ones included. These also run on the serving
# generation, for the members whose data has changed since.
MEMBER_STEPS = [
    "recommender.rebuild.suggesting.suggest",
    "recommender.rebuild.notices.tell_of_similar_pages",
    "recommender.tags.rebuild.learn_large_libraries",
]
