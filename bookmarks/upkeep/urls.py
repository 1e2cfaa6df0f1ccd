from django.urls import path
from rest_framework.routers import SimpleRouter

from bookmarks.upkeep import api
from bookmarks.upkeep.views import edits, rules, searches, tags

router = SimpleRouter()
router.register("api/bin", api.BinViewSet, basename="api-bin")
router.register("api/bulk-edits", api.BulkEditViewSet, basename="api-bulk-edit")
router.register("api/bundles", api.BundleViewSet, basename="api-bundle")
router.register("api/rules", api.RuleViewSet, basename="api-rule")
router.register("api/tags", api.TagUpkeepViewSet, basename="api-tags")

urlpatterns = [
    path("tags/", tags.browse, name="tags"),
    path("tags/rename/", tags.rename, name="tag_rename"),
    path("tags/delete/", tags.delete, name="tag_delete"),
    path("rules/", rules.rules, name="rules"),
    path("rules/apply/", rules.apply, name="rules_apply"),
    path("rules/<int:pk>/", rules.rules, name="rule"),
    path("rules/<int:pk>/delete/", rules.delete, name="rule_delete"),
    path("searches/", searches.searches, name="saved_searches"),
    path("searches/<int:pk>/", searches.searches, name="saved_search"),
    path("searches/<int:pk>/delete/", searches.delete, name="saved_search_delete"),
    path("bulk-edits/", edits.edit_many, name="bulk_edits"),
    path("bulk-edits/<uuid:pk>/", edits.progress, name="bulk_edit"),
    path("bin/", edits.bin_page, name="bin"),
    path("bin/restore/", edits.restore, name="bin_restore"),
    path("bin/purge/", edits.purge, name="bin_purge"),
    *router.urls,
]
