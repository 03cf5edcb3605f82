from django.urls import path

from . import api, pages

urlpatterns = [
    path("replays/<uuid:game_id>/tries/", pages.tries_page, name="tries"),
    path("dares/<uuid:dare_id>/", pages.dare_page, name="dare"),
    path("daily/", pages.daily_page, name="daily"),
    path("api/replays/<uuid:game_id>/play/", api.PlayView.as_view(), name="replay-play"),
    path("api/replays/<uuid:game_id>/tries/", api.TriesView.as_view()),
    path("api/replays/<uuid:game_id>/dare/", api.DareView.as_view(), name="replay-dare"),
    path("api/dares/<uuid:dare_id>/play/", api.AcceptView.as_view(), name="dare-play"),
    path("api/daily/", api.DailyView.as_view(), name="daily-play"),
]
