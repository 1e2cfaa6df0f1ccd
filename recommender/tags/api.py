from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.response import Response

from common.api.shapes import LimitQuery, results_of, validated
from people.access import MemberApiRequest, member_api_view
from recommender import feedback
from recommender.core.tags.topics import Topic
from recommender.feedback import Kind
from recommender.tags import selectors
from recommender.tags.inputs import DraftQuery, RelatedQuery, TagFeedbackSerializer


class SuggestedTagSerializer(serializers.Serializer):
    tag = serializers.CharField()
    score = serializers.FloatField()
    reason = serializers.CharField()


class TagMergeSerializer(serializers.Serializer):
    key = serializers.CharField(help_text="For dismissing it.")
    source = serializers.CharField()  # type: ignore[assignment]
    target = serializers.CharField()
    source_uses = serializers.IntegerField()
    target_uses = serializers.IntegerField()
    reason = serializers.CharField()


class TagClusterSerializer(serializers.Serializer):
    tags = serializers.ListField(child=serializers.CharField(), source="names")
    size = serializers.IntegerField(help_text="All its tags; only the leading ones are listed.")


_SUGGESTED_TAGS = results_of(SuggestedTagSerializer)
_CLUSTERS = results_of(TagClusterSerializer)


@extend_schema(parameters=[DraftQuery], responses=_SUGGESTED_TAGS)
@member_api_view(["GET"])
def suggested_tags(request: MemberApiRequest) -> Response:
    """Tags for a bookmark that is being written, best first."""
    found = selectors.suggested_tags(request.user, **validated(DraftQuery, request.query_params))
    feedback.count_tags_shown(request.user, (suggestion.tag for suggestion in found))
    return Response({"results": [suggestion._asdict() for suggestion in found]})


@extend_schema(parameters=[RelatedQuery], responses=_SUGGESTED_TAGS)
@member_api_view(["GET"])
def related_tags(request: MemberApiRequest) -> Response:
    """Tags to search for beside the given ones."""
    found = selectors.related(request.user, **validated(RelatedQuery, request.query_params))
    feedback.count_shown(Kind.RELATED_TAG, len(found))
    return Response({"results": SuggestedTagSerializer(found, many=True).data})


@extend_schema(parameters=[LimitQuery], responses=results_of(TagMergeSerializer))
@member_api_view(["GET"])
def merges(request: MemberApiRequest) -> Response:
    """Your tags that seem to be the same. Merge them with `/api/tags/rename/`."""
    found = selectors.merges(request.user, **validated(LimitQuery, request.query_params))
    feedback.count_shown(Kind.MERGE, len(found))
    return Response({"results": TagMergeSerializer(found, many=True).data})


@extend_schema(parameters=[LimitQuery], responses=_CLUSTERS)
@member_api_view(["GET"])
def site_clusters(request: MemberApiRequest) -> Response:
    """The biggest clusters of public tags."""
    return _clusters(request, selectors.topics_of_site())


@extend_schema(parameters=[LimitQuery], responses=_CLUSTERS)
@member_api_view(["GET"])
def own_clusters(request: MemberApiRequest) -> Response:
    """The clusters of your own tags, present interests first."""
    return _clusters(request, selectors.topics_of_member(request.user))


def _clusters(request: MemberApiRequest, topics: list[Topic]) -> Response:
    limit = validated(LimitQuery, request.query_params)["limit"]
    return Response({"results": TagClusterSerializer(topics[:limit], many=True).data})


@extend_schema(request=TagFeedbackSerializer, responses={204: None})
@member_api_view(["POST"])
def dismiss(request: MemberApiRequest) -> Response:
    """Stops a tag, a related tag or a merge from being suggested to you."""
    feedback.dismiss(user=request.user, **validated(TagFeedbackSerializer, request.data))
    return Response(status=204)


@extend_schema(request=TagFeedbackSerializer, responses={204: None})
@member_api_view(["POST"])
def restore(request: MemberApiRequest) -> Response:
    """Takes back a dismissal."""
    feedback.restore(user=request.user, **validated(TagFeedbackSerializer, request.data))
    return Response(status=204)
