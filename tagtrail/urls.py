from django.conf import settings
from django.contrib import admin
from django.urls import include, path
from django.views.generic import RedirectView

from tagtrail import account_views, api, views

admin.autodiscover()
admin.site.site_header = admin.site.site_title = "Tagtrail admin"

urlpatterns = [
    path("", views.home, name="home"),
    path("favicon.ico", RedirectView.as_view(url=f"{settings.STATIC_URL}img/icon.svg")),
    path("health", views.health, name="health"),
    path("api/search/", api.search, name="api-search"),
    path("settings/data.zip", account_views.takeout, name="takeout"),
    path("settings/delete/", account_views.delete_account, name="delete_account"),
    path("api/user/takeout/", account_views.api_takeout, name="api-takeout"),
    path("admin/", admin.site.urls),
    path("", include("recommender.urls")),
    path("", include("recommender.tags.urls")),
    path("", include("bookmarks.capture.urls")),
    path("", include("bookmarks.cards.urls")),
    path("", include("bookmarks.reader.urls")),
    path("", include("bookmarks.transfer.urls")),
    path("", include("bookmarks.upkeep.urls")),
    path("", include("bookmarks.urls")),
    path("", include("races.urls")),
    path("", include("races.sharing.urls")),
    path("", include("races.training.urls")),
    path("", include("people.urls")),
]

handler400 = "tagtrail.errors.bad_request"
handler403 = "tagtrail.errors.forbidden"
handler404 = "tagtrail.errors.not_found"
handler500 = "tagtrail.errors.server_error"
