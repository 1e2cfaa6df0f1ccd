from django.urls import path

from bookmarks.cards import views

urlpatterns = [
    path("links/<page:page>/card.png", views.card, name="link_card"),
    path("api/bookmarks/<int:pk>/share/", views.BookmarkShare.as_view(), name="api_bookmark_share"),
]
