from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.response import Response

from bookmarks import clicks
from common.api.shapes import validated
from common.errors import Refused
from people.access import MemberApiRequest, member_api_view


class ClickSerializer(serializers.Serializer):
    click = serializers.CharField(help_text="The token of a search result.")


@extend_schema(methods=["POST"], request=ClickSerializer, responses={204: None})
@extend_schema(methods=["DELETE"], responses={204: None})
@member_api_view(["POST", "DELETE"])
def search_clicks(request: MemberApiRequest) -> Response:
    """POST says that you opened a result. DELETE forgets all your clicks."""
    if request.method == "DELETE":
        clicks.forget_clicks(user=request.user)
    else:
        opened = clicks.read_click(request.user, validated(ClickSerializer, request.data)["click"])
        if not opened.by_searcher:
            raise Refused("This token is from someone else's search.", field="click")
        clicks.count_click(user=request.user, opened=opened)
    return Response(status=status.HTTP_204_NO_CONTENT)
