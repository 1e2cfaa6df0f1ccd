from django.urls import path
from rest_framework.routers import SimpleRouter

from bookmarks.capture import api, feeds, views
from bookmarks.capture.schema import schema

router = SimpleRouter()
router.register("api/feed-keys", api.FeedKeyViewSet, basename="api-feed-key")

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
