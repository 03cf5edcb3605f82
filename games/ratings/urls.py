from django.urls import path

from . import api, pages

urlpatterns = [
    path("leaderboard/", pages.leaders, name="leaderboard"),
    path("api/leaderboard/", api.LeaderboardView.as_view()),
    path("api/games/<uuid:game>/rating/", api.RatingChangeView.as_view()),
]
