from django.conf import settings
from django.db import connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render

from bookmarks import selectors
from bookmarks.search.matching import Scope
from bookmarks.views.lists import linked
from bookmarks.views.rows import rows_for


def home(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        return redirect("bookmarks")
    context = {
        "rows": rows_for(request.user, selectors.popular_bookmarks(request.user, 10)),
        "side_tags": linked(selectors.popular_tags(30), Scope.EVERYONE),
    }
    return render(request, "tagtrail/home.html", context)


def health(request: HttpRequest) -> JsonResponse:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")
    return JsonResponse(
        {"version": settings.LINKDING_API_LEVEL, "tagtrail": settings.VERSION, "status": "healthy"}
    )
