from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe
from drf_spectacular.utils import extend_schema
from rest_framework.response import Response
from rest_framework.views import APIView

from bookmarks.cards.facts import link_card, link_share
from bookmarks.selectors import public_bookmarks
from common.api.sharing import ShareSerializer
from common.cards.web import card_response
from people.access import MemberApiRequest


@require_safe
def card(request: HttpRequest, page: int) -> HttpResponse:
    return card_response(request, link_card(request.user, page))


class BookmarkShare(APIView):
    @extend_schema(responses=ShareSerializer)
    def get(self, request: MemberApiRequest, pk: int) -> Response:
        """The public page and card of a public bookmark's link."""
        bookmark = get_object_or_404(public_bookmarks(request.user), pk=pk)
        return Response(ShareSerializer(link_share(request, bookmark.page)).data)
