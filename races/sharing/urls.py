from django.urls import URLPattern, URLResolver, include, path

from races.sharing.api import club_page as page_api
from races.sharing.api import posts as posts_api
from races.sharing.api import talk as talk_api
from races.sharing.views import club_page, posts, talk

race_pages = [
    path("card.png", posts.race_card, name="race_card"),
    path("share/", posts.share, name="race_share"),
    path("facebook-page/", club_page.page_posts, name="race_page_posts"),
    path("comments/", talk.thread, name="race_comments"),
    path("cheer/", talk.cheer, name="race_cheer"),
    path("runners/<str:username>/", talk.thread, name="race_runner"),
    path("runners/<str:username>/cheer/", talk.cheer, name="race_cheer"),
]

talk_routes = [
    path("comments/", talk_api.Comments.as_view(), name="api_comments"),
    path("cheers/", talk_api.Cheers.as_view(), name="api_cheers"),
]

race_api: list[URLPattern | URLResolver] = [
    path("share/", posts_api.RaceShare.as_view(), name="api_race_share"),
    path("posts/", posts_api.Publish.as_view(), name="api_race_posts"),
    path("posts/preview/", posts_api.Preview.as_view(), name="api_post_preview"),
    path("posts/preview/card/", posts_api.PreviewCard.as_view(), name="api_post_preview_card"),
    path("page-posts/", page_api.PagePosts.as_view(), name="api_page_posts"),
    path("", include(talk_routes)),
    path("runners/<str:username>/", include(talk_routes)),
]

urlpatterns = [
    path("races/<int:pk>/", include(race_pages)),
    path("posts/", posts.mine, name="posts"),
    path("posts/<slug:key>/", posts.post, name="post"),
    path("posts/<slug:key>/card.png", posts.post_card, name="post_card"),
    path("posts/<slug:key>/withdraw/", posts.withdraw, name="post_withdraw"),
    path("comments/<int:pk>/delete/", talk.delete, name="comment_delete"),
    path("api/races/<int:pk>/", include(race_api)),
    path("api/posts/", posts_api.MyPosts.as_view(), name="api_posts"),
    path("api/posts/<slug:key>/", posts_api.OnePost.as_view(), name="api_post"),
    path("api/comments/<int:pk>/", talk_api.OneComment.as_view(), name="api_comment"),
]
