from django.urls import include, path
from django.views.generic import RedirectView
from rest_framework.routers import SimpleRouter

from bookmarks.api.bookmarks import BookmarkViewSet
from bookmarks.api.clicks import search_clicks
from bookmarks.api.tags import TagViewSet
from bookmarks.views import editing, links, lists

api = SimpleRouter()
api.register("bookmarks", BookmarkViewSet, basename="api-bookmark")
api.register("tags", TagViewSet, basename="api-tag")

urlpatterns = [
    path("bookmarks", lists.bookmarks, name="bookmarks"),
    path("bookmarks/", RedirectView.as_view(pattern_name="bookmarks", query_string=True)),
    path("bookmarks/new", editing.new, name="bookmark_new"),
    path("bookmarks/act", editing.act, name="bookmark_act"),
    path("bookmarks/<int:pk>/edit", editing.edit, name="bookmark_edit"),
    path("bookmarks/<int:pk>/save", editing.save_to_mine, name="save_to_mine"),
    path("bookmarks/<int:pk>/send", links.send, name="bookmark_send"),
    path("network", lists.feed, name="feed"),
    path("popular", lists.popular, name="popular"),
    path("tag/<path:name>", lists.tag, name="tag"),
    path("links/<page:page>", links.link, name="link"),
    path("go/<token>", links.click, name="click"),
    path("people/<username>/bookmarks/", lists.user_bookmarks, name="user_bookmarks"),
    path("people/<username>/bookmarks/latest/", lists.member_bookmarks, name="member_bookmarks"),
    path("api/search/clicks/", search_clicks, name="api-search-clicks"),
    path("api/", include(api.urls)),
]
