from django.contrib import admin
from django.urls import include, path
from django.views.i18n import set_language

from games.live.exposition import metrics
from piles_backend.health import healthz
from piles_backend.schema import SchemaView

urlpatterns = [
    path("", include("games.urls")),
    path("", include("games.accounts.urls")),
    path("", include("games.parties.urls")),
    path("", include("games.ratings.urls")),
    path("", include("replays.viewer.urls")),
    path("", include("replays.review.urls")),
    path("", include("replays.practice.urls")),
    path("", include("replays.moderation.urls")),
    path("", include("replays.analytics.urls")),
    path("api/", include("games.api.urls")),
    path("language/", set_language, name="set_language"),
    path("metrics", metrics),
    path("healthz", healthz, name="healthz"),
    path("api/schema/", SchemaView.as_view(), name="schema"),
    path("admin/", admin.site.urls),
]

handler404 = "games.pages.errors.not_found"
