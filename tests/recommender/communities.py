"""Made-up communities."""

import random
from collections import Counter
from itertools import combinations

import numpy as np

from recommender.core.community import Community, Post
from recommender.core.members import Members
from recommender.core.profiles import Profiles


def random_posts(seed, users=14, pages=25, tags=9):
    """No structure, but every corner: untagged posts, ties, users with nothing in common."""
    chance = random.Random(seed)
    names = [f"t{number}" for number in range(tags)]
    return [
        Post(user, page, chance.sample(names, chance.randint(0, 3)), chance.uniform(0, 1e8))
        for user in range(1, users + 1)
        for page in chance.sample(range(1, pages + 1), chance.randint(1, 8))
    ]


def random_friendships(seed, users=14, share=0.25):
    chance = random.Random(seed)
    return [pair for pair in combinations(range(1, users + 1), 2) if chance.random() < share]


def clubs(seed, count=15, size=10, saves=12):
    """Clubs whose members mostly save their club's pages, and mostly befriend each other."""
    chance = random.Random(seed)
    posts, friendships = [], []
    for club in range(count):
        users = range(club * size + 1, (club + 1) * size + 1)
        friendships += [pair for pair in combinations(users, 2) if chance.random() < 0.5]
        for user in users:
            topics = [
                club if chance.random() < 0.8 else chance.randrange(count) for _ in range(saves)
            ]
            for topic, number in sorted({(topic, chance.randrange(30)) for topic in topics}):
                page = 100 * topic + number + 1
                tags = [f"topic{topic}", f"topic{topic}-{number % 5}", f"any{chance.randrange(9)}"]
                posts.append(Post(user, page, tags, chance.uniform(0, 1e7), f"host{page}.example"))
    return posts, friendships


def everyone(community):
    return Members(Profiles(community), community, np.arange(len(community.users)))


def member(public, posts, friendships=(), *, user=999, profiles=None, **options):
    own = Community.of(posts, friendships, [user])
    return Members(profiles or Profiles(public), own, np.array([0]), **options)


def tag_uses(posts, user):
    return Counter(tag for post in posts if post.user == user for tag in post.tags)


def pages_of(posts, user):
    return {post.page for post in posts if post.user == user}
