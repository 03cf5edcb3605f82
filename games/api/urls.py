from django.urls import path

from . import views
from .help import HelpView

urlpatterns = [
    path("games/", views.GamesView.as_view()),
    path("games/<uuid:id>/", views.GameView.as_view()),
    path("games/<uuid:id>/join/", views.JoinView.as_view()),
    path("games/<uuid:id>/leave/", views.LeaveView.as_view()),
    path("games/<uuid:id>/bots/", views.BotsView.as_view()),
    path("games/<uuid:id>/seats/<int:seat>/", views.SeatView.as_view()),
    path("games/<uuid:id>/seats/<int:seat>/help/", HelpView.as_view()),
    path("games/<uuid:id>/removals/<int:removal>/", views.RemovalView.as_view()),
    path("games/<uuid:id>/rematch/", views.RematchView.as_view()),
    path("games/<uuid:id>/events/", views.EventsView.as_view()),
    path("codes/<str:code>/", views.CodeView.as_view()),
]
