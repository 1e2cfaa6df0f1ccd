from typing import Any

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers, status
from rest_framework.exceptions import NotFound
from rest_framework.response import Response

from bookmarks.cleaning import checked_url
from bookmarks.core.urls import page_of
from common.api.shapes import LimitQuery, results_of, validated
from people.access import MemberApiRequest, member_api_view
from recommender import services
from recommender.feedback import count_shown
from recommender.models import Kind
from recommender.selectors.friends import friend_suggestions
from recommender.selectors.pages import page_suggestions
from recommender.selectors.similar import similar_pages
from recommender.selectors.stored import taste_of


class FriendSuggestionSerializer(serializers.Serializer):
    username = serializers.CharField(source="member.username")
    name = serializers.CharField(source="member.name")
    score = serializers.FloatField()
    reason = serializers.CharField()


class PageSuggestionSerializer(serializers.Serializer):
    id = serializers.IntegerField(source="bookmark.pk", help_text="To save or dismiss it by.")
    url = serializers.CharField(source="bookmark.url")
    title = serializers.CharField(source="bookmark.title")
    description = serializers.CharField(source="bookmark.description")
    tags = serializers.ListField(child=serializers.CharField())
    score = serializers.FloatField()
    reason = serializers.CharField()


class SimilarQuery(LimitQuery):
    url = serializers.CharField()


class TasteSerializer(serializers.Serializer):
    topics = serializers.ListField(
        source="topic_names", child=serializers.CharField(), max_length=services.MOST_TOPICS
    )
    wants_notices = serializers.BooleanField(
        help_text="Of public pages much like yours, as they are saved."
    )


def _in_path(name: str, values: tuple[str, ...]) -> OpenApiParameter:
    return OpenApiParameter(name, str, OpenApiParameter.PATH, enum=[str(each) for each in values])


@extend_schema(parameters=[LimitQuery], responses=results_of(FriendSuggestionSerializer))
@member_api_view(["GET"])
def friends(request: MemberApiRequest) -> Response:
    """People whom you might befriend or follow, best first."""
    found = friend_suggestions(request.user, **validated(LimitQuery, request.query_params))
    return _shown(Kind.FRIEND, FriendSuggestionSerializer, found)


PAGE_RESULTS = results_of(PageSuggestionSerializer)


@extend_schema(parameters=[LimitQuery], responses=PAGE_RESULTS)
@member_api_view(["GET"])
def pages(request: MemberApiRequest) -> Response:
    """Public pages that you might save, best first."""
    found = page_suggestions(request.user, **validated(LimitQuery, request.query_params))
    return _shown(Kind.PAGE, PageSuggestionSerializer, found)


@extend_schema(parameters=[SimilarQuery], responses=PAGE_RESULTS)
@member_api_view(["GET"])
def similar(request: MemberApiRequest) -> Response:
    """Pages like one that you can see, from your library and from public bookmarks."""
    query = validated(SimilarQuery, request.query_params)
    found = similar_pages(request.user, page_of(checked_url(query["url"])), query["limit"])
    return _shown(Kind.SIMILAR, PageSuggestionSerializer, found)


@extend_schema(
    parameters=[_in_path("action", services.FRIEND_ACTIONS)], request=None, responses={204: None}
)
@member_api_view(["POST"])
def answer_friend(request: MemberApiRequest, username: str, action: str) -> Response:
    """`restore` takes a dismissal back. Repeating an action is harmless."""
    if action not in services.FRIEND_ACTIONS:
        raise NotFound
    services.answer_friend(user=request.user, username=username, action=action)
    return Response(status=status.HTTP_204_NO_CONTENT)


@extend_schema(
    parameters=[_in_path("action", services.PAGE_ACTIONS)], request=None, responses={204: None}
)
@member_api_view(["POST"])
def answer_page(request: MemberApiRequest, kind: Kind, pk: int, action: str) -> Response:
    """`restore` takes a dismissal back. Repeating an action is harmless."""
    if action not in services.PAGE_ACTIONS:
        raise NotFound
    services.answer_page(user=request.user, pk=pk, action=action, kind=kind)
    return Response(status=status.HTTP_204_NO_CONTENT)


@extend_schema(request=TasteSerializer, responses=TasteSerializer)
@member_api_view(["GET", "PATCH"])
def taste(request: MemberApiRequest) -> Response:
    """The topics that you chose, and whether you want notices."""
    if request.method == "PATCH":
        sent = validated(TasteSerializer, request.data, partial=True)
        services.set_taste(
            user=request.user,
            topics=sent.get("topic_names"),
            wants_notices=sent.get("wants_notices"),
        )
    return Response(TasteSerializer(taste_of(request.user)).data)


def _shown(kind: Kind, shape: type[serializers.Serializer], found: list[Any]) -> Response:
    count_shown(kind, len(found))
    return Response({"results": shape(found, many=True).data})
