from django.urls import path, re_path
from django.views.generic import RedirectView

from .pages import home, rules, table
from .quick_play.api import QuickPlayView

urlpatterns = [
    path("", home.home, name="home"),
    path("favicon.ico", RedirectView.as_view(url="/static/games/icon.svg")),
    path("rules/", rules.rules, name="rules"),
    path("games/<uuid:game>/", table.table, name="table"),
    path("api/quick-play/", QuickPlayView.as_view()),
    path("join/", home.join, name="join"),
    re_path(r"^join/(?P<code>[^/]+)/?$", home.join),
]
