"""Rules that tag a new bookmark by its address."""

from collections import defaultdict
from collections.abc import Iterable

from django.shortcuts import get_object_or_404

from bookmarks import writing
from bookmarks.cleaning import checked_tags
from bookmarks.upkeep.core.patterns import (
    host_in,
    hosts_above,
    matches_within_host,
    normal_pattern,
)
from bookmarks.upkeep.models import Rule
from common.core.text import storable
from common.errors import Refused
from people.models import User

MAX_RULES = 1_000
MAX_PATTERN_LENGTH = 500


class Rulebook:
    def __init__(self, rules: Iterable[Rule]) -> None:
        self.by_host = defaultdict(list)
        for rule in rules:
            self.by_host[rule.host].append(rule)

    def tags_for(self, url: str) -> list[str]:
        rules = (rule for host in hosts_above(url) for rule in self.by_host.get(host, ()))
        matching = (rule for rule in rules if matches_within_host(rule.pattern, url))
        return sorted({tag for rule in matching for tag in rule.tag_names})


def rule_tags(owner: User, url: str) -> list[str]:
    rules = Rule.objects.filter(owner=owner, host__in=hosts_above(storable(url))).order_by()
    return Rulebook(rules).tags_for(url)


def save_rule(*, owner: User, pattern: str, tag_names: list[str], pk: int | None = None) -> Rule:
    """A new rule for a pattern that has one adds its tags to that one."""
    if not (pattern := normal_pattern(storable(pattern))):
        message = "A pattern is a site, and perhaps a path, such as github.com/django."
        raise Refused(message, field="pattern")
    if len(pattern) > MAX_PATTERN_LENGTH:
        raise Refused(f"A pattern can have {MAX_PATTERN_LENGTH} characters.", field="pattern")
    if not checked_tags(tag_names):
        raise Refused("Give at least one tag.", field="tag_names")
    with writing.locked(owner):
        rules = Rule.objects.filter(owner=owner)
        twin = rules.filter(pattern=pattern).first()
        if pk is not None:
            rule = get_object_or_404(rules, pk=pk)
            if twin and twin != rule:
                raise Refused("Another rule has that pattern.", field="pattern")
        elif twin:
            rule, tag_names = twin, twin.tag_names + tag_names
        elif rules.count() < MAX_RULES:
            rule = Rule(owner=owner)
        else:
            raise Refused(f"You can have {MAX_RULES:,} rules.")
        rule.pattern, rule.host = pattern, host_in(pattern)
        rule.tags = " ".join(checked_tags(tag_names))
        rule.save()
    return rule
