from django.urls import URLPattern, URLResolver, include, path

urlpatterns: list[URLPattern | URLResolver] = [
    path("", include("replays.viewer.urls")),
    path("", include("replays.disputes.urls")),
    path("", include("replays.analytics.urls")),
]
