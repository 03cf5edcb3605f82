from django.urls import path

from . import api
from .page import replay_page

urlpatterns = [
    path("replays/<uuid:game_id>/", replay_page, name="replay"),
    path("api/replays/<uuid:game_id>/", api.FrameView.as_view(), name="replay-view"),
    path("api/replays/<uuid:game_id>/frames/", api.FramesView.as_view(), name="replay-frames"),
    path(
        "api/replays/<uuid:game_id>/timeline/", api.TimelineView.as_view(), name="replay-timeline"
    ),
    path("api/replays/<uuid:game_id>/journey/", api.JourneyView.as_view(), name="replay-journey"),
    path("api/replays/<uuid:game_id>/file/", api.FileView.as_view(), name="replay-file"),
]
