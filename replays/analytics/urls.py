from django.urls import path

from . import api, pages

urlpatterns = [
    path("analytics/", pages.dashboard_page, name="analytics"),
    path("analytics/console/", pages.console_page, name="analytics-console"),
    path("api/analytics/events/", api.Events.as_view()),
    path("api/analytics/query/", api.Query.as_view()),
    path("api/analytics/query/csv/", api.QueryAsCsv.as_view()),
]
