from django.contrib import admin

from bookmarks.capture.models import FeedKey
from common.admin import ReadOnlyAdmin


@admin.register(FeedKey)
class FeedKeyAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "owner", "feed", "created_at"]
    list_filter = ["feed"]
    search_fields = ["=owner__username"]
