from django.urls import path
from rest_framework.routers import SimpleRouter

from bookmarks.reader import api, views

router = SimpleRouter()
router.register("api/link-checks", api.LinkCheckViewSet, basename="api-link-check")

urlpatterns = [
    path("bookmarks/<int:pk>/read", views.read, name="reader"),
    path("bookmarks/<int:pk>/mend", views.mend, name="link_mend"),
    path("page-text/", views.page_text, name="page_text"),
    path("dead-links/", views.dead_links, name="dead_links"),
    path("api/bookmarks/<int:pk>/text/", api.PageTextView.as_view(), name="api-page-text"),
    path("api/user/fetching/", api.ConsentView.as_view(), name="api-consent"),
    *router.urls,
]
