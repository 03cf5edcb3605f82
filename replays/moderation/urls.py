from django.urls import path

from . import api, pages
from .accounts import Kind
from .reports import api as reports

PLAYER = "api/moderation/players/<slug:pseudonym>"

urlpatterns = [
    path("api/games/<uuid:id>/disputes/", api.GameDisputes.as_view()),
    path("api/disputes/", api.Disputes.as_view()),
    path("api/disputes/<uuid:id>/", api.OneDispute.as_view()),
    path("api/disputes/<uuid:id>/claim/", api.ClaimCase.as_view()),
    path("api/disputes/<uuid:id>/release/", api.Release.as_view()),
    path("api/disputes/<uuid:id>/ruling/", api.Ruling.as_view()),
    path("api/disputes/<uuid:id>/appeal/", api.Appeal.as_view()),
    path("api/moderation/audit/", api.Audit.as_view()),
    path(f"{PLAYER}/suspend/", api.ActOnAccount.as_view(), {"kind": Kind.SUSPENDED}),
    path(f"{PLAYER}/reinstate/", api.ActOnAccount.as_view(), {"kind": Kind.REINSTATED}),
    path(f"{PLAYER}/reset-name/", api.ActOnAccount.as_view(), {"kind": Kind.NAME_RESET}),
    path("api/moderation/games/<uuid:id>/void/", api.Void.as_view()),
    path("api/games/<uuid:id>/reports/", reports.GameReports.as_view()),
    path("api/moderation/reports/", reports.Reports.as_view()),
    path(f"{PLAYER}/reports/", reports.PlayerReports.as_view()),
    path(f"{PLAYER}/reports/claim/", reports.ClaimReports.as_view()),
    path(f"{PLAYER}/reports/release/", reports.Release.as_view()),
    path(f"{PLAYER}/reports/close/", reports.Close.as_view()),
    path("games/<uuid:id>/disputes/", pages.game_disputes, name="game-disputes"),
    path("disputes/", pages.own_disputes, name="own-disputes"),
    path("moderation/", pages.queue_page, name="moderation"),
    path("moderation/next/", pages.next_case, name="next-case"),
    path("moderation/audit/", pages.audit_page, name="audit"),
    path("moderation/players/", pages.player_search, name="moderated-players"),
    path("moderation/players/<slug:pseudonym>/", pages.player_page, name="moderated-player"),
    path("moderation/<uuid:id>/", pages.case_page, name="case"),
    path("moderation/<uuid:id>/moves/", pages.moves_page, name="case-moves"),
]
