from django.contrib import admin

from bookmarks.reader.models import Consent, LinkCheck
from common.admin import ReadOnlyAdmin


@admin.register(Consent)
class ConsentAdmin(ReadOnlyAdmin):
    list_display = ["owner", "fetches_imports", "rechecks_private"]
    list_filter = ["fetches_imports", "rechecks_private"]
    search_fields = ["=owner__username"]


@admin.register(LinkCheck)
class LinkCheckAdmin(ReadOnlyAdmin):
    list_display = ["bookmark_id", "owner", "host", "state", "answer", "checked_at", "due_at"]
    list_filter = ["state"]
    search_fields = ["=owner__username", "host__exact"]
