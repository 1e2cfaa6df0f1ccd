from django.urls import path
from django.views.decorators.cache import cache_page
from drf_spectacular.views import SpectacularJSONAPIView
from rest_framework.routers import SimpleRouter

from bookmarks.capture import api, feeds, views

router = SimpleRouter()
router.register("api/feed-keys", api.FeedKeyViewSet, basename="api-feed-key")

# It takes most of a second to build, and anyone may ask for it.
schema = cache_page(300)(SpectacularJSONAPIView.as_view(authentication_classes=[]))

urlpatterns = [
    path("capture/", views.capture, name="capture"),
    path("share", views.share, name="share"),
    path("manifest.webmanifest", views.manifest, name="manifest"),
    path("feeds/", views.feeds, name="feeds"),
    path("feeds/<int:pk>/revoke/", views.revoke, name="feed_revoke"),
    path("feeds/shared", feeds.public, name="rss_public"),
    path("feeds/people/<username>", feeds.public, name="rss_user"),
    path("feeds/tag/<path:name>", feeds.public, name="rss_tag"),
    path("feeds/<key>/<feed>", feeds.private, name="rss_private"),
    path("api/docs/", views.api_docs, name="api_docs"),
    path("api/schema/", schema, name="api_schema"),
    *router.urls,
]
