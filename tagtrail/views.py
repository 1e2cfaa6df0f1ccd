from django.conf import settings
from django.db import connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render

LINKDING_API_LEVEL = "1.46.2"


def home(request: HttpRequest) -> HttpResponse:
    return render(request, "tagtrail/home.html")


def health(request: HttpRequest) -> JsonResponse:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")
    return JsonResponse(
        {"version": LINKDING_API_LEVEL, "tagtrail": settings.VERSION, "status": "healthy"}
    )
