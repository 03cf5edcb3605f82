from django.urls import path

from . import api
from .page import review_page

urlpatterns = [
    path("replays/<uuid:game_id>/review/", review_page, name="review"),
    path("api/replays/<uuid:game_id>/review/", api.ReviewView.as_view(), name="replay-review"),
    path("api/replays/<uuid:game_id>/race/", api.RaceView.as_view(), name="replay-race"),
]
