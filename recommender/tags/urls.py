from django.urls import path

from recommender.tags import api, views

urlpatterns = [
    path("tag-map/", views.tag_map, name="tag_map"),
    path("suggestions/tags/", views.suggested_tags, name="suggested_tags"),
    path("suggestions/tags/accept/", views.accept_tag, name="accept_tag"),
    path("suggestions/tags/dismiss/", views.dismiss, name="dismiss_tag"),
    path("suggestions/tags/restore/", views.restore, name="restore_tag"),
    path("suggestions/tags/related/", views.related_tags, name="related_tags"),
    path("suggestions/tags/related/open/", views.open_related, name="open_related_tag"),
    path("suggestions/tags/merges/", views.tag_merges, name="tag_merges"),
    path("suggestions/tags/merges/accept/", views.accept_merge, name="accept_merge"),
    path("api/suggestions/tags/", api.suggested_tags),
    path("api/suggestions/tags/dismiss/", api.dismiss),
    path("api/suggestions/tags/restore/", api.restore),
    path("api/suggestions/tags/related/", api.related_tags),
    path("api/suggestions/tags/merges/", api.merges),
    path("api/tag-clusters/", api.site_clusters),
    path("api/tag-clusters/mine/", api.own_clusters),
]
