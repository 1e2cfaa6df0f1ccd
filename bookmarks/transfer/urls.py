from django.urls import path
from rest_framework.routers import SimpleRouter

from bookmarks.transfer import api, views

router = SimpleRouter()
router.register("api/imports", api.ImportViewSet, basename="api_import")

urlpatterns = [
    path("import/", views.import_page, name="import"),
    path("import/<int:pk>/", views.import_report, name="import_report"),
    path("import/<int:pk>/undo/", views.import_undo, name="import_undo"),
    path("export/", views.export_page, name="export"),
    path("export/<slug:kind>/", views.export_file, name="export_file"),
    path("api/export/<slug:kind>/", api.ExportView.as_view(), name="api_export"),
    *router.urls,
]
