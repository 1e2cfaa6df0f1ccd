"""The search endpoint, which joins the bookmarks' ranking to the recommender's related tags."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.response import Response

from bookmarks.clicks import click_token
from bookmarks.search import matching
from bookmarks.search.ranking import rank
from common.api.shapes import LimitQuery, results_of, validated
from people.access import MemberApiRequest, member_api_view
from recommender.tags.selectors import related_tags

RELATED_TAGS = 10


class SearchQuery(LimitQuery):
    q = serializers.CharField(default="", allow_blank=True)
    scope = serializers.ChoiceField(matching.Scope.choices, default=matching.Scope.MINE)
    limit = serializers.IntegerField(min_value=1, default=30)
    offset = serializers.IntegerField(min_value=0, default=0)


class SearchResultSerializer(serializers.Serializer):
    url = serializers.CharField()
    title = serializers.CharField(allow_blank=True)
    tags = serializers.ListField(child=serializers.CharField())
    weight = serializers.IntegerField()
    click = serializers.CharField(help_text="Post this to /api/search/clicks/ when it is opened.")


_related = serializers.ListField(child=serializers.CharField())


@extend_schema(
    parameters=[SearchQuery], responses=results_of(SearchResultSerializer, related_tags=_related)
)
@member_api_view(["GET"])
def search(request: MemberApiRequest) -> Response:
    """One row a page, by RATC weight."""
    user, query = request.user, validated(SearchQuery, request.query_params)
    matches = matching.search(user, query["q"], scope=query["scope"])
    ranking = rank(matches, limit=query["limit"], offset=query["offset"])
    results = [
        {
            "url": bookmark.url,
            "title": bookmark.title,
            "tags": bookmark.tags_for(user),
            "weight": weight,
            "click": click_token(user, bookmark, ranking.tags),
        }
        for bookmark, weight in ranking.results
    ]
    related = related_tags(user, ranking.tags, query["scope"], RELATED_TAGS)
    return Response({"results": results, "related_tags": related})
