from django.urls import include, path

from recommender import api, views
from recommender.models import Kind

suggestions = [
    path("friends/", api.friends),
    path("friends/<str:username>/<slug:action>/", api.answer_friend),
    path("pages/", api.pages),
    path("pages/<int:pk>/<slug:action>/", api.answer_page, {"kind": Kind.PAGE}),
    path("similar/", api.similar),
    path("similar/<int:pk>/<slug:action>/", api.answer_page, {"kind": Kind.SIMILAR}),
    path("taste/", api.taste),
]

urlpatterns = [
    path("discover", views.discover, name="discover"),
    path("discover/topics", views.topics, name="discover_topics"),
    path("discover/people", views.people, name="friend_suggestions"),
    path("discover/people/<str:username>/<slug:action>", views.answer_friend, name="answer_friend"),
    path("discover/<slug:kind>/<int:pk>/<slug:action>", views.answer_page, name="answer_page"),
    path("links/<page:page>/similar", views.more_like_this, name="more_like_this"),
    path("api/suggestions/", include(suggestions)),
]
